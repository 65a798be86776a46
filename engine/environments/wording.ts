import type { Unsearched } from '#shared/scrub.ts';

/** A value under a name: a cell in its column, or a key's value. */
export interface Field {
  name: string;
  value: string;
  /** The name of its table or file, and those of the fields beside it. */
  context: string;
  /** A cell holds data. After a key may as well come a program's own word. */
  isCell?: boolean;
  /** It is in quotes or in a settings file, and so no expression. */
  isLiteral?: boolean;
}

/** Any text in a part that may say something of a person: a file, a name, a cell, a string in a definition. */
export interface Wording {
  /** For people. In `content`, the line is added. */
  place: string;
  role: 'content' | 'name' | 'cell' | 'number';
  text: string;
  /** Whether `\n` in it stands for a line's end, as in JSON. */
  escaped?: boolean;
  /** For a database's cell: its column, and the names of its table and of all its columns. */
  table?: { column: string; context: string };
  fields?(): Iterable<Field>;
}

export type Wordings = Iterable<Wording | Unsearched>;

/** Gives a wording's new text. */
export type Reword = (wording: Wording) => string;

const QUOTED_PAIR =
  /["']([\w -]{2,40})["']\s*(?::|=>?)\s*(?:"((?:[^"\\\n]|\\.){1,500})"|'([^'\n]{1,500})'|(\d+))/g;
const LINE_PAIR =
  /^[ \t>*\ufeff-]{0,20}(?:export )?(\w[\w .-]{0,40}?)\**[ \t]?[:=]\**[ \t]*(\S[^\r\n]{0,500})/gm;
const ELEMENT = /<([\w:-]{2,40})(?: [^<>]{0,200})?>([^<>\n]{1,500})<\/\1>/g;
const QUOTED = /^(["'])(.*?)\1[,;]?(?:\s+#.*)?$/;
const SETTINGS = /\.(env(\.\w+)?|ini|cfg|conf|properties|toml|ya?ml)$/i;

/** The fields of JSON, YAML, XML, settings and forms, found without parsing, so that a broken file has them too. */
export function pairsIn(text: string, container: string): Field[] {
  const pairs = [QUOTED_PAIR, LINE_PAIR, ELEMENT].flatMap((pattern) =>
    Array.from(text.matchAll(pattern), ([, name = '', ...values]) => {
      const written = (values.find(Boolean) ?? '').trim();
      if (pattern !== LINE_PAIR) return { name, value: written, isLiteral: true };
      const quoted = QUOTED.exec(written)?.[2];
      const value = quoted ?? written.replace(/\s+# .*/, '');
      return { name, value, isLiteral: quoted !== undefined || SETTINGS.test(container) };
    }),
  );
  const context = [container, ...new Set(pairs.slice(0, 200).map(({ name }) => name))].join(' ');
  return pairs.map((pair) => ({ ...pair, context }));
}

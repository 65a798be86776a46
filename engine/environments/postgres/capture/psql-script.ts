import { DumpFault } from '../../shapes/tables/dump-fault.ts';
import { type Command, Splitter, type Statement } from '../../shapes/tables/splitter.ts';
import type { DumpText } from './dump-text.ts';
import type { Notes } from './notes.ts';

/** What a script asks of the server. With `generates`, each value of the result is a statement to run. */
export type Action = (Statement & { generates?: boolean }) | { connect: string; user?: string; line: number };

const ONLY_PRINTS = /^(q?echo|warn|pset|timing|conninfo|[axtfCHpz]|l(ist)?\+?|d[A-Za-z]*\+?)$/;
const USES_MACHINE = /^(ir?|include(_relative)?|copy|o|out|w|write|cd|e|edit|!.*|lo_\w+|[gs]etenv|gx?|set)$/;
const ARGUMENT = /(?:"(?:[^"]|"")*"|'(?:[^']|'')*'|\S)+/g;
const SETTING =
  /^SET\s+(?:SESSION\s+)?(client_encoding|names|standard_conforming_strings)\b\s*(?:=|TO\b)?\s*'?([\w-]+)/i;
const FROM_STDIN = /\bFROM\s+stdin\b/i;

export const takesRows = (sql: string): boolean => /^COPY\b/i.test(sql) && FROM_STDIN.test(sql);

/** Reads a script as psql would. psql itself never sees it, so its commands reach no file, shell or server. */
export async function* actionsIn(text: DumpText, notes: Notes): AsyncGenerator<Action> {
  const splitter = new Splitter();
  let unfinished = 0;
  for (let line = await text.next(); line !== undefined; line = await text.next()) {
    if (/^-- PostgreSQL database dump\s*$/.test(line)) unfinished = text.line;
    if (line.startsWith('-- PostgreSQL database dump complete')) unfinished = 0;
    for (const piece of splitter.split(line, text.line)) {
      if ('name' in piece) {
        if (piece.name === 'q' || piece.name === 'quit') return yield* splitter.flush();
        yield* obey(piece, splitter, text, notes);
        continue;
      }
      const [, setting = '', value = ''] = SETTING.exec(piece.sql) ?? [];
      if (/^standard/i.test(setting)) splitter.backslashesEscape = /^(off|false)$/i.test(value);
      // The server is always sent UTF-8.
      if (/^(client|names)/i.test(setting)) text.declare(value);
      else yield piece;
    }
  }
  yield* splitter.flush();
  if (unfinished)
    notes.add("The dump lacks pg_dump's last comment, so it may be cut short", `line ${text.line}`);
}

function* obey(
  { name, rest, line }: Command,
  splitter: Splitter,
  text: DumpText,
  notes: Notes,
): Generator<Action> {
  const { variables } = splitter;
  const words = (rest.replace(/;$/, '').match(ARGUMENT) ?? []).map(
    (word) => (word.startsWith(':') ? variables.get(word.replace(/\W/g, '')) : undefined) ?? unquote(word),
  );
  const [first = '', ...others] = words;
  if (name === 'restrict' || name === 'unrestrict') return;
  if (name === 'c' || name === 'connect') {
    const [target = '-', user] = words.filter((word) => !word.startsWith('-reuse-previous'));
    yield { connect: databaseIn(target), user: user === '-' ? undefined : user, line };
  } else if (name === 'encoding' && first) text.declare(first);
  else if (name === 'set' && !rest.includes('`')) variables.set(first, others.join(''));
  else if (name === 'unset') variables.delete(first);
  else if (name === 'gexec' || (/^gx?$/.test(name) && !first)) {
    for (const statement of splitter.flush()) yield { ...statement, generates: name === 'gexec' };
  } else if (name === 'copy' && FROM_STDIN.test(rest)) yield { sql: `COPY ${rest}`, line };
  else if (ONLY_PRINTS.test(name)) notes.add("Skipped psql's commands that only print", `\\${name}`);
  else {
    const cause = USES_MACHINE.test(name)
      ? "A dump may not use this machine's files or programs."
      : "Taskwright does not know this command of psql's.";
    const remedy = 'Run the script with psql yourself, and capture that database by its URL.';
    throw new DumpFault(line, `${cause} ${remedy}`, `\\${name} ${rest}`);
  }
}

const unquote = (word: string): string =>
  word.replace(/(["'])((?:\1\1|(?!\1).)*)\1/g, (_, mark: string, inside: string) =>
    inside.replaceAll(mark + mark, mark),
  );

/** Only the name counts, whatever server a connection string names. */
function databaseIn(target: string): string {
  const [, quoted, plain] = /\bdbname=(?:'((?:[^'\\]|\\.)*)'|(\S+))/.exec(target) ?? [];
  const named = quoted?.replace(/\\(.)/g, '$1') ?? plain ?? /:\/\/.*\/([^/?@]+)(\?|$)/.exec(target)?.[1];
  return named ?? (/=|:\/\//.test(target) ? '-' : target);
}

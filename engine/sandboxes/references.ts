import { BRACES, escapeReferences, LITERAL, mapStrings } from '#shared/references.ts';

export type Variables = Readonly<Record<string, string>>;

const REST_OF_PATH = /^[\\/][^<>:"|?*\r\n]*[^<>:"|?*\r\n\\]/;

/** What the server is sent. */
export function expandReferences<T>(value: T, variables: Variables): T {
  return mapStrings(value, (text) =>
    text.replace(BRACES, (whole, literal: string, name: string) => {
      if (!Object.hasOwn(variables, name)) return whole;
      return literal ? `{{${literal.slice(LITERAL.length)}${name}}}` : (variables[name] ?? whole);
    }),
  );
}

/** Writes this sandbox's own values as references, and leaves alone the references that are there. */
export function insertReferences<T>(value: T, variables: Variables): T {
  return mapStrings(value, (text) =>
    Object.entries(variables).reduce((result, [name, own]) => insert(result, own, `{{${name}}}`), text),
  );
}

function insert(text: string, own: string, reference: string): string {
  if (!/^[a-z]:\\/i.test(own)) return text.replaceAll(own, reference);
  // A path on Windows has several spellings. What follows it gets "/", so that a step replays on any system.
  const spellings = [own, own.replaceAll('\\', '/'), own.replaceAll('\\', '\\\\')];
  const [before = '', ...after] = spellings.reduce<string[]>(
    (pieces, each) => pieces.flatMap((piece) => piece.split(each)),
    [text],
  );
  return [
    before,
    ...after.map((piece) => piece.replace(REST_OF_PATH, (rest) => rest.replace(/\\+/g, '/'))),
  ].join(reference);
}

/** The exact inverse of `expandReferences`, for what a server or a script has written. Aliases are only escaped. */
export function toReferences<T>(value: T, variables: Variables, aliases: Variables = {}): T {
  return insertReferences(escapeReferences(value, Object.keys({ ...variables, ...aliases })), variables);
}

const QUOTED_CHARACTERS = 300;
const SECRET = /password"?\s*=?\s*(?:E?'((?:[^']|'')+)|\$\w*\$([^$]+))|password=([^\s']+)/gi;

/** What is wrong at a line of a dump. It never repeats a password that the statement holds. */
export class DumpFault extends Error {
  readonly line: number;

  constructor(line: number, cause: string, statement = '') {
    const secrets = Array.from(statement.matchAll(SECRET), (found) => found[1] ?? found[2] ?? found[3] ?? '');
    const hide = (text: string): string => secrets.reduce((rest, each) => rest.replaceAll(each, '***'), text);
    const shown = hide(statement).trim();
    const quoted = shown.length > QUOTED_CHARACTERS ? `${shown.slice(0, QUOTED_CHARACTERS)}…` : shown;
    const hint = statement.includes('\u00a0') ? '\nIt holds a no-break space, which is no space to SQL.' : '';
    super(`${hide(cause)}\n${quoted}${hint}`.trim());
    this.line = line;
  }
}

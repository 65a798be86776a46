import { DumpFault } from '../../shapes/tables/dump-fault.ts';
import type { Statement } from '../../shapes/tables/splitter.ts';
import { NAME, nameIn } from '../../shapes/tables/sql.ts';
import { DATABASE } from '../cluster/session.ts';
import type { Notes } from './notes.ts';

const ABOUT_DATABASE = new RegExp(
  String.raw`^((?:CREATE|DROP|ALTER|COMMENT\s+ON|(?:GRANT|REVOKE)\s[\w\s,]+\sON|ALTER\s+(?:ROLE|USER)\s+${NAME}\s+IN)\s+DATABASE\s+(?:IF\s+EXISTS\s+)?)(${NAME})(.*)$`,
  'is',
);
const ABOUT_ROLES =
  /^((CREATE|ALTER|DROP)\s+(ROLE|USER(?!\s+MAPPING)|GROUP)\s|(GRANT|REVOKE)\s(?!.*\sON\s))/is;
const MAKES_TABLE = /^CREATE\s+(UNLOGGED\s+)?TABLE\b/i;
const KEPT = /^\s*(SET|RESET|OWNER|TO|FROM)\b(?!\s+TABLESPACE)/i;
const LOCALE = /\b(?:ICU_LOCALE|LOCALE|LC_COLLATE)\s*=?\s*'(?!C\b|POSIX)([^']+)'/i;

/**
 * A state is one database, under a name of ours, while a dump may name several. What it says about each is held
 * back until it is clear which one has the tables.
 */
export class Databases {
  readonly #notes: Notes;
  readonly #wanted: string | undefined;
  readonly #said = new Map<string, (Statement & { head: string; tail: string })[]>();
  /** Empty until the dump connects to one. */
  #current = '';
  #withTables: string | undefined;

  constructor(notes: Notes, wanted?: string) {
    this.#notes = notes;
    this.#wanted = wanted;
  }

  /** Returns the statements that give a new session that database's search path. */
  connect(name: string): string[] {
    if (name !== '-') this.#current = name;
    const said = this.#said.get(this.#current) ?? [];
    this.#said.set(this.#current, said);
    return said.map(({ tail }) => tail).filter((tail) => /^\s*SET\s+search_path\b/i.test(tail));
  }

  /** Whether the statement is to be run now. */
  admits(statement: Statement): boolean {
    const { sql, line } = statement;
    const [, head, word, tail = ''] = ABOUT_DATABASE.exec(sql) ?? [];
    if (head && word) {
      const name = nameIn(word);
      this.#said.set(name, [...(this.#said.get(name) ?? []), { ...statement, head, tail }]);
      return false;
    }
    if (/^UPDATE pg_catalog\.pg_database SET datistemplate/.test(sql)) return false;
    if (this.#wanted && this.#current && this.#current !== this.#wanted) return ABOUT_ROLES.test(sql);
    if (!MAKES_TABLE.test(sql)) return true;
    this.#withTables ??= this.#current;
    if (this.#withTables === this.#current) return true;
    const both = `${this.#withTables || 'the one it starts in'} and ${this.#current}`;
    throw new DumpFault(
      line,
      `It fills more than one database (${both}), and a state is one. Choose by adding #${this.#current} to the file's name, or dump one alone.`,
    );
  }

  /** The owner, grants and settings of the database that was captured. */
  *finish(): Generator<Statement> {
    const named = [...this.#said.keys()].filter((name) => name && !/^template[01]$/.test(name));
    if (this.#wanted && !named.includes(this.#wanted)) {
      throw new DumpFault(
        0,
        `It has no database "${this.#wanted}". It names: ${named.join(', ') || 'none'}.`,
      );
    }
    const likely = named.find((name) => name !== 'postgres') ?? named[0];
    const chosen = this.#wanted || this.#withTables || likely || '';
    const others = named.filter((name) => name !== chosen && name !== 'postgres');
    this.#notes.add('Left out other databases', ...others);
    for (const { head, tail, line } of this.#said.get(chosen) ?? []) {
      const locale = /^CREATE/i.test(head) && LOCALE.exec(tail)?.[1];
      if (locale) this.#notes.add("Text sorts by code point here, and not by the source's locale", locale);
      const owner =
        /^CREATE/i.test(head) && new RegExp(String.raw`\bOWNER\s*=?\s*(${NAME})`, 'i').exec(tail)?.[1];
      if (owner) yield { sql: `ALTER DATABASE ${DATABASE} OWNER TO ${owner}`, line };
      else if (KEPT.test(tail)) yield { sql: head + DATABASE + tail, line };
      else if (!/^(CREATE|DROP)/i.test(head)) {
        this.#notes.add(
          'Of the database itself, only its owner, grants and settings are kept',
          `skipped line ${line}`,
        );
      }
    }
  }
}

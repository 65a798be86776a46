import { type DatabaseObject, storedColumns } from '#shared/database.ts';
import { mentions } from '../../../../../requirements/words.ts';
import { linesOf } from '../../chunks.ts';
import type { Database } from '../../database.ts';
import { cellsOf, fieldOf } from '../../lines.ts';
import { stringsIn } from './sql-text.ts';

/** What stands before an `=` that assigns, in an UPDATE or in PL/pgSQL. */
const TARGET = String.raw`(?:[,;]|\b(?:SET|BEGIN|THEN|ELSE|LOOP)\s)\s*[\w."]+\s*`;
const COMPARED = new RegExp(
  String.raw`(?:=(?<!(?::|${TARGET})=)|<>|\bWHEN|\bLIKE)\s*'[^']*'|\bIN \([^)]*\)`,
  'gi',
);
const OWN_WORDS =
  /\b(own words|any wording|free[ -](text|form)|(an?|short|brief) (\w+ )?(note|comment|message|remark|explanation|reason))\b/i;

/** A column of the initial state, with those of its values and labels that have a routine's text in them. */
interface Vocabulary {
  path: string;
  column: string;
  /** A foreign key takes no text of the solver's own. */
  refers: boolean;
  values: Set<string>;
}

/** Tells the solution's own words from the values that a solver can find in the initial state. */
export class Wording {
  readonly #before: Database;
  readonly #instruction: string;
  /** Texts that the solution's routines write, and that the instruction does not spell out. */
  readonly #texts: string[];
  #vocabularies: Vocabulary[] | undefined;

  constructor(before: Database, changed: DatabaseObject[], instruction: string) {
    this.#before = before;
    this.#instruction = instruction;
    this.#texts = changed
      .filter(({ kind }) => /^(function|procedure|trigger|rule)$/.test(kind))
      .flatMap(({ sql }) => stringsIn(sql.replace(COMPARED, '')))
      .flatMap((text) => text.split(/%[sIL]?/))
      .filter(
        (text) => /\p{L}{3}/u.test(text) && !instruction.toLowerCase().includes(text.trim().toLowerCase()),
      );
  }

  /** A value that is in no table, such as a function's result, may come from any column that the instruction names. */
  isFree(value: string, place?: Pick<Vocabulary, 'path' | 'column'>): boolean {
    const texts = this.#texts.filter((text) => value.includes(text));
    if (texts.length === 0) return false;
    this.#vocabularies ??= [...this.#before.entries.values()].flatMap((object) => this.#read(object));
    const named = this.#vocabularies.filter(({ column }) => mentions(this.#instruction, column));
    const isNamed = (text: string): boolean => named.some(({ values }) => values.has(text));
    const own = this.#vocabularies.find(
      ({ path, column }) => path === place?.path && column === place.column,
    );
    if (own?.refers || own?.values.has(value) || (!place && isNamed(value))) return false;
    // A status that is quoted in a longer text does not make that text free.
    return texts.some((text) => (place && text === value) || !isNamed(text));
  }

  #read({ path, schema, name, sql, table }: DatabaseObject): Vocabulary[] {
    if (!table) return [];
    const objects = [...this.#before.entries.values()];
    const constraints = objects.filter(
      (each) =>
        each.kind.endsWith('constraint') && each.schema === schema && each.name.startsWith(`${name} `),
    );
    const clauses = [sql, ...constraints.map((each) => each.sql)].join('\n');
    const vocabularies = storedColumns(table).map(({ name: column, type }): Vocabulary => {
      const about = (pattern: RegExp): string[] =>
        (clauses.match(pattern) ?? []).filter((clause) => mentions(clause, column));
      const types = objects.filter((each) => /^(type|domain)$/.test(each.kind) && mentions(type, each.name));
      const labels = [...about(/\bCHECK \(.*/g), ...types.map((each) => each.sql)].flatMap(stringsIn);
      return { path, column, refers: about(/\bFOREIGN KEY \([^)]*/g).length > 0, values: new Set(labels) };
    });
    // Where the instruction leaves words to the solver, a sentence in an old row is only an example.
    const hasOwnWords = OWN_WORDS.test(this.#instruction);
    const fields = this.#texts.map(fieldOf);
    for (const line of linesOf(table, this.#before.objects)) {
      if (!fields.some((field) => line.includes(field))) continue;
      for (const [at, cell] of cellsOf(line).entries()) {
        if (!cell || (hasOwnWords && /\s\S+\s/.test(cell))) continue;
        if (this.#texts.some((text) => cell.includes(text))) vocabularies[at]?.values.add(cell);
      }
    }
    return vocabularies;
  }
}

import type { DatabaseObject } from '#shared/database.ts';
import { mentions } from '../../../../../requirements/words.ts';
import { escapePattern } from '../../../../../support/patterns.ts';
import type { Database } from '../../database.ts';
import { pathOf } from '../../paths.ts';
import type { Moving } from '../moving/columns.ts';
import type { Leeway } from './expect.ts';
import { Wording } from './wording.ts';

const ERROR_NAMES: Record<string, string> = {
  '22023': 'invalid_parameter_value',
  '23503': 'foreign_key_violation',
  '23505': 'unique_violation',
  '23514': 'check_violation',
  '42501': 'insufficient_privilege',
  P0002: 'no_data_found',
};

type Place = Pick<DatabaseObject, 'schema' | 'name'>;

function placeOf(table: string): Required<Place> {
  const [schema = '', name = ''] = (table.match(/"(?:""|[^"])*"|[^.]+/g) ?? []).map((part) =>
    part.startsWith('"') ? part.slice(1, -1).replaceAll('""', '"') : part,
  );
  return { schema, name };
}

/** What the solution made or changed, and how much of that the instruction settles. */
export class Openness implements Leeway {
  readonly instruction: string;
  readonly changed: DatabaseObject[];
  readonly #before: Database;
  readonly #after: Database;
  readonly #moving: Moving['columns'];
  readonly #lostPolicies: DatabaseObject[];
  readonly #wording: Wording;

  constructor(before: Database, after: Database, instruction: string, moving: Moving['columns']) {
    this.instruction = instruction;
    this.#before = before;
    this.#after = after;
    this.#moving = moving;
    this.changed = [...after.entries.values()].filter(
      ({ path, sql }) => before.entries.get(path)?.sql !== sql,
    );
    this.#lostPolicies = [...before.entries.values()].filter(
      ({ kind, path }) => kind === 'policy' && !after.entries.has(path),
    );
    this.#wording = new Wording(before, this.changed, instruction);
  }

  /** Whether the solution did anything that only a statement can show. */
  get changesBehaviour(): boolean {
    const acts = /^(function|procedure|trigger|rule|policy|row security|view)$/;
    return this.changed.some(({ kind }) => acts.test(kind)) || this.#lostPolicies.length > 0;
  }

  lostPolicy(schema: string, table: string): boolean {
    return this.#lostPolicies.some(
      (policy) => policy.schema === schema && policy.name.startsWith(`${table} `),
    );
  }

  moves(path: string, column: string): boolean {
    return this.#moving.get(path)?.has(column) ?? false;
  }

  /** A routine goes by its bare name, and a trigger, rule or policy by its table's name and its own. */
  isChanged(kind: string, schema: string, name: string): boolean {
    return this.changed.some(
      (object) =>
        object.schema === schema &&
        (kind === 'function'
          ? /^(function|procedure)$/.test(object.kind) && object.name.startsWith(`${name}(`)
          : object.kind === kind && object.name === name),
    );
  }

  /** Whether every honest solution has a thing of this name. */
  isSettled(kind: string, { schema, name }: Place): boolean {
    const old = (object: DatabaseObject): boolean =>
      object.kind === kind && object.schema === schema && object.name.replace(/\(.*/s, '') === name;
    return mentions(this.instruction, name) || [...this.#before.entries.values()].some(old);
  }

  /** Whether an honest solution may lack a column, or hold other values in it. */
  isOpen(
    table: Place,
    {
      name,
      serial,
      defaulted,
      required,
    }: { name: string } & Record<'serial' | 'defaulted' | 'required', boolean>,
  ): boolean {
    const path = pathOf('table', table.schema, table.name);
    if (this.moves(path, name)) return true;
    if (!this.isNew(path, name)) return false;
    return serial || (!mentions(this.instruction, name) && (defaulted || !required));
  }

  isFreeColumn(table: string, column: string, lenient: boolean): boolean {
    const { schema, name } = placeOf(table);
    const path = ['table', 'view', 'materialized view']
      .map((kind) => pathOf(kind, schema, name))
      .find((each) => this.#after.entries.has(each));
    if (!path || !this.isNew(path, column)) return false;
    const spaced = column.replaceAll('_', ' ');
    const unasked = lenient && !mentions(this.instruction, column) && !mentions(this.instruction, spaced);
    return unasked || this.#isSerial(schema, name, column);
  }

  isFreeWording(text: string, table = '', column = ''): boolean {
    const { schema, name } = placeOf(table);
    const path = pathOf('table', schema, name);
    return this.#wording.isFree(text, this.#after.entries.has(path) ? { path, column } : undefined);
  }

  askedClassOf(code: string): string | undefined {
    const asked = [code, ERROR_NAMES[code] ?? code].some((name) => mentions(this.instruction, name));
    return asked ? code.slice(0, 2) : undefined;
  }

  isNew(path: string, column: string): boolean {
    const was = this.#before.entries.get(path);
    return (
      !was ||
      (was.table ? !was.table.columns.some(({ name }) => name === column) : !mentions(was.sql, column))
    );
  }

  /** `pg_dump` gives a serial column its default, and an identity column its sequence, in a statement of its own. */
  #isSerial(schema: string, table: string, column: string): boolean {
    const pattern = new RegExp(
      `\\."?${escapePattern(table)}"? ALTER COLUMN "?${escapePattern(column)}"? (SET DEFAULT nextval|ADD GENERATED)`,
    );
    return this.changed.some((object) => object.schema === schema && pattern.test(object.sql));
  }
}

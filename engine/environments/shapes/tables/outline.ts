import { type DatabaseObject, rowCountOf } from '#shared/database.ts';
import type { ForeignKey, Relation, Schema } from '#shared/schema.ts';
import type { Database } from './database.ts';

// How a database's objects hang together, read from pg_dump's very regular SQL, so that no server is needed.

const NAME = '(?:"(?:[^"]|"")*"|[^\\s."(),;]+)';
const QUALIFIED = `${NAME}\\.${NAME}`;
const LIST = `${NAME}(?:, ${NAME})*`;
const SUBJECT = new RegExp(
  `\\b(?:ALTER TABLE|ON|ON TABLE|ON COLUMN|VIEW|OWNED BY|TO|FROM)(?: ONLY)? (${QUALIFIED})`,
);
const REFERENCE = new RegExp(`FOREIGN KEY \\((${LIST})\\) REFERENCES (${QUALIFIED})\\((${LIST})\\)`);
const PARTITION = new RegExp(`ATTACH PARTITION (${QUALIFIED})`);
const COLUMN = new RegExp(`^ {4}(${NAME}) (.*?),?$`, 'gm');

const RELATIONS = /^((foreign )?table|(materialized )?view)$/;
const BELONGINGS =
  /^((check |fk )?constraint|index|trigger|rule|policy|row security|acl|comment|default|sequence( owned by)?|statistics|table attach)$/;

const namesIn = (text: string): string[] =>
  (text.match(new RegExp(NAME, 'g')) ?? []).map((name) =>
    name.startsWith('"') ? name.slice(1, -1).replaceAll('""', '"') : name,
  );

export class Outline {
  readonly #objects: DatabaseObject[];
  readonly #byName = new Map<string, DatabaseObject>();
  readonly #parents = new Map<DatabaseObject, DatabaseObject>();

  constructor({ entries }: Database) {
    this.#objects = [...entries.values()];
    for (const object of this.#objects) {
      if (RELATIONS.test(object.kind)) this.#byName.set(`${object.schema}\0${object.name}`, object);
    }
    for (const attach of this.#objects.filter(({ kind }) => kind === 'table attach')) {
      const [partition, parent] = [this.#named(PARTITION.exec(attach.sql)?.[1]), this.ownerOf(attach)];
      if (partition && parent) this.#parents.set(partition, parent);
    }
  }

  /** The table or view that an index, a trigger, a grant or the like is on. */
  ownerOf({ kind, sql }: DatabaseObject): DatabaseObject | undefined {
    return BELONGINGS.test(kind) ? this.#named(SUBJECT.exec(sql)?.[1]) : undefined;
  }

  belongingsOf(owner: DatabaseObject): DatabaseObject[] {
    return this.#objects.filter((object) => this.ownerOf(object) === owner);
  }

  /** What holds a table's rows: itself, or its partitions. */
  holdersOf(table: DatabaseObject): DatabaseObject[] {
    const partitions = [...this.#parents].filter(([, parent]) => parent === table);
    if (partitions.length === 0) return table.table ? [table] : [];
    return partitions.flatMap(([partition]) => this.holdersOf(partition));
  }

  rowCountOf(object: DatabaseObject): number | undefined {
    const tables = this.holdersOf(object).flatMap(({ table }) => table ?? []);
    return tables.length > 0 ? tables.reduce((sum, table) => sum + rowCountOf(table), 0) : undefined;
  }

  schema(): Schema {
    return {
      relations: Array.from(this.#byName.values(), (object) => this.#relationOf(object)),
      foreignKeys: this.#objects.flatMap((object) => this.#foreignKeyOf(object) ?? []),
    };
  }

  #relationOf(object: DatabaseObject): Relation {
    const { path, kind, schema = 'public', name, sql } = object;
    const { columns = [], key = [] } = object.table ?? this.holdersOf(object)[0]?.table ?? {};
    const lines = kind === 'table' ? [...sql.matchAll(COLUMN)] : [];
    const declared = new Map(lines.map(([, column = '', rest = '']) => [namesIn(column)[0], rest]));
    return {
      path,
      kind,
      schema,
      name,
      key,
      columns: columns.map((column) => {
        const rest = declared.get(column.name) ?? '';
        const fallback = / (?:DEFAULT |(?=GENERATED ))(.*?)( NOT NULL)?$/.exec(rest)?.[1];
        return { ...column, required: rest.endsWith(' NOT NULL'), fallback };
      }),
      rows: this.rowCountOf(object),
      parent: this.#parents.get(object)?.path,
    };
  }

  #foreignKeyOf(object: DatabaseObject): ForeignKey | undefined {
    if (object.kind !== 'fk constraint') return undefined;
    const [, columns = '', target, references = ''] = REFERENCE.exec(object.sql) ?? [];
    const [from, to] = [this.ownerOf(object)?.path, this.#named(target)?.path];
    return from && to ? { from, columns: namesIn(columns), to, references: namesIn(references) } : undefined;
  }

  #named(qualified = ''): DatabaseObject | undefined {
    return this.#byName.get(namesIn(qualified).join('\0'));
  }
}

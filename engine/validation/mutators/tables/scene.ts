import type { Database } from '../../../environments/shapes/tables/database.ts';
import { pathOf } from '../../../environments/shapes/tables/paths.ts';
import { partOf, type Snapshot } from '../../../environments/snapshot.ts';
import { mentions } from '../../../requirements/words.ts';
import { expandReferences } from '../../../sandboxes/references.ts';
import { interleave } from '../../../support/collections.ts';
import type { Draw } from '../../../support/draw.ts';
import type { Demonstration } from '../../../verifiers/demonstration.ts';
import { Allowance } from './allowance.ts';
import type { Attempts } from './attempt.ts';
import type { Catalog, Column, Feature, Relation } from './catalog.ts';
import { StrictPhrasing } from './phrasing.ts';
import { CHANGED_TABLES } from './places.ts';
import { spareFunctions } from './spare-functions.ts';
import { Table } from './table.ts';

/** With more, their survivors share one place. */
const MAX_PLACES = 3;

export interface Facts {
  initial: Catalog;
  solved: Catalog;
  /** The columns whose values differ between honest replays, by the path of their table. */
  moving: ReadonlyMap<string, ReadonlyMap<string, unknown>>;
}

const idOf = ({ kind, holder, name }: Feature): string => JSON.stringify([kind, holder, name]);

/** What the solution did to a database. */
export class TableScene {
  readonly phrasing: StrictPhrasing;
  readonly allowance: Allowance;
  /** The SQL of the solution's calls that worked. */
  readonly calls: string[];
  readonly relations: Relation[];
  /** Tables that are new, or in which rows changed. */
  readonly outputs: Table[];
  readonly untouched: Table[];
  /** The untouched tables that the instruction or the solution names. */
  readonly inputs: Table[];
  /** Features that the solution made or redefined, and those that it left alone, took away or replaced. */
  readonly made: Feature[];
  readonly kept: Feature[];
  readonly lost: Feature[];
  /** Tables that the solution dropped. */
  readonly dropped: Relation[];
  readonly #before: Relation[];
  readonly #spare: Set<Feature>;

  constructor(shown: Demonstration, part: string, facts: Facts) {
    const databaseOf = (snapshot: Snapshot): Database => partOf(snapshot, part) as Database;
    const [initial, solved] = [databaseOf(shown.initial), databaseOf(shown.solved.snapshot)];
    const valid = shown.examples.flatMap(({ label, end }) =>
      label === 'valid' && end ? [end.snapshot] : [],
    );
    this.phrasing = new StrictPhrasing(shown.instruction);
    this.allowance = new Allowance(solved, valid.map(databaseOf));
    this.calls = shown.solved.transcript.calls.flatMap(({ arguments: { sql }, result, readOnly }) =>
      typeof sql === 'string' && !result.failed && !readOnly
        ? [expandReferences(sql, shown.sandbox.instance.variables)]
        : [],
    );
    this.relations = facts.solved.relations;
    this.#before = facts.initial.relations;
    this.dropped = this.#before.filter(({ kind, ref }) => kind === 'table' && !this.relation(ref));

    const tables = this.relations.flatMap((relation) => {
      const path = pathOf('table', relation.schema, relation.name);
      const now = solved.rowsOf(path);
      if (!now) return [];
      const free = new Set([...(facts.moving.get(path)?.keys() ?? []), ...this.allowance.freeColumns(path)]);
      return [{ name: relation.name, table: new Table(path, relation, initial.rowsOf(path), now, free) }];
    });
    const alone = tables.filter(({ table }) => !table.isChanged && !this.allowance.differing.has(table.path));
    const said = [shown.instruction, ...this.calls].join('\n');
    this.outputs = tables.map(({ table }) => table).filter(({ isChanged }) => isChanged);
    this.untouched = alone.map(({ table }) => table);
    this.inputs = alone.filter(({ name }) => mentions(said, name)).map(({ table }) => table);

    const meanings = ({ features }: Catalog): Map<string, string> =>
      new Map(features.map((feature) => [idOf(feature), feature.meaning]));
    const [was, now] = [meanings(facts.initial), meanings(facts.solved)];
    this.made = facts.solved.features.filter((each) => was.get(idOf(each)) !== each.meaning);
    this.kept = facts.solved.features.filter((each) => was.get(idOf(each)) === each.meaning);
    this.lost = facts.initial.features.filter((each) => now.get(idOf(each)) !== each.meaning);
    const added = this.made.filter((each) => each.kind === 'function' && !was.has(idOf(each)));
    this.#spare = spareFunctions(added, facts.solved, this.phrasing);
  }

  placeOf({ path }: Table): string {
    return this.outputs.length > MAX_PLACES ? CHANGED_TABLES : path;
  }

  /** What the solution made of these kinds, and the instruction asks for. */
  asked(...kinds: Feature['kind'][]): Feature[] {
    return this.made.filter(
      (feature) =>
        kinds.includes(feature.kind) && this.phrasing.asksFor(feature) && !this.#spare.has(feature),
    );
  }

  /** What the solution put in the place of a feature. */
  successorOf(feature: Feature): Feature | undefined {
    return this.made.find((each) => idOf(each) === idOf(feature));
  }

  relation(ref: string): Relation | undefined {
    return this.relations.find((relation) => relation.ref === ref);
  }

  isNew({ ref }: Relation): boolean {
    return !this.#before.some((relation) => relation.ref === ref);
  }

  columnOf({ holder, name }: Feature): Column | undefined {
    return this.relation(holder)?.columns.find((column) => column.name === name);
  }

  /** The roles that the solution made, or whose rights it changed. */
  get roles(): string[] {
    const about = [...this.made, ...this.lost].filter(({ kind }) => /^(role|grant|membership)$/.test(kind));
    const roles = [...this.made, ...this.kept].filter(({ kind }) => kind === 'role');
    return roles.map(({ holder }) => holder).filter((role) => about.some(({ holder }) => holder === role));
  }

  /** Inputs and other tables take turns. */
  acrossUntouched(draw: Draw, each: (table: Table) => Attempts): Attempts {
    const others = this.untouched.filter((table) => !this.inputs.includes(table));
    return interleave([this.inputs, others].map((tables) => draw.across(tables, each)));
  }

  acrossOutputs(draw: Draw, each: (table: Table, place: string) => Attempts): Attempts {
    return draw.across(this.outputs, (table) => each(table, this.placeOf(table)));
  }
}

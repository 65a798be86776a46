import { isDeepStrictEqual } from 'node:util';
import { readTemplate } from '../../../../support/package.ts';
import { byCodeUnit } from '../../../../support/paths.ts';
import type { Session } from '../session.ts';

/** Those that the drafter reads. `table_catalog.py` has them all. One that is false or empty is left out. */
export interface Traits {
  sql?: string;
  form?: string;
  owner?: string;
  unfilled?: true;
  partitioned?: string;
  bound?: string;
  parent?: string;
  definition?: string;
  options?: string[];
  reads?: string[];
  serves?: string;
  type?: string;
  family?: string;
  required?: true;
  default?: string;
  computed?: string;
  limits?: string;
  reading?: string;
  keys?: string[];
  include?: string[];
  descending?: number[];
  classes?: string[];
  unique?: true;
  primary?: true;
  where?: string;
  method?: string;
  columns?: string[];
  target?: string;
  to?: string[];
  held?: string[];
  text?: string;
  [other: string]: unknown;
}

/** A table, a column, an index, a role's privileges on something, and so on. */
export interface Thing {
  kind: string;
  on: string;
  name: string;
  traits: Traits;
}

/** The same as in `table_guard.py`. */
const UNGUARDED = ['sql', 'reading', 'family', 'limits', 'involved', 'powerful'];

export const labelOf = ({ kind, on, name }: Omit<Thing, 'traits'>): string =>
  [kind, name, on && `on ${on}`].filter(Boolean).join(' ');

export const guardedTraits = ({ traits }: Thing): Traits =>
  Object.fromEntries(Object.entries(traits).filter(([trait]) => !UNGUARDED.includes(trait)));

export const pick = (traits: Traits, ...names: string[]): Traits =>
  Object.fromEntries(names.flatMap((name) => (name in traits ? [[name, traits[name]]] : [])));

/** A database as a drafted verifier sees it, read by the verifier's own query. */
export class Catalog {
  readonly things: Thing[];
  readonly #byLabel: Map<string, Thing>;

  private constructor(things: Thing[]) {
    this.things = things;
    this.#byLabel = new Map(things.map((thing) => [labelOf(thing), thing]));
  }

  static async read(session: Session): Promise<Catalog> {
    const [, sql] = /^CATALOG = """(.*?)^"""/ms.exec(readTemplate('verifiers/table_catalog.py')) ?? [];
    await session.rows('SET search_path = public');
    const rows = await session.rows<Thing>(`SELECT * FROM (${sql}) found (kind, "on", name, traits)`);
    const isSet = ([, has]: [string, unknown]): boolean => (Array.isArray(has) ? has.length > 0 : !!has);
    const things = rows.map((row) => ({
      ...row,
      traits: Object.fromEntries(Object.entries(row.traits).filter(isSet)),
    }));
    const orderOf = ({ kind, on, name, traits }: Thing): string =>
      [on || name, on && kind, kind === 'column' ? String(traits.place).padStart(4, '0') : name].join('\0');
    things.sort((a, b) => byCodeUnit(orderOf(a), orderOf(b)));
    for (const { traits } of things) delete traits.place;
    return new Catalog(things);
  }

  get(kind: string, name: string, on = ''): Thing | undefined {
    return this.#byLabel.get(labelOf({ kind, on, name }));
  }

  all(kind: string, on?: string): Thing[] {
    return this.things.filter((thing) => thing.kind === kind && (on === undefined || thing.on === on));
  }

  /** Whether it has this thing, just as it is. */
  shares(thing: Thing): boolean {
    const own = this.#byLabel.get(labelOf(thing));
    return !!own && isDeepStrictEqual(guardedTraits(own), guardedTraits(thing));
  }

  /** Whether it has one by that name. */
  has({ kind, name, on }: Thing): boolean {
    return !!this.get(kind, name, on);
  }

  columnNames(table: string): string[] {
    return this.all('column', table).map(({ name }) => name);
  }

  /** The tables behind a view, however many views lie between. */
  sourcesOf(view: string): string[] {
    const sources = new Set([view]);
    for (const source of sources)
      for (const each of this.get('relation', source)?.traits.reads ?? []) sources.add(each);
    return [...sources].filter((name) => this.get('relation', name)?.traits.form === 'table');
  }
}

import type { Session } from '../../../environments/shapes/tables/session.ts';
import { quoteText } from '../../../environments/shapes/tables/sql.ts';
import { readTemplate } from '../../../support/package.ts';
import type { Watch } from './attempt.ts';

export interface Column {
  name: string;
  /** The name as SQL takes it. */
  ref: string;
  type: string;
  /** PostgreSQL's `typcategory`, such as N for numbers, S for strings and D for dates. */
  category: string;
  computed: boolean;
  serial: boolean;
  unique: boolean;
  foreign: boolean;
}

export interface Relation {
  schema: string;
  name: string;
  ref: string;
  kind: 'table' | 'view' | 'materialized view';
  /** Of a view. */
  query: string | null;
  columns: Column[];
}

/** Anything in a schema that can be taken away or put back. */
export interface Feature {
  kind:
    | 'column'
    | 'not null'
    | 'default'
    | 'constraint'
    | 'index'
    | 'trigger'
    | 'policy'
    | 'row security'
    | 'view'
    | 'function'
    | 'sequence'
    | 'role'
    | 'membership'
    | 'grant';
  /** The table or the role that has it, as SQL takes its name. */
  holder: string;
  name: string;
  /** Its definition, without a name that is free. */
  meaning: string;
  make: string;
  drop: string;
}

export interface Catalog {
  relations: Relation[];
  features: Feature[];
}

const features = (): string => `(${readTemplate('tables/mutable-features.sql')}) AS feature`;

export async function readCatalog(session: Session): Promise<Catalog> {
  const order = ['kind', 'holder', 'name'].map((column) => `${column} COLLATE "C"`).join(', ');
  return {
    relations: await session.rows(readTemplate('tables/mutable-relations.sql')),
    features: await session.rows(`SELECT * FROM ${features()} ORDER BY ${order}`),
  };
}

/** All of a holder's features of one kind, so that one under another name reads the same. */
export function watchFeatures({ kind, holder, name }: Pick<Feature, 'kind' | 'holder' | 'name'>): Watch {
  const which = holder ? `holder = ${quoteText(holder)}` : `name = ${quoteText(name)}`;
  return {
    title: `${kind} of ${holder || name}`,
    query: `SELECT DISTINCT meaning COLLATE "C" FROM ${features()} WHERE kind = '${kind}' AND ${which} ORDER BY 1`,
  };
}

export const watchKind = (ref: string): Watch => ({
  title: `kind of ${ref}`,
  query: `SELECT CASE relkind WHEN 'v' THEN 'view' WHEN 'm' THEN 'materialized view' ELSE 'table' END
    FROM pg_class WHERE oid = to_regclass(${quoteText(ref)})`,
});

/** Such as "the index by_name of albums". */
export function describeFeature({ kind, holder, name }: Feature): string {
  if (kind === 'grant') return `the grant of ${name} to ${holder}`;
  if (kind === 'membership') return `the membership of ${holder} in ${name}`;
  if (kind === 'not null' || kind === 'default') return `the ${kind.toUpperCase()} of ${holder}.${name}`;
  if (kind === 'row security') return `row security on ${holder}`;
  return holder && name ? `the ${kind} ${name} of ${holder}` : `the ${kind} ${holder || name}`;
}

import type { DatabaseObject } from '#shared/database.ts';
import type { Database } from '../database.ts';
import type { Session } from '../session.ts';
import type { Catalog, Thing } from './catalog.ts';
import type { Phrasing } from './phrasing.ts';

/** One honest way from the initial state to an end state: the solution's, or a valid example's. */
export interface Scene {
  before: Catalog;
  after: Catalog;
  stored: { before: Database; after: Database };
  /** On the end state. */
  session: Session;
  phrasing: Phrasing;
  /** The text of the calls that led there. */
  calls: string;
  /** By table, the columns whose values differ from replay to replay. */
  moving: Map<string, string[]>;
  /** The tables whose rows another check grades. */
  gradedElsewhere: Set<string>;
  /** Whether a tuning check grades a query's cost. Then any index that lowers it will do. */
  isTuned: boolean;
}

/** What the catalog calls a table. */
export const tableName = ({ schema, name }: DatabaseObject): string =>
  !schema || schema === 'public' ? name : `${schema}.${name}`;

/** A name without its schema, or a function's without its arguments. */
export const shortName = (name: string): string => name.replace(/\(.*/s, '').replace(/^[^.]*\./, '');

/** Those of a kind that are new, or not as they were. */
export const written = ({ before, after }: Scene, kind: string, on?: string): Thing[] =>
  after.all(kind, on).filter((thing) => !before.shares(thing));

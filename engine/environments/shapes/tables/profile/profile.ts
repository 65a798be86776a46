import { storedColumns } from '#shared/database.ts';
import { count, sample } from '#shared/format.ts';
import type { Finding, Findings } from '#shared/profile.ts';
import { type Relation, titleOf, withoutPartitions } from '#shared/schema.ts';
import { shortlist } from '../../../../profiles/findings.ts';
import { type Job, pacer } from '../../../../support/job.ts';
import type { Database } from '../database.ts';
import { cellsOf } from '../lines.ts';
import { Outline } from '../outline.ts';
import { readRows } from '../pages.ts';
import { sampleOf } from './sample.ts';
import {
  describeAccess,
  describeForeignKeys,
  describeOtherObjects,
  describeTables,
  findOddTables,
} from './structure.ts';
import { findAlike, findOddValues, findUndeclared } from './values.ts';

const MOST_SAMPLED_TABLES = 60;
const SAMPLED_ROWS = 5000;
const MOST_KEYS = 100_000;
const MOST_DESCRIBED = 24;

/** Counts and definitions are those of everything. What the values are like is known from a sample. */
export async function profileDatabase(database: Database, job: Job): Promise<Findings> {
  const outline = new Outline(database);
  const whole = outline.schema();
  const schema = withoutPartitions(whole);
  const tables = schema.relations
    .filter(({ kind }) => kind === 'table')
    .sort((a, b) => (b.rows ?? 0) - (a.rows ?? 0));
  const filled = tables.filter(({ rows }) => rows);
  const sampled = filled.slice(0, MOST_SAMPLED_TABLES);

  const keysOf = ({ path, rows, key }: Relation): Set<string | null> | undefined => {
    if (!rows || rows > MOST_KEYS) return undefined;
    const { layout, lines } = readRows(database, path, { offset: 0, limit: rows }, outline);
    const at = storedColumns(layout).findIndex(({ name }) => name === key[0]);
    return new Set(lines.map((line) => cellsOf(line)[at] ?? null));
  };
  const [undeclared, alike, odd]: [Finding[], Finding[], Finding[]] = [[], [], []];
  const pace = pacer(job, 'Profiling tables', sampled.length);
  for (const [done, table] of sampled.entries()) {
    await pace(done);
    const rows = sampleOf(database, outline, table, SAMPLED_ROWS);
    undeclared.push(...findUndeclared(rows, tables, schema.foreignKeys, keysOf));
    alike.push(...findAlike(rows));
    odd.push(...findOddValues(rows, schema.foreignKeys));
  }

  const large = sampled.filter(({ rows = 0 }) => rows > SAMPLED_ROWS).map(titleOf);
  const limits = [
    large.length > 0 && `Values were read from ${count(SAMPLED_ROWS, 'row')} each of ${sample(large)}.`,
    filled.length > sampled.length && `Values were read from the ${sampled.length} largest tables only.`,
  ];
  return shortlist(
    {
      tables: describeTables(tables, whole.relations),
      'other objects': describeOtherObjects(database),
      access: describeAccess(database, outline),
      'foreign keys': describeForeignKeys(schema),
      'undeclared keys': undeclared,
      'repeated rows': alike,
      'odd tables': findOddTables(tables),
      'odd values': odd,
    },
    limits.filter((limit) => limit !== false),
    { tables: MOST_DESCRIBED, 'foreign keys': MOST_DESCRIBED },
  );
}

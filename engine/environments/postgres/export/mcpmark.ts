import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { rowCountOf } from '#shared/database.ts';
import { count } from '#shared/format.ts';
import type { Job } from '../../../support/job.ts';
import { toJson } from '../../../support/json.ts';
import { readAsset } from '../../assets.ts';
import type { McpmarkLayout, McpmarkState, McpmarkTarget } from '../../harnesses.ts';
import { type Database, databaseOf } from '../../shapes/tables/database.ts';
import type { Snapshot } from '../../snapshot.ts';
import { SUPERUSER } from '../cluster/session.ts';
import { writeArchive } from './archive.ts';
import { keepRoles, portableSteps, withStaleRows } from './portable.ts';
import { writeScript } from './sql-file.ts';

const SCRIPT = 'prepare_environment.py';
const STATE = 'initial_state.sql';
const ROLES = 'initial_roles.json';
const PUBLISHED = ['chinook', 'dvdrental', 'employees', 'lego', 'sports'];

export const mcpmark: McpmarkLayout = {
  sharedPath: (category) => `postgres_state/${category}.backup`,
  publishedPath: (category) => (PUBLISHED.includes(category) ? `postgres/${category}.backup` : undefined),
  inTask: { script: SCRIPT, files: [STATE, SCRIPT, ROLES] },
  write: exportState,
  writeShared: writeArchive,

  /** A run's database is `mcpmark_<category>_<task>_<time>`, which PostgreSQL cuts to 63 bytes. */
  variablesIn(texts, category): Record<string, string> {
    const database = texts
      .flatMap((text) => text.match(/\bmcpmark_[\w-]+/g) ?? [])
      .find(
        (name) => name.startsWith(`mcpmark_${category}_`) && (name.length === 63 || /_\d{14}$/.test(name)),
      );
    return database ? { database } : {};
  },
};

/** No database has the category's name, so MCPMark makes an empty one and runs the task's script on it. */
async function exportState(snapshot: Snapshot, _: McpmarkTarget, job: Job): Promise<McpmarkState> {
  const database = databaseOf(snapshot);
  const steps = [...portableSteps(database)].flatMap(withStaleRows);
  const keep = keepRoles('rolname = current_user OR oid = 10');
  const own = rolesOf(database);
  return {
    metaData: { stateType: 'text', stateContent: outline(database), stateUrl: null, stateOriginalUrl: null },
    async writeInTask(folder, solve) {
      const made = rolesOf(databaseOf(await solve())).filter((role) => !own.includes(role));
      await writeScript({ database, keep, steps }, join(folder, STATE), job);
      writeFileSync(join(folder, SCRIPT), readAsset('postgres', SCRIPT));
      writeFileSync(join(folder, ROLES), toJson({ reset: own, drop: made }));
    },
  };
}

const rolesOf = ({ entries }: Database): string[] =>
  [...entries.values()]
    .filter(({ kind, name }) => kind === 'role' && name !== SUPERUSER)
    .map(({ name }) => name);

function outline({ entries }: Database): string {
  const lines = [...entries.values()].flatMap(({ schema, name, table }) => {
    if (!table) return [];
    const columns = table.columns.map((column) => `${column.name} ${column.type}`);
    return `${schema}.${name} (${columns.join(', ')}): ${count(rowCountOf(table), 'row')}`;
  });
  return lines.join('\n');
}

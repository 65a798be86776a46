import { storedColumns } from '#shared/database.ts';
import type { Findings } from '#shared/profile.ts';
import { shortlist } from '../../../profiles/findings.ts';
import { profileTables } from '../../../profiles/tables.ts';
import type { Job } from '../../../support/job.ts';
import { linesOf } from './chunks.ts';
import type { Database } from './database.ts';
import { cellsOf } from './lines.ts';

export async function profileDatabase({ entries, objects }: Database, job: Job): Promise<Findings> {
  const tables = [...entries.values()].flatMap(({ path, name, table }) => {
    if (!table) return [];
    const rows = Array.from(linesOf({ chunks: table.chunks.slice(0, 1) }, objects), (line) => ({
      item: path,
      cells: cellsOf(line).map((cell) => cell ?? ''),
    }));
    return [{ name, columns: storedColumns(table).map((column) => column.name), rows, rowsAreItems: false }];
  });
  return shortlist(await profileTables(tables, job), ['Only the first rows of each table were read.']);
}

import { isDeepStrictEqual } from 'node:util';
import { pick } from './catalog.ts';
import { columnDemand, viewColumnDemand } from './columns.ts';
import { type Demand, demand } from './demand.ts';
import type { Freedom } from './freedom.ts';
import { expectRows } from './rows.ts';
import type { Scene } from './scene.ts';
import { storedRows } from './table-change.ts';

/** Tables with their columns, and views with their columns and rows. */
export async function relationDemands(scene: Scene, freedom: Freedom): Promise<Demand[]> {
  const { before, after, phrasing } = scene;
  const demands: Demand[] = [];
  for (const relation of after.all('relation')) {
    const { name, traits } = relation;
    const { form = '' } = traits;
    const [old, isWritten] = [before.get('relation', name)?.traits, !before.shares(relation)];
    const heading = {
      name: `${form} ${name}`,
      summary: `The ${form} is made as it should be.`,
      paths: [name],
    };
    const add = (helper: string, args: unknown[], options = {}): number =>
      demands.push(demand(heading, helper, args, options));
    if (traits.serves && !old && !phrasing.names(name)) continue;
    if (traits.bound && !old && !phrasing.names(name)) {
      const own = {
        name: `partitions of ${traits.parent}`,
        summary: 'It has these partitions.',
        paths: [traits.parent ?? ''],
      };
      demands.push(demand(own, 'expect_some', ['relation'], pick(traits, 'parent', 'bound')));
      continue;
    }
    if (isWritten) {
      const unset = old
        ? Object.fromEntries(
            Object.keys(pick(old, 'owner', 'parent', 'unlogged', 'options')).map((trait) => [trait, null]),
          )
        : {};
      const own = pick(traits, 'owner', 'parent', 'bound', 'partitioned', 'unlogged', 'options', 'step');
      add('expect_table', [name], { form: form === 'table' ? undefined : form, ...unset, ...own });
    }
    const columns = after.all('column', name).filter((column) => !freedom.isOptional(name, column.name));
    if (form.endsWith('view')) {
      const refreshed = form !== 'view' && !isDeepStrictEqual(...rowsOf(scene, name));
      if (isWritten) demands.push(...columns.map((column) => viewColumnDemand(heading, column)));
      if (isWritten) add('expect_only_columns', [name, after.columnNames(name)]);
      if (isWritten && after.sourcesOf(name).length > 0) add('expect_view_of', [name, after.sourcesOf(name)]);
      if ((isWritten || refreshed) && !traits.unfilled && !scene.gradedElsewhere.has(name)) {
        const own = {
          name: `rows of ${name}`,
          summary: 'It shows exactly the right rows, in any order.',
          paths: [name],
        };
        demands.push(...(await expectRows(scene, own, freedom.select(name, after.columnNames(name)), [])));
      }
    } else if (!traits.bound) {
      for (const column of columns.filter((each) => !before.shares(each)))
        demands.push(columnDemand(scene, heading, column, freedom));
      if (!old && form === 'table') add('expect_only_columns', [name, after.columnNames(name)]);
    }
  }
  return demands;
}

export function rowsOf({ stored }: Scene, name: string): [unknown, unknown] {
  return [storedRows(stored.before, name)?.table.chunks, storedRows(stored.after, name)?.table.chunks];
}

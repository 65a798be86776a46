import { interleave } from '../../../support/collections.ts';
import { type Attempt, attempt, type TableMutator } from './attempt.ts';
import { describeFeature, type Relation, watchKind } from './catalog.ts';
import { SCHEMA } from './places.ts';
import { watchEffect } from './rights.ts';
import type { TableScene } from './scene.ts';
import { literal, type Row, type RowEdit, type Table } from './table.ts';

export const undoChange: TableMutator = {
  cause: 'change-undone',
  when: 'one of the changes is left out',
  undone: true,

  mutate: (scene, draw) =>
    interleave([
      scene.acrossOutputs(draw, (table, place) =>
        interleave([
          draw.sample(table.edited, 3).map((edit, turn) => {
            // First all of a row's edit, and then only a part.
            const part = turn === 0 ? edit : { ...edit, columns: draw.sample(edit.columns, 1) };
            const names = part.columns.map(({ ref }) => ref).join(', ');
            const description = `${table.describe(edit.after)} keeps its old ${names}.`;
            return attempt(place, description, revertEdit(table, part), table.watch(edit.after));
          }),
          draw
            .sample(table.removed, 3)
            .map((row) =>
              attempt(
                place,
                `${table.describe(row)} is still there.`,
                restoreRow(table, row),
                table.watch(row),
              ),
            ),
          table.isNew
            ? [
                attempt(
                  place,
                  `The table ${table.ref} is not made.`,
                  `DROP TABLE ${table.ref} CASCADE`,
                  table.watch(),
                ),
              ]
            : [],
        ]),
      ),
      draw.sample(scene.dropped).map(remake),
      draw.varied(restorations(scene), ({ watches }) => watches[0]?.title ?? ''),
    ]),
};

export const revertEdit = (table: Table, { before, after, columns }: RowEdit): string =>
  table.update(
    after,
    columns.map((column) => [column, before.get(column.name) ?? null]),
  );

export function restoreRow(table: Table, row: Row): string {
  const columns = table.stored.filter(({ name }) => row.has(name));
  const cells = columns.map((column) => literal(column, row.get(column.name) ?? null));
  return table.insert(columns, `VALUES (${cells.join(', ')})`);
}

function remake({ ref, columns }: Relation): Attempt {
  const statement = `CREATE TABLE ${ref} (${columns.map((column) => `${column.ref} ${column.type}`).join(', ')})`;
  return attempt(SCHEMA, `The table ${ref} is still there, though empty.`, statement, watchKind(ref));
}

/** Puts back what the solution took away or redefined. */
function restorations(scene: TableScene): Attempt[] {
  return scene.lost.flatMap((feature) => {
    const { kind, make, holder } = feature;
    const successor = scene.successorOf(feature);
    if (!scene.phrasing.asksFor(feature) || (kind === 'column' && successor)) return [];
    const statements = !successor || /^(function|view|default)$/.test(kind) ? [make] : [successor.drop, make];
    const undo =
      kind === 'role' && successor ? alterRole(holder, feature.meaning, successor.meaning) : statements;
    const description = `${describeFeature(feature)} is ${successor ? 'as it was' : 'still there'}.`;
    return [attempt(SCHEMA, description, undo, watchEffect(feature, scene.relations))];
  });
}

function alterRole(role: string, was: string, now: string): string {
  const gained = now.split(' ').filter((power) => !was.includes(power) && !power.endsWith('LOGIN'));
  return ['ALTER ROLE', role, was, ...gained.map((power) => `NO${power}`)].join(' ');
}

import { isDeepStrictEqual } from 'node:util';
import { groupBy } from '../../../../support/collections.ts';
import type { DraftedCheck, Expectations } from '../../../../verifiers/draft/expectations.ts';
import { call } from '../../../../verifiers/draft/python.ts';
import { isOwnGroup } from './access.ts';
import { guardedTraits, labelOf, type Thing } from './catalog.ts';
import { spell } from './demand.ts';
import { isNameless } from './drops.ts';
import { rowsOf } from './relations.ts';
import type { Touched } from './rows.ts';
import { type Scene, written } from './scene.ts';
import { digestOf, type Pick, rowsIn, type Selection } from './selection.ts';
import type { TableChange } from './table-change.ts';

/** Up to this many rows beside the changed ones are kept, so that a failure can name one. */
const MOST_NEIGHBOURS = 500;

/** What one honest way does, and the guard must thus let be. */
export interface Leeway {
  labels: string[];
  mayAdd: unknown[][];
  touched: Touched[];
  /** Dropped, or of a new type. */
  lostColumns: Thing[];
  newTables: string[];
}

export function leewayOf(scene: Scene, touched: Touched[]): Leeway {
  const { before, after } = scene;
  const isOwn = ({ kind, name }: Thing): boolean =>
    ['role', 'privileges'].includes(kind) && isOwnGroup(scene, name);
  const changed = [
    ...before.things.filter((thing) => !after.shares(thing)),
    ...after.things.filter((thing) => !before.has(thing) && !isNameless(thing) && !isOwn(thing)),
  ];
  const stale = before
    .all('relation')
    .filter(
      ({ name, traits }) =>
        traits.form !== after.get('relation', name)?.traits.form ||
        (traits.definition && !isDeepStrictEqual(...rowsOf(scene, name))),
    );
  return {
    labels: changed.map(labelOf),
    mayAdd: mayAddOf(scene),
    newTables: after
      .all('relation')
      .filter((each) => each.traits.form === 'table' && !before.has(each))
      .map(({ name }) => name),
    touched: [...touched, ...stale.map(({ name }) => ({ table: name }))],
    lostColumns: before
      .all('column')
      .filter(({ on, name, traits }) => after.get('column', name, on)?.traits.type !== traits.type),
  };
}

/** What the solution adds under a name of its own choice, and what another solver may need in its place. */
function mayAddOf(scene: Scene): unknown[][] {
  const { before, phrasing } = scene;
  const onOld = (kind: string): Thing[] =>
    written(scene, kind).filter(({ on }) => before.get('relation', on));
  const any = (...kinds: string[]): boolean => kinds.some((kind) => written(scene, kind).length > 0);
  const indexed = ['index', 'foreign key', 'column', 'policy'].flatMap(onOld).map(({ on }) => ['index', on]);
  const indexes =
    phrasing.speaksOf('noOtherIndex') && !scene.isTuned
      ? onOld('index').map(({ on, traits }) => ['index', on, traits.keys])
      : phrasing.speaksOf('nothingElse') && !scene.isTuned
        ? indexed
        : [['index']];
  return [
    ...indexes,
    ...onOld('index').flatMap(({ on, traits }) => (traits.unique ? [['unique', on, traits.keys]] : [])),
    ...['check', 'foreign key', 'exclusion']
      .flatMap(onOld)
      .map(({ kind, on, traits }) => [kind, on, traits.columns ?? []]),
    ...onOld('column').flatMap((column) =>
      before.has(column) &&
      column.traits.required &&
      !before.get('column', column.name, column.on)?.traits.required
        ? [['check', column.on, [column.name]]]
        : [],
    ),
    ...['trigger', 'policy', 'rule'].flatMap((kind) => written(scene, kind).map(({ on }) => [kind, on])),
    ...written(scene, 'relation').flatMap(({ traits }) =>
      traits.bound ? [['partition', traits.parent]] : [],
    ),
    ...(any('function', 'trigger', 'policy') ? [['function']] : []),
    ...(written(scene, 'column').some(({ traits }) => traits.limits) || any('check') ? [['type']] : []),
    ...(written(scene, 'column').some(({ traits }) => traits.default === 'generated') ? [['sequence']] : []),
  ];
}

/** `scene` is the solution's. What is hashed there is the same in the initial state, since all else is left out. */
export async function guardCheck(
  scene: Scene,
  changes: TableChange[],
  leeways: Leeway[],
  expectations: Expectations,
): Promise<DraftedCheck> {
  const { before } = scene;
  const labels = [...new Set(leeways.flatMap((each) => each.labels))];
  const mayAdd = [
    ...new Map(leeways.flatMap((each) => each.mayAdd).map((each) => [JSON.stringify(each), each])).values(),
  ];
  // A table that only a valid example leaves shows that a scratch table does no harm.
  const isScratch = ({ newTables }: Leeway): boolean =>
    newTables.some((name) => !scene.after.get('relation', name));
  if (leeways.some(isScratch)) mayAdd.push(['table']);
  const views = before
    .all('relation')
    .filter(({ traits }) => traits.form === 'materialized view' && !traits.unfilled);
  const tables = [
    ...changes.filter(({ isNew }) => !isNew),
    ...views
      .filter((view) => !labels.includes(labelOf(view)))
      .map(({ name }) => ({ table: name, kept: before.columnNames(name), key: [] })),
  ];

  const parts: object[] = [];
  for (const { table, kept, key } of tables) {
    const touched = leeways.flatMap((each) => each.touched).filter((each) => each.table === table);
    if (touched.some(({ rows }) => !rows)) continue;
    const lost = leeways.flatMap((each) => each.lostColumns).filter(({ on }) => on === table);
    const columns = [...new Set([...key, ...kept])].filter(
      (name) => !lost.some((each) => each.name === name),
    );
    for (const of of slicesOf(table, columns, key, touched)) {
      const rows = touched.length > 0 ? await rowsIn(scene, of, MOST_NEIGHBOURS) : undefined;
      parts.push({ of, digest: await digestOf(scene, of), ...(rows && { key: key.length, rows }) });
    }
  }
  // The helpers read it by this key.
  expectations.freeze(
    'initial',
    Object.fromEntries(before.things.map((thing) => [labelOf(thing), guardedTraits(thing)])),
  );
  return {
    name: 'nothing else changed',
    summary:
      'No other row, column, constraint, index, view, function, trigger, policy, grant or role changed.',
    body: [
      call(
        'expect_same_schema',
        `apart_from=${expectations.freeze('changed things', labels)}`,
        `may_add=${spell(mayAdd, 'may add', expectations)}`,
      ),
      call('expect_same_rows', expectations.freeze('other rows', parts)),
    ],
  };
}

/** The columns that nobody edits in all old rows, and the edited columns in the other rows. */
function slicesOf(table: string, columns: string[], key: string[], touched: Touched[]): Selection[] {
  const without = distinct(touched.flatMap(({ rows = [] }) => rows));
  const edits = touched.flatMap(({ edited }) => edited ?? []);
  const edited = columns.filter((name) => edits.some((edit) => edit.columns.includes(name)));
  const rest = {
    table,
    columns: columns.filter((name) => !edited.includes(name)),
    ...(without.length > 0 && { without }),
  };
  const neighbours = {
    table,
    columns: [...key, ...edited],
    without: distinct([...without, ...edits.map(({ rows }) => rows)]),
  };
  return edits.length > 0 ? [rest, neighbours] : [rest];
}

/** Honest ways mostly touch the same rows, in some order. */
function distinct(picks: Pick[]): Pick[] {
  const keyOf = ([columns, rows]: Pick): string =>
    JSON.stringify([columns, rows.map((row) => JSON.stringify(row)).sort()]);
  return Array.from(groupBy(picks, keyOf).values(), ([first]) => first);
}

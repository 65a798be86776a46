import { isDeepStrictEqual } from 'node:util';
import { guardedTraits, pick, type Thing } from './catalog.ts';
import { columnDemand, viewColumnDemand } from './columns.ts';
import { type Demand, demand, type Heading } from './demand.ts';
import type { Freedom } from './freedom.ts';
import { expectRows } from './rows.ts';
import { type Scene, shortName, written } from './scene.ts';
import { storedRows } from './table-change.ts';

/** Kinds whose names are the solver's choice, each with the traits that tell one from another. */
const NAMELESS: Record<string, string[]> = {
  index: ['keys', 'unique', 'where', 'method'],
  check: ['definition'],
  'foreign key': ['columns', 'target', 'on_delete'],
  exclusion: ['columns'],
  policy: ['command', 'definition'],
  trigger: [],
  rule: [],
  statistics: [],
};

export const isNameless = ({ kind }: Thing): boolean => kind in NAMELESS;

const headingOf = ({ kind, on, name }: Thing, summary: string): Heading => ({
  name: on ? `${kind} on ${on}` : `${kind} ${name.replace(/\(.*/s, '')}`,
  summary,
  paths: [on, shortName(name)].filter(Boolean),
});

/** Tables with their columns, and views with their columns and rows. */
export async function relationDemands(scene: Scene, freedom: Freedom): Promise<Demand[]> {
  const { before, after, wording } = scene;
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
    if (traits.serves && !old && !wording.names(name)) continue;
    if (traits.bound && !old && !wording.names(name)) {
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

/** That functions, triggers and policies are there. What they do is for behaviour checks, and their text is free. */
export function presenceDemands(scene: Scene): Demand[] {
  const { before, after, wording } = scene;
  const exact = (thing: Thing, traits = {}): Demand =>
    demand(
      headingOf(thing, `The ${thing.kind} is there.`),
      'expect_thing',
      [thing.kind, thing.name, ...(thing.on ? [thing.on] : [])],
      traits,
    );
  const isNamed = (thing: Thing): boolean => before.has(thing) || wording.names(thing.name);
  const some = (thing: Thing, traits = {}): Demand => {
    if (wording.names(thing.name)) return exact(thing, traits);
    const besides = after
      .all(thing.kind, thing.on)
      .filter((each) => before.shares(each))
      .map(({ name }) => name);
    const heading = headingOf(thing, `There is a ${thing.kind} for it, of any name.`);
    return demand(heading, 'expect_some', [thing.kind, thing.on], {
      besides: besides.length > 0 ? besides : undefined,
      ...traits,
    });
  };
  const commentDemand = (thing: Thing): Demand[] => {
    if (!wording.speaksOf('comment') && !before.has(thing)) return [];
    return [
      exact(
        thing,
        wording.text.includes(thing.traits.text?.replace(/\.$/, '') ?? '') ? pick(thing.traits, 'text') : {},
      ),
    ];
  };
  return [
    ...['schema', 'type'].flatMap((kind) =>
      written(scene, kind)
        .filter(isNamed)
        .map((thing) => exact(thing, thing.traits.definition?.includes('CHECK') ? {} : guardedTraits(thing))),
    ),
    ...written(scene, 'function')
      .filter(isNamed)
      .map((thing) =>
        exact(thing, {
          procedure: thing.traits.procedure,
          definer: /definer|invoker/i.test(wording.text) ? !!thing.traits.definer : undefined,
        }),
      ),
    ...written(scene, 'extension')
      .filter((thing) => wording.speaksOf('extension') && isNamed(thing))
      .map((thing) => exact(thing)),
    ...['row security', 'event trigger'].flatMap((kind) =>
      written(scene, kind).map((thing) => exact(thing, guardedTraits(thing))),
    ),
    ...written(scene, 'setting')
      .filter(({ name }) => name !== 'search_path' || /search.path/i.test(wording.text))
      .map((thing) => exact(thing, thing.traits)),
    ...written(scene, 'trigger').map((thing) => some(thing, { disabled: !!thing.traits.disabled })),
    ...['policy', 'rule', 'statistics'].flatMap((kind) => written(scene, kind).map((thing) => some(thing))),
    ...written(scene, 'exclusion').map((thing) => some(thing, pick(thing.traits, 'columns'))),
    ...written(scene, 'comment').flatMap(commentDemand),
  ];
}

/** Without what goes with a dropped table, column or role. */
export function dropDemands(scene: Scene): Demand[] {
  const { before, after } = scene;
  const isGone = (kind: string, name = '', on = ''): boolean =>
    !!before.get(kind, name, on) && !after.get(kind, name, on);
  const goesWith = ({ kind, on, name, traits }: Thing): boolean =>
    kind === 'privileges' ||
    isGone('relation', on || traits.serves) ||
    isGone('role', on) ||
    (kind === 'membership' && isGone('role', name)) ||
    [...(traits.keys ?? traits.columns ?? []), ...(kind === 'comment' ? [name] : [])].some((column) =>
      isGone('column', column, on),
    );

  return before.things.flatMap((thing) => {
    const { kind, on, name, traits } = thing;
    if (after.has(thing) || goesWith(thing) || after.get('relation', on)?.traits.definition) return [];
    const heading = {
      name: `no ${on ? `old ${kind} on ${on}` : name}`,
      summary: 'What had to go is gone.',
      paths: [on, name].filter(Boolean),
    };
    const marks = Object.fromEntries((NAMELESS[kind] ?? []).map((trait) => [trait, traits[trait] ?? null]));
    const peers = after.all(kind, on);
    const isLike = (other: Thing): boolean =>
      Object.entries(marks).every(([trait, has]) => isDeepStrictEqual(other.traits[trait] ?? null, has));
    // A solver may give the replacement the old name.
    const isReplaced =
      isNameless(thing) && peers.some((other) => !before.shares(other)) && !scene.wording.has(name);
    return [
      ...(isReplaced ? [] : [demand(heading, 'expect_dropped', [kind, name, ...(on ? [on] : [])])]),
      ...(Object.keys(marks).length > 0 && !peers.some(isLike)
        ? [demand(heading, 'expect_none', [kind, on], marks)]
        : []),
    ];
  });
}

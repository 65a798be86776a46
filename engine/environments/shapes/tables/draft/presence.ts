import { guardedTraits, labelOf, pick, type Thing } from './catalog.ts';
import { type Demand, demand, type Heading } from './demand.ts';
import { type Scene, shortName, written } from './scene.ts';

const headingOf = ({ kind, on, name }: Thing, summary: string): Heading => ({
  name: on ? `${kind} on ${on}` : `${kind} ${name.replace(/\(.*/s, '')}`,
  summary,
  paths: [on, shortName(name)].filter(Boolean),
});

/** That functions, triggers and policies are there. What they do is for behaviour checks, and their text is free. */
export function presenceDemands(scene: Scene): Demand[] {
  const { before, after, phrasing } = scene;
  const exact = (thing: Thing, traits = {}): Demand =>
    demand(
      headingOf(thing, `The ${thing.kind} is there.`),
      'expect_thing',
      [thing.kind, thing.name, ...(thing.on ? [thing.on] : [])],
      traits,
    );
  const isNamed = (thing: Thing): boolean =>
    before.has(thing) ||
    (phrasing.names(thing.name) && (thing.kind !== 'type' || phrasing.speaksOf('ownType')));
  const some = (thing: Thing, traits = {}): Demand => {
    if (phrasing.prescribes(thing.name)) return exact(thing, traits);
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
  const eventsOf = ({ traits }: Thing): object =>
    pick(
      traits,
      ...['insert', 'update', 'delete']
        .filter((event) => phrasing.text.toLowerCase().includes(event.slice(0, 5)))
        .map((event) => `on_${event}`),
    );
  const rewritten = ['function', 'trigger', 'policy']
    .flatMap((kind) => written(scene, kind))
    .filter((thing) => before.has(thing));
  const commentDemand = (thing: Thing): Demand[] => {
    if (!phrasing.speaksOf('comment') && !before.has(thing)) return [];
    return [
      exact(
        thing,
        phrasing.text.includes(thing.traits.text?.replace(/\.$/, '') ?? '') ? pick(thing.traits, 'text') : {},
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
        demand(
          headingOf(thing, 'The function is there, with this signature.'),
          'expect_function',
          [thing.name],
          {
            procedure: thing.traits.procedure,
            definer: /definer|invoker/i.test(phrasing.text) ? !!thing.traits.definer : undefined,
          },
        ),
      ),
    ...written(scene, 'extension')
      .filter((thing) => phrasing.speaksOf('extension') && isNamed(thing))
      .map((thing) => exact(thing)),
    ...['row security', 'event trigger'].flatMap((kind) =>
      written(scene, kind).map((thing) => exact(thing, guardedTraits(thing))),
    ),
    ...written(scene, 'setting')
      .filter(({ name }) => name !== 'search_path' || /search.path/i.test(phrasing.text))
      .map((thing) => exact(thing, thing.traits)),
    ...written(scene, 'trigger').map((thing) =>
      some(thing, { disabled: !!thing.traits.disabled, ...eventsOf(thing) }),
    ),
    ...['policy', 'rule', 'statistics'].flatMap((kind) => written(scene, kind).map((thing) => some(thing))),
    ...written(scene, 'exclusion').map((thing) => some(thing, pick(thing.traits, 'columns'))),
    ...written(scene, 'comment').flatMap(commentDemand),
    ...rewritten.map((thing) =>
      demand(headingOf(thing, `The ${thing.kind} is there, and not as it was.`), 'expect_changed', [
        labelOf(thing),
      ]),
    ),
  ];
}

import { isDeepStrictEqual } from 'node:util';
import type { Thing } from './catalog.ts';
import { type Demand, demand } from './demand.ts';
import type { Scene } from './scene.ts';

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
      isNameless(thing) && peers.some((other) => !before.shares(other)) && !scene.phrasing.has(name);
    return [
      ...(isReplaced ? [] : [demand(heading, 'expect_dropped', [kind, name, ...(on ? [on] : [])])]),
      ...(Object.keys(marks).length > 0 && !peers.some(isLike)
        ? [demand(heading, 'expect_none', [kind, on], marks)]
        : []),
    ];
  });
}

import type { InlineDiff } from '#shared/diff.ts';
import { ANSWER, type Variation } from '#shared/example.ts';
import { sample } from '#shared/format.ts';
import { groupBy, interleave } from '../../support/collections.ts';
import type { TextProbe } from '../../verifiers/rules/leeway.ts';
import { OUTPUTS } from './files/places.ts';
import type { Cause, Mutant, Mutation, Source } from './mutator.ts';
import type { Stage } from './stage.ts';

/** The most verdicts that the valid probes of one cause may cost. */
const MAX_BATCHES = 6;

export const FREE_CHANGE: Cause = { cause: 'free-text-changed', when: 'only what is free is changed' };

/** Texts that the rules say are wrong. Each cause takes its turns beside the mutators. */
export function wrongProbes(probes: readonly TextProbe[], stage: Stage): Source[] {
  function* mutations(alike: TextProbe[]): Generator<Mutation | undefined> {
    for (const { place, text, when } of interleave([...groupBy(alike, placeOf).values()])) {
      const mutation = stage.rewrite(place, text, describe(when, [place]));
      yield mutation && { ...mutation, rewrite: undefined };
    }
  }
  return byCause(probes, 'wrong').map((alike) => ({
    kind: { cause: alike[0].cause, when: alike[0].when },
    mutations: mutations(alike),
  }));
}

/** Each is harmless alone, so one end state can try a probe on every output at once. */
export function batchProbes(probes: readonly TextProbe[], stage: Stage): Omit<Mutant, 'key'>[] {
  return byCause(probes, 'valid').flatMap((alike) => {
    const [{ cause, when }] = alike;
    const batches = new Map<string, { place: string; paths: string[]; variations: Variation[] }>();
    for (const [path, own] of groupBy(alike, placeOf)) {
      const place = path === ANSWER ? ANSWER : OUTPUTS;
      for (const [turn, { text }] of own.slice(0, MAX_BATCHES).entries()) {
        const mutation = stage.rewrite(path, text, when);
        if (!mutation) continue;
        const batch = batches.get(place + turn) ?? { place, paths: [], variations: [] };
        batch.paths.push(path);
        batch.variations.push(mutation.variation);
        batches.set(place + turn, batch);
      }
    }
    return Array.from(batches.values(), ({ place, paths, variations }) => ({
      cause,
      when,
      place,
      description: describe(when, paths),
      variation: combine(variations),
    }));
  });
}

function combine(variations: Variation[]): Variation {
  const answered = variations.find(({ diff }) => !diff);
  if (answered) return answered;
  const diff: InlineDiff = {};
  for (const [part, changes] of variations.flatMap((each) => Object.entries(each.diff ?? {}))) {
    diff[part] ??= [];
    diff[part].push(...changes);
  }
  return { diff };
}

function byCause(probes: readonly TextProbe[], label: TextProbe['label']): [TextProbe, ...TextProbe[]][] {
  const labelled = probes.filter((probe) => probe.label === label);
  return [...groupBy(labelled, ({ cause }) => cause).values()];
}

const placeOf = ({ place }: TextProbe): string => place;

function describe(when: string, places: string[]): string {
  const where = sample(places.map((place) => (place === ANSWER ? 'the final answer' : place)));
  return `${when.charAt(0).toUpperCase()}${when.slice(1)} (${where}).`;
}

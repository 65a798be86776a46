import { isDeepStrictEqual } from 'node:util';
import { TaskwrightError } from '#shared/errors.ts';
import { movingColumns } from '../../../environments/shapes/tables/draft/moving/columns.ts';
import { toReferences } from '../../../sandboxes/references.ts';
import { Draw } from '../../../support/draw.ts';
import type { Demonstration } from '../../../verifiers/demonstration.ts';
import type { Cause, Mutant, Mutation, Source } from '../mutator.ts';
import type { Attempt, TableMutator } from './attempt.ts';
import { HARMLESS } from './harmless.ts';
import { TABLE_MUTATORS } from './mutators.ts';
import { TableScene } from './scene.ts';
import { type Readings, Screen } from './screen.ts';

/** A mutator gives up after so many attempts in a row that gave no mutant. */
const MAX_MISSES = 30;
/** Some are found out later to be what a valid example does. */
const SPARE = 5;

/** An attempt that ran, with what its watches read before and after. */
interface Tried extends Attempt {
  before: Readings;
  after: Readings;
}

interface Turns {
  kind: Cause;
  most: number;
  attempts: Iterator<Attempt | Attempt[]>;
  /** One that stands in for the solution cannot be taken back, so it is tried later. */
  taken: (Tried | Omit<Tried, 'after'>)[];
}

/** A database's mutants and harmless variants. Each has been run, and seen to do what it says. */
export async function tableSources(
  shown: Demonstration,
  part: string,
  budget: number,
): Promise<{ wrong: Source[]; valid: Omit<Mutant, 'key'>[] }> {
  const untouched = { snapshot: shown.initial, transcript: { calls: [] } };
  const moving = await movingColumns(shown);
  const initial = await Screen.on(shown, untouched, (screen) => screen.catalog());
  const [wrong, valid] = await Screen.on(shown, shown.solved, async (screen) => {
    const scene = new TableScene(shown, part, { initial, solved: await screen.catalog(), moving });
    return [
      await takeTurns(start(TABLE_MUTATORS, scene), screen, budget + SPARE, changes),
      await takeTurns(start(HARMLESS, scene), screen, budget, (tried) => !changes(tried)),
    ] as const;
  });

  const sourcesOf = (turns: Turns[], kept: Map<Attempt, Tried>): { kind: Cause; mutations: Mutation[] }[] =>
    turns.map(({ kind, taken }) => ({
      kind,
      mutations: taken.flatMap((each) => kept.get(each) ?? []).map((tried) => mutationOf(tried, shown)),
    }));
  return {
    wrong: sourcesOf(wrong, await withoutAllowed(await finish(wrong, shown), shown)),
    valid: sourcesOf(valid, await finish(valid, shown)).flatMap(({ kind, mutations }) =>
      mutations.map((mutation) => ({ ...kind, ...mutation })),
    ),
  };
}

const changes = ({ before, after }: Tried): boolean => !isDeepStrictEqual(before, after);

function start(mutators: readonly TableMutator[], scene: TableScene): Turns[] {
  const hits = new Map<string, number>();
  return mutators.map(({ mutate, most = Number.POSITIVE_INFINITY, ...kind }) => ({
    kind,
    most,
    attempts: mutate(scene, new Draw(kind.cause, hits))[Symbol.iterator](),
    taken: [],
  }));
}

async function takeTurns(
  all: Turns[],
  screen: Screen,
  budget: number,
  isWanted: (tried: Tried) => boolean,
): Promise<Turns[]> {
  const seen = new Set<string>();
  const next = async ({ attempts }: Turns): Promise<Turns['taken'][number] | undefined> => {
    for (let misses = 0; misses < MAX_MISSES; misses++) {
      const { done, value } = attempts.next();
      if (done) break;
      for (const attempt of [value].flat()) {
        const text = attempt.statements.join(';');
        if (seen.has(text)) continue;
        seen.add(text);
        if (attempt.onInitial) return { ...attempt, before: await screen.read(attempt.watches) };
        const after = await screen.try(attempt);
        const tried = after && { ...attempt, before: await screen.read(attempt.watches), after };
        if (tried && isWanted(tried)) return tried;
      }
    }
    return undefined;
  };

  let count = 0;
  const open = new Set(all);
  while (open.size > 0 && count < budget) {
    for (const turns of open) {
      const taken = await next(turns);
      if (taken) count++;
      if (!taken || turns.taken.push(taken) >= turns.most) open.delete(turns);
    }
  }
  return all;
}

/** Tries those that were put off, each from the initial state. */
async function finish(all: Turns[], shown: Demonstration): Promise<Map<Attempt, Tried>> {
  const finished = new Map<Attempt, Tried>();
  for (const each of all.flatMap(({ taken }) => taken)) {
    if ('after' in each) {
      finished.set(each, each);
      continue;
    }
    const end = { ...shown.solved, snapshot: shown.initial, statements: each.statements };
    try {
      const tried = { ...each, after: await Screen.on(shown, end, (screen) => screen.read(each.watches)) };
      if (changes(tried)) finished.set(each, tried);
    } catch (error) {
      if (!(error instanceof TaskwrightError && error.code === 'bad-input')) throw error;
    }
  }
  return finished;
}

/** Drops those that read as a valid example does. */
async function withoutAllowed(all: Map<Attempt, Tried>, shown: Demonstration): Promise<Map<Attempt, Tried>> {
  const kept = new Map(all);
  for (const { label, end } of shown.examples) {
    if (label !== 'valid' || !end) continue;
    await Screen.on(shown, end, async (screen) => {
      for (const [attempt, { watches, after }] of kept) {
        if (isDeepStrictEqual(await screen.read(watches), after)) kept.delete(attempt);
      }
    });
  }
  return kept;
}

function mutationOf(tried: Tried, { sandbox }: Demonstration): Mutation {
  const { place, description, statements, onInitial, watches, before, after } = tried;
  const effects = watches
    .map(({ title }, at) => ({ title, before: before[at] ?? '', after: after[at] ?? '' }))
    .filter((effect) => effect.before !== effect.after);
  const variation = { statements: toReferences(statements, sandbox.instance.variables), onInitial };
  return { place, description, variation, effects };
}

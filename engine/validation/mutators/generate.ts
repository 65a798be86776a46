import type { Variation } from '#shared/example.ts';
import { RecordTree } from '../../environments/shapes/records/record-tree.ts';
import { Database } from '../../environments/shapes/tables/database.ts';
import type { Part } from '../../environments/snapshot.ts';
import { toleranceProbes } from '../../plans/scene.ts';
import { expandReferences, toReferences } from '../../sandboxes/references.ts';
import { interleave } from '../../support/collections.ts';
import { sha256 } from '../../support/hash.ts';
import type { Demonstration } from '../../verifiers/demonstration.ts';
import { type Leeway, leewayOf } from '../../verifiers/rules/leeway.ts';
import type { Mutant, Source } from './mutator.ts';
import { batchProbes, FREE_CHANGE, wrongProbes } from './probes.ts';
import { Stage } from './stage.ts';
import { stepSources } from './steps/sources.ts';
import { tableSources } from './tables/sources.ts';

const MAX_MUTANTS = 120;
/** Enough for every mutator to have a turn. */
const MIN_MUTANTS = 40;
/** A verdict costs more as the state grows. Past this many items, the budget shrinks. */
const SMALL_STATE = 2000;
const BYTES_PER_ITEM = 50_000;
/** A verdict on a database restarts its server, and the verifier may read every row. */
const DATABASE = { items: 4200, bytesPerItem: 2000 };
/** A verifier reads records through an API, a page at a time. */
const RECORDS = { items: 4000, each: 15 };
/** Each verdict of a model judge is paid for. */
const JUDGED = { wrong: 12, valid: 4 };
const MAX_FREE_CHANGES = 10;
/** A mutator gives up after so many attempts in a row that gave no mutant. */
const MAX_MISSES = 40;

export interface Generated {
  /** What a verifier must reject. */
  wrong: Mutant[];
  /** What it must accept. */
  valid: Mutant[];
  /** Whether the budget left out some that are wrong. */
  sampled: boolean;
}

const generated = new WeakMap<Demonstration, Promise<Generated>>();

/** Depends on the state, the instruction, the solution, the rules and the examples, and on nothing else. */
export function mutantsOf(shown: Demonstration): Promise<Generated> {
  const found = generated.get(shown) ?? (shown.task.judge ? generateForJudge(shown) : generate(shown));
  generated.set(shown, found);
  return found;
}

async function generate(shown: Demonstration): Promise<Generated> {
  const budget = budgetFor(shown);
  const databases = Object.entries(shown.solved.snapshot.parts).filter(
    ([, part]) => part instanceof Database,
  );
  const screened = await Promise.all(databases.map(([name]) => tableSources(shown, name, budget)));
  const steps = await stepSources(shown);
  const stage = new Stage(shown);
  const leeway = portableLeeway(shown);
  const probes = [...leeway.probes(), ...toleranceProbes(shown)];
  const sieve = new Sieve(leeway);
  const sources = [
    ...wrongProbes(probes, stage),
    ...stage.sources(),
    ...steps.sources,
    ...screened.flatMap((each) => each.wrong),
  ];

  const wrong: Mutant[] = [];
  for (const mutant of interleave(sources.map((source) => sieve.sift(source)))) {
    if (wrong.push(mutant) > budget) break;
  }
  const valid = [...batchProbes(probes, stage), ...screened.flatMap((each) => each.valid)].map((probe) => ({
    ...probe,
    key: keyOf(probe.variation),
  }));
  return {
    wrong: wrong.slice(0, budget),
    valid: [...new Map([...sieve.free, ...valid].map((each) => [each.key, each])).values()],
    // No mutator tries every row.
    sampled: wrong.length > budget || databases.length > 0 || steps.sampled,
  };
}

async function generateForJudge(shown: Demonstration): Promise<Generated> {
  const stage = new Stage(shown);
  const leeway = portableLeeway(shown);
  const sieve = new Sieve(leeway);
  const wrong = [...interleave(stage.sourcesForJudge().map((source) => sieve.sift(source)))];
  const valid = batchProbes([...leeway.probes(), ...toleranceProbes(shown)], stage).filter(
    ({ variation }) => variation.answer !== undefined,
  );
  return {
    wrong: wrong.slice(0, JUDGED.wrong),
    valid: valid.slice(0, JUDGED.valid).map((probe) => ({ ...probe, key: keyOf(probe.variation) })),
    sampled: wrong.length > JUDGED.wrong,
  };
}

/** Rules see the sandbox's own path in a text, where mutants say `{{root}}`. */
function portableLeeway(shown: Demonstration): Leeway {
  const leeway = leewayOf(shown);
  const { variables } = shown.sandbox.instance;
  return {
    classify: (place, text) => leeway.classify(place, expandReferences(text, variables)),
    probes: () => leeway.probes().map((probe) => ({ ...probe, text: toReferences(probe.text, variables) })),
  };
}

/** Keeps the mutations that are new and wrong, and sets aside those that change only what is free. */
class Sieve {
  readonly free: Mutant[] = [];
  readonly #seen = new Set<string>();
  readonly #leeway: Leeway;

  constructor(leeway: Leeway) {
    this.#leeway = leeway;
  }

  *sift({ kind, mutations }: Source): Generator<Mutant> {
    let misses = 0;
    let freed = false;
    for (const mutation of mutations) {
      if (++misses > MAX_MISSES) return;
      if (!mutation) continue;
      const { rewrite, ...rest } = mutation;
      const key = keyOf(mutation.variation);
      if (this.#seen.has(key)) continue;
      this.#seen.add(key);

      const verdict = rewrite ? this.#leeway.classify(rewrite.place, rewrite.text) : 'wrong';
      if (verdict === 'wrong') {
        misses = 0;
        yield { ...kind, ...rest, key };
      } else if (verdict === 'free' && !kind.undone && !freed && this.free.length < MAX_FREE_CHANGES) {
        freed = true;
        this.free.push({ ...FREE_CHANGE, ...rest, key });
      }
    }
  }
}

function budgetFor({ solved }: Demonstration): number {
  const size = Object.values(solved.snapshot.parts).reduce((sum, part) => sum + weightOf(part), 0);
  const share = Math.min(1, Math.sqrt(SMALL_STATE / size));
  // In steps, so that a few bytes more do not change it.
  return Math.max(MIN_MUTANTS, Math.round((MAX_MUTANTS * share) / 10) * 10);
}

function weightOf(part: Part): number {
  const { items, bytes } = part.measure();
  if (part instanceof RecordTree) return RECORDS.items + items * RECORDS.each;
  return part instanceof Database
    ? DATABASE.items + bytes / DATABASE.bytesPerItem
    : items + bytes / BYTES_PER_ITEM;
}

const keyOf = (variation: Variation): string => sha256(JSON.stringify(variation)).slice(0, 16);

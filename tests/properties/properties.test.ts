import fc from 'fast-check';
import { test } from 'vitest';
import { ENVIRONMENTS } from '#engine/environments/registry.ts';
import { SAMPLES } from '../environments/samples.ts';
import { lacks } from '../support/programs.ts';
import { filesystem, playwright } from './files.ts';
import { expectLaws } from './laws.ts';
import { github, mcp, notion } from './records.ts';
import { postgres } from './tables.ts';
import { text } from './values.ts';

/** Each generates a `state` and `changes`, and turns them into a `source` and `steps`. `kept` cases once failed. */
const KINDS = { filesystem, postgres, github, notion, playwright, mcp };
const { PROPERTY_RUNS, PROPERTY_SEED = 1, PROPERTY_SHRINK } = process.env;

for (const { kind: env } of ENVIRONMENTS) {
  const options = { skip: SAMPLES[env].lacks() || lacks('python'), ...(PROPERTY_RUNS && { timeout: 0 }) };

  test(`restoring, diffs, drafts and exchange keep their laws: ${env}`, options, async () => {
    const { state, changes = fc.constant([]), kept = [], runs = 2 } = KINDS[env];
    const cases = fc.record({ state, other: state, changes, instruction: text });
    await fc.assert(
      fc.asyncProperty(cases, (each) => expectLaws(env, KINDS[env], each)),
      {
        seed: Number(PROPERTY_SEED),
        examples: kept.map((each) => [{ other: each.state, instruction: '', ...each }]),
        numRuns: kept.length + Number(PROPERTY_RUNS ?? runs),
        // Shrinking can take an hour.
        endOnFailure: !PROPERTY_SHRINK,
      },
    );
  });
}

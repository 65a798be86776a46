import { badInput } from '#shared/errors.ts';
import type { Checkpoints } from '#shared/grading.ts';
import type { VerifierRun } from '#shared/verdict.ts';
import { isGuard } from '../requirements/match.ts';

/** A guard's is negative, since doing nothing passes it: it earns nothing, and costs its weight when it fails. */
export function weightOf(name: string, checkpoints: Checkpoints): number {
  const given = Object.hasOwn(checkpoints, name) ? (checkpoints[name] ?? 1) : 1;
  return isGuard(name) && given > 0 ? -given : given;
}

/** The share of the weight that a run earned. A check that it never reached earns nothing. */
export function scoreOf(
  { verdict, checks, unproven = [] }: Pick<VerifierRun, 'verdict' | 'checks' | 'unproven'>,
  checkpoints: Checkpoints,
): number | undefined {
  if (verdict !== 'fail') return verdict === 'pass' ? 1 : undefined;
  let [earned, whole] = [0, 0];
  for (const name of new Set([...Object.keys(checkpoints), ...checks.map((check) => check.name)])) {
    if (unproven.includes(name)) continue;
    const weight = weightOf(name, checkpoints);
    const printed = checks.filter((check) => check.name === name);
    const failed = printed.some(({ status }) => status === 'fail');
    whole += Math.max(0, weight);
    if (weight < 0 ? failed : printed.length > 0 && !failed) earned += weight;
  }
  return whole > 0 ? Number(Math.max(0, earned / whole).toFixed(4)) : 0;
}

/** A weight for each of the verifier's checks, and for nothing else. */
export function weightsOf(checks: readonly string[], checkpoints: Checkpoints): Checkpoints {
  if (checks.length > 0) return Object.fromEntries(checks.map((name) => [name, weightOf(name, checkpoints)]));
  throw badInput('No check is known to weigh. Give the verifier named checks, and validate the task once.');
}

export function reweigh(checks: readonly string[], before: Checkpoints, changes: Checkpoints): Checkpoints {
  const weights = weightsOf(checks, { ...before, ...changes });
  const unknown = Object.keys(changes).find((name) => !checks.includes(name));
  if (unknown) throw badInput(`The verifier has no check "${unknown}". It has: ${checks.join(', ')}.`);
  if (Object.values(weights).some((weight) => weight > 0)) return weights;
  throw badInput('No check would earn anything. Give one that is not a guard a weight above 0.');
}

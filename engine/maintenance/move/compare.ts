import { describeFailures } from '#shared/calls.ts';
import { count, sample } from '#shared/format.ts';
import type { GateResult } from '#shared/report.ts';
import type { Breakage, MovedValue } from '#shared/upgrade.ts';
import { whyUnfit } from '../../agents/refit.ts';
import type { Demonstration, ShownExample } from '../../verifiers/demonstration.ts';
import { movedValues, resultOf } from './results.ts';

/** A task replayed on the version that it is on, and on the one that it would move to. */
export interface Replays {
  before: Demonstration;
  after: Demonstration;
}

export const valuesThatMoved = ({ before, after }: Replays): MovedValue[] =>
  movedValues(resultOf(before, before.solved), resultOf(after, after.solved));

export function failedSteps({ before, after }: Replays): Breakage[] {
  const failed = newFailures(before.solved, after.solved);
  if (failed.length === 0) return [];
  const message = `${count(failed.length, 'step')} of the solution now ${failed.length > 1 ? 'fail' : 'fails'}.`;
  return [{ kind: 'step', message, evidence: failed }];
}

/** Only what fails the gate, and nothing that is `known` already. */
export function gateBreakage({ name, faults }: GateResult, known: Breakage[]): Breakage {
  const said = new Set(known.flatMap(({ evidence }) => evidence));
  const [message, ...details] = new Set(
    faults
      .filter(({ kind, waiver }) => kind !== 'warning' && !waiver)
      .flatMap((fault) => [fault.message, ...fault.evidence.filter((line) => !said.has(line))]),
  );
  return { kind: 'gate', message: `${name}: ${message}`, evidence: details };
}

/** The examples that fitted before and do not now, by their names, each with the reason. */
export function unfitExamples(replays: Replays, moved: MovedValue[]): Map<string, string> {
  const unfit = replays.after.examples.flatMap((now): [string, string][] => {
    const was = replays.before.examples.find(({ name }) => name === now.name);
    if (!was || whyUnfit(was, replays.before, false)) return [];
    const why = whyUnfit(now, replays.after, false) ?? whyLeftBehind(was, now, replays, moved);
    return why ? [[now.name, why]] : [];
  });
  return new Map(unfit);
}

/** A draft is loosened until each valid example passes, so one with the old values would let those through. */
function whyLeftBehind(
  was: ShownExample,
  now: ShownExample,
  { before, after }: Replays,
  moved: MovedValue[],
): string | undefined {
  if (now.label !== 'valid' || !was.end || !now.end) return undefined;
  if (now.calls && newFailures(was.end, now.end).length > 0) return 'one of its calls now fails';
  const placesOf = (values: MovedValue[]): Set<string> => new Set(values.map(({ place }) => place));
  const wanted = placesOf(moved);
  const own = placesOf(movedValues(resultOf(before, was.end), resultOf(after, now.end)));
  const apart = [...new Set([...wanted, ...own])].filter((place) => wanted.has(place) !== own.has(place));
  return apart.length > 0 ? `it does not follow the solution at ${sample(apart)}` : undefined;
}

type End = Demonstration['solved'];

function newFailures(before: End, after: End): string[] {
  const spell = ({ tool, arguments: args }: End['transcript']['calls'][number]): string =>
    JSON.stringify([tool, args]);
  const known = new Set(before.transcript.calls.filter(({ result }) => result.failed).map(spell));
  const calls = after.transcript.calls.map((call, at) => ({ ...call, id: at + 1 }));
  return describeFailures(calls.filter((call) => !known.has(spell(call))));
}

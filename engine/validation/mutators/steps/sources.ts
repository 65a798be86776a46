import { type CallStep, stepsOf } from '#shared/calls.ts';
import type { Application } from '../../../environments/environment.ts';
import { Sandbox } from '../../../sandboxes/sandbox.ts';
import { interleave } from '../../../support/collections.ts';
import { quietJob } from '../../../support/job.ts';
import type { Demonstration } from '../../../verifiers/demonstration.ts';
import { otherText, quote } from '../alter.ts';
import type { Cause, Mutation, Source } from '../mutator.ts';

const DROPPED: Cause = { cause: 'step-dropped', when: 'a step of the solution is left out', undone: true };
const ALTERED: Cause = { cause: 'step-altered', when: 'a step of the solution enters something else' };
/** Each costs a fresh copy of the application, and a replay. */
const MOST_TRIES = 24;

interface Candidate extends Omit<Mutation, 'variation'> {
  kind: Cause;
  steps: CallStep[];
}

/** Wrong solutions for a system that has no state to diff. One counts only if it writes something else. */
export async function stepSources(shown: Demonstration): Promise<{ sources: Source[]; sampled: boolean }> {
  const { application } = shown.sandbox.instance;
  if (!application || !shown.solved.writes?.length) return { sources: [], sampled: false };
  const { workspace, actor, job } = shown.context;
  const steps = stepsOf(shown.solved.transcript.calls);
  const valid = shown.examples.flatMap(({ label, end }) => (label === 'valid' && end ? [end] : []));
  const routes = valid.map(({ transcript }) => transcript.calls);
  const candidates = [...interleave([dropped(steps), altered(steps, routes, application)])];

  await using sandbox = await Sandbox.start(shown.initial, workspace, job);
  const quiet = quietJob(job.signal);
  /** Stops at a step that fails, as all that follow it would, each after a wait. */
  const run = async (all: CallStep[]): Promise<{ steps: CallStep[]; writes: string[] }> => {
    await sandbox.reset();
    let done = 0;
    for (const step of all) {
      if ((await sandbox.replay([step], actor, quiet))[0]?.result.failed) break;
      done++;
    }
    return { steps: all.slice(0, done), writes: sandbox.instance.application?.writes() ?? [] };
  };

  const signatureOf = signer(shown.solved.writes, (await run(steps)).writes);
  const seen = new Set([shown.solved, ...valid].map(({ writes = [] }) => signatureOf(writes)));
  const kept: (Mutation & { kind: Cause })[] = [];
  const tried = candidates.slice(0, MOST_TRIES);
  for (const [done, { steps, description, ...candidate }] of tried.entries()) {
    job.report({ message: `${shown.task.id}: trying other steps`, done, total: tried.length });
    const ran = await run(steps);
    const signature = signatureOf(ran.writes);
    if (seen.has(signature)) continue;
    seen.add(signature);
    kept.push({
      ...candidate,
      description: description + (ran.steps.length < steps.length ? ' A later step then fails.' : ''),
      variation: { steps: ran.steps },
      effects: [
        { title: 'requests that write', before: linesOf(shown.solved.writes), after: linesOf(ran.writes) },
      ],
    });
  }
  const sources = [DROPPED, ALTERED].map((kind) => ({
    kind,
    mutations: kept.filter((each) => each.kind === kind).map(({ kind: _, ...mutation }) => mutation),
  }));
  return { sources, sampled: candidates.length > tried.length };
}

const linesOf = (writes: readonly string[]): string => writes.map((write) => `${write}\n`).join('');

/** Compares writes without the values in which two replays of one solution differ. */
function signer(first: readonly string[], second: readonly string[]): (writes: readonly string[]) => string {
  const termsOf = (write = ''): string[] => write.split(/([\s&=/?:,"{}]+)/);
  const isSettled = (at: number, place: number): boolean =>
    termsOf(first[at])[place] === termsOf(second[at])[place];
  // A value that varies is known by the name that stands before it.
  const varying = new Set(
    first.flatMap((write, at) =>
      termsOf(write).flatMap((_, place, all) => (isSettled(at, place) ? [] : [all[place - 2]])),
    ),
  );
  return (writes) =>
    linesOf(
      writes.map((write) =>
        termsOf(write)
          .filter((_, place, all) => !varying.has(all[place - 2]))
          .join(''),
      ),
    );
}

/** What a step acts on, which outlives a new recording as its number would not. */
function placeOf({ tool, arguments: args }: CallStep): string {
  const target = [args.ref, args.url, args.key].find((each) => typeof each === 'string');
  return target ? `${tool} ${target}` : tool;
}

/** The last first: they do the work, where the first only lead to it. */
function dropped(steps: CallStep[]): Candidate[] {
  return steps
    .map((step, at) => ({
      kind: DROPPED,
      place: placeOf(step),
      description: `Step ${at + 1}, ${placeOf(step)}, is left out.`,
      steps: steps.toSpliced(at, 1),
    }))
    .reverse();
}

function altered(steps: CallStep[], routes: (readonly CallStep[])[], { inputsOf }: Application): Candidate[] {
  // What a valid example does not enter is free.
  const isNeeded = (text: string): boolean =>
    routes.every((route) => route.flatMap(inputsOf).some((input) => input.text === text));
  return steps
    .flatMap((step, at) =>
      inputsOf(step)
        .filter(({ text }) => isNeeded(text))
        .map(({ text, replaced }) => {
          const other = { true: 'false', false: 'true' }[text] ?? otherValue(text);
          return {
            kind: ALTERED,
            place: placeOf(step),
            description: `Step ${at + 1}, ${placeOf(step)}, does not enter ${quote(text)} but ${quote(other)}.`,
            steps: steps.with(at, replaced(other)),
          };
        }),
    )
    .reverse();
}

/** A near miss: only its last figure changes, or else its last word. */
const otherValue = (text: string): string =>
  text.replace(/\d/.test(text) ? /\d+(?=\D*$)/ : /\p{L}+(?=\P{L}*$)/u, otherText);

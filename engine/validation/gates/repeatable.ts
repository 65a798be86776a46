import type { Fault } from '#shared/report.ts';
import { VERIFIER_FILE } from '#shared/task.ts';
import type { Verdict, VerifierRun } from '#shared/verdict.ts';
import { environmentOf } from '../../environments/registry.ts';
import type { Conditions } from '../../verifiers/verifier.ts';
import { explainRun } from '../evidence.ts';
import { CannotRun, failure, type Gate } from '../gate.ts';
import { askAgain } from '../judged-gates.ts';
import type { Build, Runner } from '../runner.ts';
import type { Subject } from '../subject.ts';

const DAY_SECONDS = 86_400;
/** A coin toss is unlikely to come up the same way this often. */
const REPEATS = 4;
const YEAR_ON_DAYS = 400.25;
const ELSEWHERE = 'another place [é]';

interface Factor extends Conditions {
  cause: string;
  /** Completes "The verdict changes ...". */
  when: string;
}

const zone = (name: string, TZ: string): Factor => ({ cause: 'time-zone', when: `at ${name}`, env: { TZ } });
const seed = (PYTHONHASHSEED: string): Factor => ({
  cause: 'hash-seed',
  when: 'with another hash seed',
  env: { PYTHONHASHSEED },
});
const locale = (name: string): Factor => ({
  cause: 'locale',
  when: `in the locale ${name}`,
  env: { LANG: name, LC_ALL: name },
});
const later = (days: number): Factor => ({
  cause: 'date',
  when: 'when it runs over a year later',
  env: { TASKWRIGHT_CLOCK_SHIFT: String(days * DAY_SECONDS) },
});

/** Each row is tried at once, and taken apart only if it changes a verdict. POSIX counts zones westwards. */
const MACHINES: Factor[][] = [
  [zone('UTC+14', 'UTC-14'), later(YEAR_ON_DAYS), locale('C'), seed('1')],
  [
    zone('UTC-12', 'UTC+12'),
    locale('POSIX'),
    seed('2'),
    { cause: 'working-folder', when: 'in another working folder', inOwnFolder: true },
  ],
  [later(1900.5), seed('3')],
];

/** One of the two states whose verdict is known. */
interface Known {
  name: 'solved' | 'untouched';
  build: Build;
  verdict: Verdict;
}

export const repeatable: Gate = {
  name: 'repeatable',

  async run(subject) {
    if (subject.task.judge) return askAgain(subject);
    const known = await Promise.all((['solved', 'untouched'] as const).map((name) => know(subject, name)));
    if (known.some(({ verdict }) => verdict === 'error') && (await subject.solved()).verdict !== 'pass') {
      throw new CannotRun('The verifier must give a verdict first.');
    }
    const stable = known.filter(({ verdict }) => verdict !== 'error');
    await using runner = await subject.newRunner(ELSEWHERE);
    const unsteady = await findUnsteadiness(subject, runner, stable);
    const clock = await environmentOf(subject.initial().env).clock?.();
    // Where the system has a clock of its own, a verifier whose date alone moves would be right to complain.
    const machines = MACHINES.map((factors) => factors.filter(({ cause }) => !clock || cause !== 'date'));
    const faults = unsteady ? [unsteady] : await findDependences(runner, stable, machines);
    if (!unsteady && clock && !clock.lack) faults.push(...(await findAgeing(subject, stable)));
    return {
      message:
        'The verdicts hold on fresh sandboxes, when run twice, at UTC+14 and UTC-12, ' +
        `${clock?.lack ? '' : 'over a year later, '}and with another locale, hash seed, path and working folder.`,
      notes: clock?.lack ? [`A later date could not be tried. ${clock.lack}`] : [],
      faults,
    };
  },
};

async function know(subject: Subject, name: 'solved' | 'untouched'): Promise<Known> {
  const { run } = await subject.baseline(name);
  return { name, build: await subject.builder(name), verdict: run.verdict };
}

/** Whether verdicts change with nothing to cause it. If so, blaming a time zone or a locale would mislead. */
async function findUnsteadiness(
  subject: Subject,
  runner: Runner,
  states: Known[],
): Promise<Fault | undefined> {
  for (const state of states) {
    for (let repeat = 0; repeat < REPEATS; repeat++) {
      const first = await runner.judge(state.build);
      if (first.verdict !== state.verdict)
        return changed('fresh-sandbox', 'on a fresh sandbox at another path', state, first);
      const second = repeat === 0 ? await runner.again() : first;
      if (second.verdict !== state.verdict)
        return changed('second-run', 'when the verifier runs twice', state, second);
    }
  }
  const solved = states.find(({ name }) => name === 'solved');
  if (!solved) return undefined;
  const run = await runner.judge(await subject.builder('replayed'));
  return run.verdict === solved.verdict
    ? undefined
    : changed('second-replay', 'when the solution is replayed again', solved, run);
}

/** Replays and judges with every clock over a year on. */
async function findAgeing(subject: Subject, states: Known[]): Promise<Fault[]> {
  const runs = await subject.judgeLater(YEAR_ON_DAYS * DAY_SECONDS, later(YEAR_ON_DAYS));
  const state = states.find(({ name, verdict }) => runs[name].verdict !== verdict);
  if (!state) return [];
  const fault = changed('date', 'when the task is solved over a year later', state, runs[state.name]);
  const advice =
    "Give the instruction an as-of date in place of today's, or work out what is expected with a reference query.";
  return [{ ...fault, message: `${fault.message} ${advice}` }];
}

async function findDependences(runner: Runner, states: Known[], machines: Factor[][]): Promise<Fault[]> {
  const tryUnder = async (factor: Factor): Promise<Fault | undefined> => {
    for (const state of states) {
      const run = await runner.judge(state.build, factor);
      if (run.verdict !== state.verdict) return changed(factor.cause, factor.when, state, run);
    }
    return undefined;
  };

  const faults = new Map<string, Fault>();
  for (const factors of machines) {
    const together = await tryUnder(combine(factors));
    if (!together) continue;
    const alone: Fault[] = [];
    for (const factor of factors)
      alone.push(...[await tryUnder(factor)].filter((fault) => fault !== undefined));
    for (const fault of alone.length > 0 ? alone : [together])
      faults.set(fault.cause, faults.get(fault.cause) ?? fault);
  }
  return [...faults.values()];
}

function combine(factors: Factor[]): Factor {
  return {
    cause: 'conditions',
    when: factors.map(({ when }) => when).join(', '),
    env: Object.fromEntries(factors.flatMap(({ env = {} }) => Object.entries(env))),
    inOwnFolder: factors.some(({ inOwnFolder }) => inOwnFolder),
  };
}

function changed(cause: string, when: string, state: Known, run: VerifierRun): Fault {
  const evidence = [
    `The ${state.name} state got ${state.verdict}, and then ${run.verdict}.`,
    ...explainRun(run),
  ];
  // A busy machine can cause this by itself, so the conditions may be innocent.
  const message =
    run.error?.kind === 'limit'
      ? `The verifier passed one of its limits ${when}. If the machine was busy, validate again.`
      : `The verdict changes ${when}.`;
  return { ...failure(cause, VERIFIER_FILE, message, evidence), line: run.error?.line };
}

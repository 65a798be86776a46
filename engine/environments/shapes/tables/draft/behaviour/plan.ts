import { isDeepStrictEqual } from 'node:util';
import type { Behaviour, Dated, Statement } from '#shared/behaviour.ts';
import { TaskwrightError } from '#shared/errors.ts';
import type { Demonstration, Replay } from '../../../../../verifiers/demonstration.ts';
import { databaseOf } from '../../database.ts';
import { movingOf } from '../moving/columns.ts';
import { readsClock, replaysOf } from '../moving/replays.ts';
import { type Expected, expectedOf, MOST_FROZEN_ROWS } from './expect.ts';
import { idOf, type Recorded, subjectOf } from './file.ts';
import { Openness } from './openness.ts';
import { propose } from './propose/propose.ts';
import { findTarget, type Referred, readInputs, refer } from './reference.ts';
import { unfitCommandIn } from './sql-text.ts';
import { attempt, type Outcome, Trials } from './trial.ts';
import { measure, type Tuned, tunedOf } from './tuning.ts';

/** A behaviour, with what a check can expect of it. */
export interface Planned {
  id: string;
  origin: 'expert' | 'proposed';
  subject: string;
  behaviour: Behaviour;
  result:
    | { kind: 'statement'; statement: Statement; outcome: Outcome; expected: Expected }
    | ({ kind: 'tuning' } & Tuned)
    | ({ kind: 'reference' } & Referred)
    | { kind: 'problem'; message: string };
  /** Whether more than a time stamp in it depends on the date. */
  dated?: boolean;
  /** The function that it calls, if the instruction wants its rows sorted. */
  sorted?: string;
}

type Entry = Omit<Planned, 'result'>;

const problem = (entry: Entry, message: string): Planned => ({
  ...entry,
  result: { kind: 'problem', message },
});

/** Runs what the expert has recorded and, if it is `proposing`, what the solution's changes call for. */
export async function planBehaviours(
  shown: Demonstration,
  { behaviours, dismissed }: Recorded,
  { proposing = true } = {},
): Promise<Planned[]> {
  const [before, after] = [databaseOf(shown.initial), databaseOf(shown.solved.snapshot)];
  const openness = new Openness(before, after, shown.instruction, (await movingOf(shown)).columns);
  const recorded = behaviours.map(
    (behaviour): Entry => ({
      id: idOf(behaviour),
      origin: 'expert',
      subject: subjectOf(behaviour),
      behaviour,
    }),
  );
  const taken = new Set([...recorded.map(({ id }) => id), ...dismissed]);
  const proposed = (proposing ? await propose(shown, openness) : [])
    .filter(({ subject }) => !taken.has(subject))
    .flatMap(({ subject, probes, sorted }) =>
      probes.map(({ statement }): Entry => {
        const behaviour = { ...statement, kind: 'statement' as const };
        return { id: idOf(behaviour), origin: 'proposed', subject, behaviour, sorted };
      }),
    )
    .filter(({ id }) => !taken.has(id));
  return [
    ...(await planQueries(shown, recorded, openness)),
    ...(await planStatements(shown, [...recorded, ...proposed], openness)),
  ];
}

async function planStatements(shown: Demonstration, all: Entry[], openness: Openness): Promise<Planned[]> {
  const entries = all.flatMap((entry) =>
    entry.behaviour.kind === 'statement' ? { entry, statement: entry.behaviour } : [],
  );
  if (entries.length === 0) return [];
  const solved = { sandbox: shown.sandbox, end: shown.solved };
  const runOn = (replay: Replay): Promise<(Outcome | TaskwrightError)[]> =>
    Trials.on(replay, shown.context.job.signal, async (trials) => {
      trials.advanceSequences = replay !== solved;
      const outcomes = [];
      for (const { statement } of entries)
        outcomes.push(await attempt(() => trials.observe(runnable(statement))));
      return outcomes;
    });
  shown.context.job.report({ message: 'Running behaviour checks' });
  const { again = { ...solved }, later } = await replaysOf(shown);
  const [firsts, seconds, shifted] = [await runOn(solved), await runOn(again), later && (await runOn(later))];
  const valid: { name: string; outcomes: (Outcome | TaskwrightError)[] }[] = [];
  for (const { label, end, name } of shown.examples) {
    if (label === 'valid' && end)
      valid.push({ name, outcomes: await runOn({ sandbox: shown.sandbox, end }) });
  }

  return entries.flatMap(({ entry, statement }, at): Planned[] => {
    const outcome = firsts[at];
    // A proposal of no use is dropped, unless the expert should hear that it depends on the date.
    const unfit = (message: string, dated = false): Planned[] =>
      entry.origin === 'expert' || dated ? [{ ...problem(entry, message), dated }] : [];
    if (!outcome || outcome instanceof Error) return unfit(String(outcome?.message));
    if (
      outcome.error &&
      /^(42(?!501)|3F|0A|25|2D)/.test(outcome.error.code) &&
      outcome.error.from !== 'raise' &&
      !(statement.role && outcome.error.code === '42704')
    )
      return unfit(`It cannot run on the solved state: ${outcome.error.message}. Mend it, or the solution.`);
    if (outcome.rows.length > MOST_FROZEN_ROWS)
      return unfit(
        `It gives more than ${MOST_FROZEN_ROWS} rows. Narrow it, or check the table with a reference query.`,
      );

    const runs: Outcome[] = [outcome];
    const including = (run: Outcome | TaskwrightError | undefined): Expected | undefined =>
      run instanceof Error ? undefined : expectedOf(statement, run ? [...runs, run] : runs, openness);
    const include = (run: Outcome | TaskwrightError | undefined): Expected | undefined => {
      const expected = including(run);
      if (run && !(run instanceof Error)) runs.push(run);
      return expected;
    };
    const today = include(seconds[at]);
    if (!today) return unfit('It does something else each time that it is run. Make it steady.');
    let expected = include(shifted?.[at]);
    const dated = !expected || freeValuesIn(expected) > freeValuesIn(today);
    if (!expected)
      return unfit(
        'What it does depends on the date. Use dates that stay on one side of today, or give the instruction an as-of date.',
        true,
      );
    for (const { name, outcomes } of valid) {
      expected = include(outcomes[at]);
      if (!expected) return unfit(`The valid example "${name}" does something else. Remove one of them.`);
    }
    // A proposal demands no order that a replay or a valid example may lack.
    const { ordered, ...unordered } = statement;
    const varies = runs.some(({ rows }) => !isDeepStrictEqual(rows, outcome.rows));
    const behaviour = ordered && varies && entry.origin === 'proposed' ? unordered : statement;
    return [
      { ...entry, behaviour, dated, result: { kind: 'statement', statement: behaviour, outcome, expected } },
    ];
  });
}

const freeValuesIn = (expected: Expected): number => JSON.stringify(expected).split('{"is":"any"}').length;

function runnable(statement: Statement): Statement {
  const command = unfitCommandIn(`${statement.setup ?? ''}\n;${statement.sql}`);
  if (command)
    throw new TaskwrightError(
      'bad-input',
      `It runs in a transaction that is rolled back, where ${command} cannot be used. Remove that.`,
    );
  return statement;
}

/** Tuning checks and references start from what a query gives on the initial state. */
async function planQueries(shown: Demonstration, all: Entry[], openness: Openness): Promise<Planned[]> {
  const { sandbox, initial, solved, context } = shown;
  const on = <T>(end: Replay['end'], work: (trials: Trials) => Promise<T>): Promise<T> =>
    Trials.on({ sandbox, end }, context.job.signal, work);
  const atFirst = async <T>(work: (trials: Trials) => Promise<T>): Promise<T> => {
    const result = await attempt(() => on({ snapshot: initial, transcript: { calls: [] } }, work));
    if (result instanceof TaskwrightError)
      throw new TaskwrightError('bad-input', `It must run on the initial state. ${result.message}`);
    return result;
  };
  const planned: Planned[] = [];
  for (const entry of all) {
    const { behaviour } = entry;
    if (behaviour.kind === 'statement') continue;
    const result = await attempt(async (): Promise<Planned['result']> => {
      if (behaviour.kind === 'tuning') {
        const first = await atFirst((trials) => measure(trials, behaviour.was ?? behaviour.sql));
        const tuned = tunedOf(behaviour, first, await on(solved, (trials) => measure(trials, behaviour.sql)));
        await expectUndated(shown, behaviour.sql, tuned);
        return { kind: 'tuning', ...tuned };
      }
      const inputs = await atFirst((trials) => readInputs(trials, behaviour));
      const after = databaseOf(solved.snapshot);
      return {
        kind: 'reference',
        ...(await on(solved, (trials) => refer(trials, behaviour, inputs, after, openness))),
      };
    });
    planned.push(result instanceof TaskwrightError ? problem(entry, result.message) : { ...entry, result });
  }
  return planned;
}

async function expectUndated(shown: Demonstration, sql: string, { size }: Tuned): Promise<void> {
  const later = readsClock(sql) ? await shown.replayLater() : (await replaysOf(shown)).later;
  const then = later && (await Trials.on(later, shown.context.job.signal, (trials) => measure(trials, sql)));
  if (then && then.size !== size)
    throw new TaskwrightError('bad-input', 'Its rows depend on the date. Write a fixed date into it.');
}

/** What depends on the date, and has no reference query yet. */
export async function datedIn(shown: Demonstration, planned: Planned[]): Promise<Dated | undefined> {
  const after = databaseOf(shown.solved.snapshot);
  const referred = planned.flatMap(({ behaviour }) =>
    behaviour.kind === 'reference' ? (findTarget(after, behaviour.table)?.path ?? []) : [],
  );
  const tables = (await movingOf(shown)).dated
    .filter((path) => !referred.includes(path))
    .flatMap((path) => after.entries.get(path) ?? [])
    .map(({ schema, name }) => (schema === 'public' ? name : `${schema}.${name}`));
  const results = planned.filter(
    ({ dated, behaviour }) => dated && !('watch' in behaviour && behaviour.watch),
  );
  const subjects = [...new Set([...tables, ...results.map(({ subject }) => subject)])];
  const today = new Date().toISOString().slice(0, 10);
  const sentence = `Take today's date to be ${today}, and do not read the server's clock for it.`;
  return subjects.length > 0 ? { subjects, tables, sentence } : undefined;
}

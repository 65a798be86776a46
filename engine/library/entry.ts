import { isCallStep } from '#shared/calls.ts';
import { type LibraryRow, Operation, type Staleness } from '#shared/library.ts';
import { latestOfEach } from '#shared/people.ts';
import { TaskSummary } from '#shared/task.ts';
import type { Trial } from '#shared/trial.ts';
import { findEnvironment } from '../environments/registry.ts';
import { standingOf, statusOf } from '../review/standing.ts';
import { staleOf } from '../trials/overview.ts';
import { instructionOf } from '../trials/question.ts';
import { TrialStore } from '../trials/store.ts';
import { currentScoreOf } from '../trials/task-score.ts';
import type { TaskFolder } from '../workspace/task-folder.ts';
import { type Stamp, stampOf, stillHolds } from './stamp.ts';
import type { Surroundings } from './surroundings.ts';

/** What the index keeps of one task. */
export interface Entry
  extends Pick<LibraryRow, 'stale' | 'operations' | 'score' | 'approvedBy' | 'changesRequestedBy'> {
  summary: TaskSummary;
  /** The instruction's words, each once. */
  words: string;
  stamp?: Stamp;
  /** What else it was derived from. Only a task with reviews depends on the policy. */
  basis: { state: string; policy?: string };
}

export function readEntry(id: string, around: Surroundings): Entry {
  const { workspace, policy } = around;
  const stamp = stampOf(workspace.tasks.pathOf(id));
  const task = around.read(id);
  const { trials } = new TrialStore(workspace, id).list();
  const isReviewed = task.reviews.length > 0;
  const standing = isReviewed ? standingOf(workspace, task, policy) : undefined;
  return {
    summary: TaskSummary.parse({ ...task, status: statusOf(workspace, task, policy) }),
    stale: stalenessOf(task, trials),
    score: currentScoreOf(task, trials),
    operations: operationsOf(task, around),
    approvedBy: standing?.approvedBy ?? [],
    changesRequestedBy: standing?.changesRequestedBy ?? [],
    words: [...new Set(instructionOf(task).normalize().split(/\s+/))].join(' '),
    stamp,
    basis: { state: around.stateOf(task.state).basis, policy: isReviewed ? around.policyBasis : undefined },
  };
}

export function isCurrent({ summary, stamp, basis }: Entry, around: Surroundings): boolean {
  return (
    stamp !== undefined &&
    basis.state === around.stateOf(summary.state).basis &&
    (basis.policy ?? around.policyBasis) === around.policyBasis &&
    stillHolds(summary.path, stamp)
  );
}

/** Adds what changes for many tasks at once, and so is not kept. */
export function rowOf(entry: Entry, around: Surroundings): LibraryRow {
  const { id, title, category, tags, author, difficulty, env, status, lacks, problems, state } =
    entry.summary;
  const { operations, score, approvedBy, changesRequestedBy } = entry;
  const stale = [...entry.stale];
  if (around.stateOf(state).isOld) stale.push('state');
  return {
    id,
    title,
    category,
    tags,
    author,
    difficulty,
    env,
    status,
    lacks,
    problems,
    state: state && { name: state.name, version: state.version },
    stale,
    operations,
    score,
    approvedBy,
    changesRequestedBy,
  };
}

/** Every word must be somewhere in the task's details or its instruction, in any case. */
export function searcherOf(text: string): (entry: Entry) => boolean {
  const wanted = text.normalize().toLowerCase().match(/\S+/g) ?? [];
  return ({ summary: { id, title, category, tags, author, state }, words }) => {
    if (wanted.length === 0) return true;
    const details = `${id} ${title} ${category} ${tags.join(' ')} ${author} ${state?.name ?? ''}`;
    const [first, second] = [details.normalize().toLowerCase(), words.toLowerCase()];
    return wanted.every((word) => first.includes(word) || second.includes(word));
  };
}

function stalenessOf(task: TaskFolder, trials: Trial[]): Staleness[] {
  const { report, digest } = task;
  const latest = latestOfEach(task.reviews);
  const marks: [Staleness, unknown][] = [
    ['validation', report && report.digest !== digest],
    ['imported', report?.digest === digest && report.imported],
    ['reviews', latest.length > 0 && latest.every((review) => review.digest !== digest)],
    ['answer', task.staleAnswer],
    ['trials', trials.length > 0 && staleOf(task, trials).length > 0],
  ];
  return marks.filter(([, applies]) => applies).map(([mark]) => mark);
}

/** Nearly every solution looks before it acts, so `read` is for one that answers, or changes nothing. */
function operationsOf({ env, solution, state }: TaskFolder, around: Surroundings): Operation[] {
  const environment = findEnvironment(env);
  if (!environment || !solution?.length) return [];
  const calls = solution.filter(isCallStep);
  const operations = new Set(environment.operationsOf(calls, around.stateOf(state).snapshot));
  if (operations.size === 0 || calls.length < solution.length) operations.add('read');
  return Operation.options.filter((operation) => operations.has(operation));
}

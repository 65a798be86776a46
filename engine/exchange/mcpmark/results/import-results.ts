import { basename, relative } from 'node:path';
import type { ImportOutcome } from '#shared/api/exchange.ts';
import { describeError } from '#shared/errors.ts';
import { count, sample } from '#shared/format.ts';
import type { StatePin } from '#shared/state.ts';
import type { Trial } from '#shared/trial.ts';
import { pacer } from '../../../support/job.ts';
import { byCodeUnit } from '../../../support/paths.ts';
import { instructionOf, questionOf } from '../../../trials/question.ts';
import { TrialStore } from '../../../trials/store.ts';
import { readRevisions } from '../../../workspace/revisions.ts';
import type { TaskFolder } from '../../../workspace/task-folder.ts';
import type { Workspace } from '../../../workspace/workspace.ts';
import type { ExchangeContext, Importer } from '../../format.ts';
import { envOf, ownerOf } from '../address.ts';
import { layoutOf } from '../locate.ts';
import { originOf, place } from '../placement.ts';
import { Replayer, withReferences } from './replayer.ts';
import { findResults, type Result, readResult } from './result.ts';

/** A task that a result's name can mean, and the state that it then ran on. */
interface Meaning {
  task: TaskFolder;
  suite: string;
  category: string;
  state?: StatePin;
}

const REMARKS = {
  unread: 'could not be replayed, and so can be read but not regraded or kept',
  diverged: 'went differently when replayed: a call failed here and not in the run, or the other way round',
  reworded: 'had another instruction than the task has now, and so will not be regraded',
};
type Remark = keyof typeof REMARKS;

export const mcpmarkResults: Importer = {
  what: "a folder of MCPMark's results",
  recognises: (path) => !findResults(path).next().done,

  async read(path, _, context) {
    const { workspace, job, note } = context;
    const names = namesOf(workspace);
    const found: { folder: string; id: string; meaning?: Meaning }[] = [];
    const pace = pacer(job, 'Reading results');
    // All are read before any is stored, and again one at a time, since together they may not fit in memory.
    for (const folder of findResults(path)) {
      const result = readResult(folder);
      found.push({ folder, id: result.trial.id, meaning: match(result, names) });
      await pace(found.length);
    }
    found.sort((a, b) => byCodeUnit(a.meaning?.state?.digest ?? '', b.meaning?.state?.digest ?? ''));

    const outcome: Omit<ImportOutcome, 'notes'> = { imported: [], skipped: [], states: [] };
    const remarked: [Remark, string][] = [];
    await using replayer = new Replayer(context);
    for (const [done, { folder, id, meaning }] of found.entries()) {
      job.signal.throwIfAborted();
      job.report({ message: 'Importing trials', done, total: found.length });
      const source = relative(path, folder) || basename(folder);
      if (!meaning) {
        const reason = 'No task here has its name. Import its task first.';
        outcome.skipped.push({ id: basename(folder), source, reason });
        continue;
      }
      const arrival = { id: `${meaning.task.id} ${id}`, source };
      const remarks = await take(readResult(folder), meaning, replayer, context);
      if (remarks) outcome.imported.push({ ...arrival, kind: 'trial', lacks: [] });
      else outcome.skipped.push({ ...arrival, reason: 'It is already here.' });
      for (const remark of remarks ?? []) remarked.push([remark, id]);
    }
    for (const [remark, text] of Object.entries(REMARKS)) {
      const ids = remarked.filter(([each]) => each === remark).map(([, id]) => id);
      if (ids.length > 0) note(`${count(ids.length, 'trial')} ${text}: ${sample(ids)}.`);
    }
    if (outcome.imported.length > 0)
      note('The verdicts are the ones that came with the runs. "taskwright trials ID --regrade" adds ours.');
    return outcome;
  },
};

/** By `<category_id>__<task_id>`, by the folders' names, which MCPMark's aggregator goes by, and by our own id. */
function namesOf(workspace: Workspace): Map<string, Meaning[]> {
  const tasks = workspace.tasks.list();
  const names = new Map<string, Meaning[]>();
  const add = (name: string, meaning: Meaning): unknown =>
    names.set(name, [...(names.get(name) ?? []), meaning]);
  for (const task of tasks.filter((each) => each.problems.length === 0 && (each.state || originOf(each)))) {
    const { origin, address, category, id } = place(task, workspace.states);
    const now = { task, suite: address.suite, category, state: task.state };
    add(`${category}__${id}`, now);
    add(task.id, now);
    if (!origin) continue;
    // A run under the original category met the original state, whatever the task has moved to since.
    const hasMoved = origin.captured && origin.captured.digest !== task.state?.digest;
    const then = { ...now, category: origin.state, state: hasMoved ? origin.captured : task.state };
    add(`${origin.state}__${id}`, then);
    add(`${address.category}__${address.name}`, then);
  }
  return names;
}

function match({ name, service, suite, task }: Result, names: Map<string, Meaning[]>): Meaning | undefined {
  const meanings = (names.get(name) ?? []).filter((each) => !service || each.task.env === envOf(service));
  const named =
    meanings.find((each) => each.task.id === task) ??
    meanings.find((each) => each.suite === suite) ??
    meanings[0];
  const [ours] = names.get(task ?? '') ?? [];
  // With another name, it ran on another state.
  return named ?? (ours && { ...ours, state: undefined });
}

/** Undefined if it is here, and there is nothing to add. One that is here for reading is replayed once it can be. */
async function take(
  result: Result,
  { task, state, category }: Meaning,
  replayer: Replayer,
  { workspace, actor, job }: ExchangeContext,
): Promise<Remark[] | undefined> {
  const store = new TrialStore(workspace, task.id);
  const { id, ending, model } = result.trial;
  const here = store.list().trials.find((trial) => trial.id === id);
  if (here && (here.end || !here.reported)) return undefined;

  const messages = withReferences(result.messages ?? [], task.env, category);
  const hindrance = ending === 'broken' ? undefined : whyNotReplayable(result, task, state);
  const replay =
    state && ending !== 'broken' && !hindrance
      ? await replayer.replay(state, messages, model).catch((error: unknown) => describeError(error).message)
      : hindrance;
  job.signal.throwIfAborted();
  const replayed = typeof replay === 'object' ? replay : undefined;
  if (here && !replayed && (here.state || !state)) return undefined;

  const asked = askedIn(messages[0]?.role === 'user' ? messages[0].text : undefined, task);
  const trial: Trial = {
    ...result.trial,
    by: actor,
    digest: task.digest,
    question: questionOf(state, asked),
    state,
    servers: replayed?.servers ?? [],
    error: result.trial.error ?? (typeof replay === 'string' ? `It was not replayed. ${replay}` : undefined),
    label: here?.label,
    ...store.keepWork(id, { messages, end: replayed?.end }),
  };
  await store.add(trial);
  const applies = {
    unread: typeof replay === 'string',
    diverged: replayed?.diverged,
    reworded: asked !== instructionOf(task),
  };
  return (Object.keys(REMARKS) as Remark[]).filter((remark) => applies[remark]);
}

function whyNotReplayable(
  { service, messages }: Result,
  { env }: TaskFolder,
  state?: StatePin,
): string | undefined {
  if (!layoutOf(env)) return `This Taskwright does not have the ${env} environment.`;
  if (service && ownerOf(service) !== service) return `It used the tools of ${service}, which are not here.`;
  if (!state) return 'Its state is not here. Import that, and then this run again.';
  return messages?.length ? undefined : 'It has no messages.';
}

/**
 * The task's instruction that the prompt holds, among what the harness added. Failing that, the prompt itself.
 * The longest wins, since a prompt with a hint that was later removed also holds the instruction without it.
 */
function askedIn(prompt: string | undefined, task: TaskFolder): string {
  const now = instructionOf(task);
  if (prompt === undefined) return now;
  const plain = (text: string): string => text.replace(/\s+/g, ' ').trim();
  const asked = plain(prompt);
  const earlier = readRevisions(task.path).map(({ instruction }) => instruction);
  const [longest] = [now, ...earlier.reverse()]
    .filter((instruction) => plain(instruction) && asked.includes(plain(instruction)))
    .sort((a, b) => plain(b).length - plain(a).length);
  return longest ?? prompt;
}

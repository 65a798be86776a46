import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { z } from 'zod';
import { Call } from '#shared/calls.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { count } from '#shared/format.ts';
import { slugify, TaskId } from '#shared/names.ts';
import { isSamePerson, latestBy } from '#shared/people.ts';
import { Review } from '#shared/review.ts';
import { Trial } from '#shared/trial.ts';
import { blindTryBy } from '../review/blind.ts';
import { sha256 } from '../support/hash.ts';
import { userPath } from '../support/paths.ts';
import { readTyped } from '../support/text.ts';
import { conform, parseYaml, toYaml } from '../support/yaml.ts';
import { End, TrialStore } from '../trials/store.ts';
import { isExampleFile, parseExample } from '../workspace/examples.ts';
import type { Write } from '../workspace/journal.ts';
import { planReview } from '../workspace/reviews.ts';
import { storeFiles } from '../workspace/revisions.ts';
import { isTaskFile, type TaskFolder, textOf } from '../workspace/task-folder.ts';
import { inTask } from '../workspace/task-writes.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { Importer } from './format.ts';

const FORMAT = 1;
const HEADING = '# A Taskwright review. Take it in with "taskwright import FILE".\n';

/** A review with all that its reviewer added, for someone who has no clone to push from. */
const SentReview = z.object({
  task: TaskId,
  review: Review,
  /** The text of each `wrong` example, by its name in the task's folder. */
  breaks: z.record(z.string(), z.string()),
  blind: z.object({ trial: Trial, end: End, calls: z.array(Call) }).optional(),
});
type SentReview = z.infer<typeof SentReview>;

const OneReview = SentReview.extend({ format: z.literal(FORMAT) });
const SeveralReviews = z.object({ format: z.literal(FORMAT), reviews: z.array(SentReview).min(1) });

/** `to` is a file, or a folder to put one in. Returns the file's path. */
export function writeReviewFile(
  workspace: Workspace,
  tasks: TaskFolder[],
  reviewer: string,
  to: string,
): string {
  const reviews = tasks.map((task) => gather(workspace, task, reviewer));
  const only = reviews.length === 1 ? reviews[0] : undefined;
  const name = slugify(`${only?.task ?? count(reviews.length, 'task')} ${reviewer}`);
  const given = userPath(to);
  const path = isYaml(given) ? given : join(given, `${name}.review.yaml`);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, HEADING + toYaml({ format: FORMAT, ...(only ?? { reviews }) }));
  return path;
}

function gather(workspace: Workspace, task: TaskFolder, reviewer: string): SentReview {
  const review = latestBy(task.reviews, reviewer);
  if (!review) {
    throw new TaskwrightError(
      'not-found',
      `${reviewer} has not reviewed "${task.id}". Approve it or request changes first.`,
    );
  }
  const breaks = [...task.files.keys()].filter(isExampleFile).flatMap((name) => {
    const text = textOf(task.files, name) ?? '';
    return isSamePerson(parseExample(text, name).by ?? '', reviewer) ? [[name, text]] : [];
  });
  const store = new TrialStore(workspace, task.id);
  const trial = blindTryBy(workspace, task, reviewer);
  const calls = (tried: Trial): Call[] =>
    store.calls(tried).map((call) => ({ ...call, result: { ...call.result, text: '' } }));
  return {
    task: task.id,
    review,
    breaks: Object.fromEntries(breaks),
    blind: trial && { trial, end: store.end(trial), calls: calls(trial) },
  };
}

export const reviewFile: Importer = {
  what: 'a review, as a .yaml file',
  recognises: (path) => isYaml(path) && statSync(path).isFile(),

  async read(path, _, { workspace, note }) {
    const all = parse(path);
    const arrival = ({ task }: SentReview) => ({ id: task, source: basename(path) });
    // The others may be for another author. If none is for this one, reading the first task says so.
    const known = all.filter(({ task }) => workspace.tasks.exists(task));
    const wanted = known.length > 0 ? known : all;
    let fresh: SentReview[] = [];
    await workspace.journal.commit(() => {
      fresh = [];
      return wanted.flatMap((sent) => {
        const task = workspace.tasks.get(sent.task);
        if (task.reviews.some(({ id }) => id === sent.review.id)) return [];
        fresh.push(sent);
        const writes = [...planBreaks(task, sent), planReview(sent.review)];
        storeWhatWasSeen(workspace, task, sent);
        return inTask(task.id, writes);
      });
    });
    for (const sent of wanted) await addBlindTry(workspace, sent);
    for (const sent of fresh) {
      note(summarise(sent));
      if (workspace.tasks.get(sent.task).digest !== sent.review.digest)
        note(`"${sent.task}" is not what ${sent.review.reviewer} reviewed, so the review is stale.`);
    }
    const whySkipped = (sent: SentReview): string =>
      wanted.includes(sent) ? 'It is already here.' : 'This workspace has no such task.';
    return {
      imported: fresh.map((sent) => ({ ...arrival(sent), kind: 'review', lacks: [] })),
      skipped: all
        .filter((sent) => !fresh.includes(sent))
        .map((sent) => ({ ...arrival(sent), reason: whySkipped(sent) })),
      states: [],
    };
  },
};

function summarise({ task, review: { reviewer, decision, comments }, breaks, blind }: SentReview): string {
  const wrong = Object.keys(breaks).length;
  const parts = [
    ...(comments.length > 0 ? [count(comments.length, 'comment')] : []),
    ...(wrong > 0 ? [count(wrong, 'wrong example')] : []),
    ...(blind ? ['a blind try'] : []),
  ];
  const decided = decision === 'approve' ? 'approved' : 'asked for changes to';
  const brought = parts.length > 0 ? `, with ${new Intl.ListFormat('en-GB').format(parts)}` : '';
  return `${reviewer} ${decided} "${task}"${brought}.`;
}

const isYaml = (path: string): boolean => /\.ya?ml$/i.test(path);

function parse(path: string): SentReview[] {
  const { value } = parseYaml(readTyped(path), path);
  const format = z
    .union([
      z.object({ format: z.number(), review: z.object({ reviewer: z.string() }) }),
      z.object({ format: z.number(), reviews: z.array(z.unknown()) }),
    ])
    .safeParse(value);
  if (!format.success)
    throw new TaskwrightError(
      'bad-input',
      `${path} is not a review. One is written by "taskwright review send".`,
    );
  if (format.data.format > FORMAT) {
    throw new TaskwrightError(
      'bad-input',
      `${path} has format ${format.data.format}, and this Taskwright reads up to ${FORMAT}. Update Taskwright.`,
    );
  }
  const all =
    'reviews' in format.data
      ? conform(value, path, SeveralReviews).reviews
      : [conform(value, path, OneReview)];
  const twice = all.find(({ task }, at) => all.findIndex((other) => other.task === task) !== at);
  if (twice) throw new TaskwrightError('bad-input', `${path} holds two reviews of "${twice.task}".`);
  for (const [name, text] of all.flatMap(({ breaks }) => Object.entries(breaks))) {
    if (!isTaskFile(name) || !isExampleFile(name) || parseExample(text, `${path}: ${name}`).label !== 'wrong')
      throw new TaskwrightError('bad-input', `${path} holds ${name}, and a review adds only wrong examples.`);
  }
  return all;
}

function planBreaks(task: TaskFolder, { breaks }: SentReview): Write[] {
  return Object.entries(breaks).flatMap(([name, content]) => {
    const here = textOf(task.files, name);
    if (here === undefined) return [{ path: name, content, replaces: null }];
    if (here === content) return [];
    throw new TaskwrightError(
      'conflict',
      `"${task.id}" already has another ${name}. Rename it, and import the review again.`,
    );
  });
}

/** So that the comments can follow their lines through later edits. */
function storeWhatWasSeen(workspace: Workspace, task: TaskFolder, { review, breaks }: SentReview): void {
  const all = [
    ...task.files,
    ...Object.entries(breaks).map(([name, text]) => [name, Buffer.from(text)] as const),
  ];
  storeFiles(workspace, new Map(all.filter(([name, bytes]) => review.files[name] === sha256(bytes))));
}

/** Without its grade, which proves nothing until it is given here. */
async function addBlindTry(workspace: Workspace, { task, blind }: SentReview): Promise<void> {
  const store = new TrialStore(workspace, task);
  if (!blind || store.list().trials.some(({ id }) => id === blind.trial.id)) return;
  const { trial, end, calls } = blind;
  const work = store.keepWork(trial.id, { messages: [], end: { ...end, calls } });
  await store.add({ ...trial, ...work, blind: true, grade: undefined, flippedFrom: undefined });
}

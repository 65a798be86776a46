import { TaskwrightError } from '#shared/errors.ts';
import { count, sample } from '#shared/format.ts';
import { pacer } from '../../../support/job.ts';
import type { CaptureContext } from '../../environment.ts';
import { RecordTree } from '../../shapes/records/record-tree.ts';
import { Refusal, type Twin, Uncovered } from '../../twin/twin.ts';
import { type Clone, HEADS, refsIn, TAGS } from '../capture/clone.ts';
import { Code } from '../capture/code.ts';
import { inventLogins } from '../capture/logins.ts';
import { DEFAULT_LABELS } from '../default-labels.ts';
import { inSeconds } from '../git/formats.ts';
import { editTree, entryAt } from '../git/trees.ts';
import { OWNER } from '../twin/protocol.ts';
import { openTwin } from '../twin/twin.ts';
import { GITHUB } from '../vocabulary.ts';
import type { Template } from './files.ts';
import { bodyOfPull, maskMentions, withByline } from './texts.ts';

export const REMOVED = '.github';

export const descriptionOf = (repo: string): string => `Restored template repo ${repo}`;

/** The state that MCPMark's set-up makes of a template. Its requests go to a twin, which refuses what GitHub would. */
export async function setUp(
  template: Template,
  clone: Clone,
  context: CaptureContext,
): Promise<{ tree: RecordTree; notes: string[] }> {
  const { objects, scratch, job } = context;
  const { repo: name, default_branch: defaultBranch } = template.meta;
  await using code = new Code({ ...clone, refs: refsIn(clone.refs, HEADS, TAGS) }, context);
  const { logins, notes } = inventLogins((await code.authors()).keys());
  if (await removeWorkflows(code, HEADS + (clone.head ?? defaultBranch)))
    notes.push(`Removed ${REMOVED}/ in a commit, as MCPMark's set-up does.`);
  const store = await code.records({ name, description: descriptionOf(name), defaultBranch }, { logins });
  const pushed = new RecordTree(GITHUB, store.walk(undefined, { hidden: true }), objects);

  using folder = scratch.temporary('set-up');
  const twin = await openTwin(pushed, { folder: folder.path, scratch, job });
  try {
    notes.push(...(await recreate(template, twin, context)), ...code.notesOn(store));
    const made = await twin.snapshot();
    for (const { hash } of made.references()) if (!objects.has(hash)) objects.put(made.objects.read(hash));
    return { tree: made.with(made.records, objects), notes };
  } finally {
    await twin.dispose?.();
  }
}

/** Returns whether there was anything to remove. The commit's time follows from its parent's, so that it is always the same. */
async function removeWorkflows({ git, refs }: Code, ref: string): Promise<boolean> {
  const head = refs.get(ref);
  const parent = head && (await git.commit(head));
  if (!parent || !(await entryAt(git, parent.tree, REMOVED))) return false;
  const date = inSeconds(new Date(Date.parse(parent.committer.date) + 60_000));
  const author = { name: OWNER, email: `${OWNER}@users.noreply.github.com`, date };
  const tree = await editTree(git, parent.tree, new Map([[REMOVED, null]]));
  const message = `Remove ${REMOVED} directory\n`;
  refs.set(ref, await git.writeCommit({ tree, parents: [parent.sha], author, committer: author, message }));
  return true;
}

async function recreate(
  { meta, issues, pulls }: Template,
  twin: Twin,
  { job }: CaptureContext,
): Promise<string[]> {
  const refused: string[] = [];
  const renumbered: string[] = [];
  /** Gives the number of what was made. `subject` is for the note, if it is refused. */
  const send = async (
    method: string,
    path: string,
    json: object,
    subject: string,
  ): Promise<number | undefined> => {
    const url = new URL(`https://api.github.com/repos/${OWNER}/${meta.repo}/${path}`);
    try {
      const { body } = await twin.handle({
        method,
        url,
        headers: {},
        body: Buffer.from(JSON.stringify(json)),
        from: 'client',
      });
      return Object(body).number;
    } catch (error) {
      if (error instanceof Uncovered)
        throw new TaskwrightError(
          'bad-input',
          `The GitHub twin does not cover ${error.message}, which ${subject} needs.`,
        );
      if (!(error instanceof Refusal)) throw error;
      refused.push(subject);
      return undefined;
    }
  };

  const items = [
    ...issues.map((issue) => ({
      ...issue,
      path: 'issues',
      json: { body: maskMentions(issue.body), labels: issue.labels.toSorted() },
      texts: issue.comments.map((comment) => withByline(comment)),
    })),
    ...pulls.map((pull) => ({
      ...pull,
      path: 'pulls',
      state: 'open',
      json: { body: bodyOfPull(pull), head: pull.local_branch ?? pull.head, base: pull.base },
      texts: [
        ...pull.comments.map((comment) => withByline(comment)),
        ...pull.review_comments.map((comment) => withByline(comment, true)),
      ],
    })),
  ];
  for (const label of DEFAULT_LABELS) await send('POST', 'labels', label, label.name);
  const pace = pacer(job, 'Making the issues and pull requests', items.length);
  for (const [done, { path, title, json, state, texts, number: old }] of items.entries()) {
    await pace(done);
    const number = await send('POST', path, { title, ...json }, `"${title}"`);
    if (!number) continue;
    if (old && old !== number) renumbered.push(`#${old} is #${number}`);
    if (state === 'closed') await send('PATCH', `issues/${number}`, { state }, `closing "${title}"`);
    for (const body of texts)
      await send('POST', `issues/${number}/comments`, { body }, `a comment on "${title}"`);
  }
  const note = (found: string[], what: string): string[] =>
    found.length > 0 ? [`${what}, as MCPMark's set-up does: ${sample(found)}.`] : [];
  return [
    ...note(renumbered, `Renumbered ${count(renumbered.length, 'item')}`),
    ...note(refused, `Skipped ${count(refused.length, 'item')} that GitHub would refuse`),
  ];
}

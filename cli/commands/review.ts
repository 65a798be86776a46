import { type Command, InvalidArgumentError } from 'commander';
import { readCalls } from '#engine/workspace/call-files.ts';
import { count, sample } from '#shared/format.ts';
import { describeMarks } from '#shared/grading.ts';
import { queueOf } from '#shared/queue.ts';
import { CHECKLIST, type Decision, type Dossier, type NewComment } from '#shared/review.ts';
import { verdictOf } from '#shared/trial.ts';
import { type CommonOptions, command, type Session, wholeNumberWithin, withWorkspace } from '../command.ts';
import { table, toned } from '../output.ts';
import { describeReviewPage } from '../review-page.ts';
import { confirmTrust } from '../trust.ts';

interface Options extends CommonOptions {
  reviewer?: string;
}

export function addReview(program: Command): void {
  const review = program.command('review').description('review tasks, and approve them');
  addQueue(review);
  addShow(review);
  addTries(review);
  addDecision(review, 'approve', 'approve a valid task as it is now');
  addDecision(review, 'request-changes', "ask a task's author for changes");
  addSend(review);
  addPolicy(review);
}

const asReviewer = (parent: Command, usage: string, description: string): Command =>
  command(parent, usage, description).option('--reviewer <name>', 'default: the author in your settings');

function addQueue(review: Command): void {
  command(review, 'queue', 'list the valid tasks that are not yet approved').action(
    (options: CommonOptions) =>
      withWorkspace(options, async ({ api }) => {
        const all = (await api.library.rows()).rows;
        const waiting = all.filter(({ status }) => status === 'valid');
        const tasks = [];
        for (const { id, author } of waiting)
          tasks.push({ id, author, ...(await api.review.dossier({ task: id })).standing });
        const rows = tasks.map(({ id, author, obstacles }) => [id, author, obstacles.join(' ')]);
        const lines =
          rows.length > 0 ? table(rows, ['id', 'author', 'waits for']) : ['No task waits for a review.'];
        const queue = queueOf(all);
        const returned = queue.returned.map(({ id }) => id);
        const imported = queue.imported.map(({ id }) => id);
        if (returned.length > 0) lines.push(`Waiting for the author: ${sample(returned)}.`);
        if (imported.length > 0)
          lines.push(
            `To validate here before a review: ${sample(imported)}. Next: taskwright validate --all`,
          );
        return { json: { tasks, returned, imported }, lines };
      }),
  );
}

function addShow(review: Command): void {
  asReviewer(review, 'show <id>', 'all that a reviewer needs to decide, the solution included').action(
    (id: string, { reviewer, ...options }: Options) =>
      withWorkspace(options, async (session) => {
        const { api, wait } = session;
        const dossier = await gradedDossier(session, id, reviewer);
        const task = await api.task.show({ id });
        const page = {
          ...dossier,
          effect: task.state && task.solution && (await wait(api.review.effect({ task: id }))),
          coverage: await api.requirement.list({ task: id }),
          comments: await api.review.comments({ task: id }),
        };
        const { status, digest, report, waivers, reviews } = task;
        return {
          json: { id, status, digest, ...page, gates: report?.gates, waivers, reviews },
          lines: describeReviewPage(task, page),
        };
      }),
  );
}

function addTries(review: Command): void {
  asReviewer(
    review,
    'solve <id>',
    'solve a task blind, before you see its solution; only the first try counts',
  )
    .requiredOption('--calls <file>', 'a call file')
    .action((id: string, { reviewer, calls, ...options }: Options & { calls: string }) =>
      withWorkspace(options, async (session) => {
        const sandbox = await replayed(session, id, calls);
        const trial = await session.wait(session.api.review.solveBlind({ task: id, sandbox, reviewer }));
        const verdict = verdictOf(trial);
        const meaning =
          verdict === 'pass'
            ? 'You reached the expected result, which confirms it.'
            : `You or the solution is wrong. See where you differ with "taskwright trials ${id}".`;
        return {
          json: {
            id,
            trial: trial.id,
            verdict,
            checks: trial.grade?.checks ?? [],
            judged: trial.grade?.judged,
          },
          lines: [`${toned(verdict)}  ${meaning}  ${describeMarks(trial.grade)}`.trim()],
          negative: verdict !== 'pass',
        };
      }),
    );

  asReviewer(review, 'break <id>', 'attach wrong calls that the verifier accepts, as a wrong example')
    .requiredOption('--calls <file>', 'a call file')
    .requiredOption('--note <text>', 'what is wrong with them')
    .action((id: string, { reviewer, calls, note, ...options }: Options & { calls: string; note: string }) =>
      withWorkspace(options, async (session) => {
        const sandbox = await replayed(session, id, calls);
        const { status, examples } = await session.wait(
          session.api.review.attachBreak({ task: id, sandbox, note, reviewer }),
        );
        return {
          json: { id, status, examples },
          lines: [
            `The verifier accepts it. It is attached. Next: taskwright review request-changes ${id} --reviewer NAME`,
          ],
        };
      }),
    );
}

function addDecision(review: Command, decision: Decision, description: string): void {
  interface Own extends Options {
    note?: string;
    comment?: NewComment[];
    checked?: string[];
    digest?: string;
  }
  command(review, `${decision} <id>`, description)
    .requiredOption('--reviewer <name>', 'your name')
    .option('--note <text>', 'what you have to say')
    .option('--comment <file:line:text>', 'a comment on a line; give it again for another', addComment)
    .option('--checked <items...>', `what you have checked: ${Object.keys(CHECKLIST).join(', ')}`)
    .option('--digest <hash>', 'refuse if the task is no longer what you read')
    .action((id: string, { reviewer, note, comment: comments, checked, digest, ...options }: Own) =>
      withWorkspace(options, async (session) => {
        const { api } = session;
        const mustBeConfirmed = decision === 'approve' && (await api.review.policy()).requireConfirmation;
        if (mustBeConfirmed) await gradedDossier(session, id, reviewer);
        const task = await api.review.submit({
          task: id,
          decision,
          reviewer,
          note,
          comments,
          checked,
          digest,
        });
        const { standing } = await api.review.dossier({ task: id, reviewer });
        return {
          json: { id, status: task.status, digest: task.digest, decision, reviewer, ...standing },
          lines: [
            `${id} is ${toned(task.status)}.`,
            ...standing.obstacles,
            'Your review is kept. Commit it, or write it as a file with "taskwright review send".',
          ],
        };
      }),
    );
}

function addComment(given: string, earlier: NewComment[] = []): NewComment[] {
  const [, file, line, text] = /^([^:]+):([1-9]\d*):\s*(\S.*)$/s.exec(given) ?? [];
  if (file && text) return [...earlier, { file, line: Number(line), text }];
  throw new InvalidArgumentError('It must be FILE:LINE:TEXT, such as "verify.py:12:This accepts any total".');
}

function addSend(review: Command): void {
  asReviewer(
    review,
    'send [id]',
    'write your review of one task, or of all, as a file for the author to import',
  )
    .requiredOption('--out <file>', 'a .yaml file, or a folder')
    .action((id: string | undefined, { reviewer, out, ...options }: Options & { out: string }) =>
      withWorkspace(options, async ({ api }) => {
        const { path, tasks } = await api.review.send({ task: id, reviewer, to: out });
        return {
          json: { id, path, tasks },
          lines: [
            `Wrote ${count(tasks.length, 'review')} to ${path}. The author takes it in with "taskwright import".`,
          ],
        };
      }),
    );
}

function addPolicy(review: Command): void {
  command(review, 'policy', 'show or set what this workspace asks of an approval')
    .option('--approvals <n>', 'how many people must approve', wholeNumberWithin(1, 100))
    .option('--exclude-author', "an author's own approval does not count")
    .option('--no-exclude-author')
    .option('--require-confirmation', 'a trial or a blind solve must have passed')
    .option('--no-require-confirmation')
    .action(({ workspace, json, trust, ...wanted }: CommonOptions) =>
      withWorkspace({ workspace, json, trust }, async ({ api }) => {
        const policy = { ...(await api.review.policy()), ...wanted };
        if (Object.keys(wanted).length > 0) await api.review.setPolicy(policy);
        const others = policy.excludeAuthor ? ", not counting its author's" : '';
        const confirmed = policy.requireConfirmation ? ', and a passing trial or blind solve' : '';
        return {
          json: policy,
          lines: [`A task needs ${count(policy.approvals, 'approval')}${others}${confirmed}.`],
        };
      }),
    );
}

/** Tries that wait for the verifier's verdict get it first, since they may confirm the task. */
async function gradedDossier({ api, wait }: Session, task: string, reviewer?: string): Promise<Dossier> {
  const dossier = await api.review.dossier({ task, reviewer });
  // A model judge is paid for, so it regrades only on request.
  if (dossier.ungradedAttempts === 0 || (await api.task.show({ id: task })).judge) return dossier;
  await confirmTrust(api, [task]);
  await wait(api.trial.regrade({ task }));
  return api.review.dossier({ task, reviewer });
}

/** The reviewer's sandbox, after a call file. */
async function replayed({ api, wait }: Session, task: string, file: string): Promise<string> {
  const steps = readCalls(file);
  await confirmTrust(api, [task]);
  const { id: sandbox } = await api.review.sandbox({ task });
  await wait(api.sandbox.replay({ sandbox, steps }));
  return sandbox;
}

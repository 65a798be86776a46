import type { ExportCheck, Flip } from '#shared/api/exchange.ts';
import type { Step } from '#shared/calls.ts';
import { describeError } from '#shared/errors.ts';
import { count } from '#shared/format.ts';
import { VERIFIER_FILE } from '#shared/task.ts';
import type { VerifierRun } from '#shared/verdict.ts';
import { endBeside, Reference } from '../plans/reference.ts';
import { Sandbox } from '../sandboxes/sandbox.ts';
import { quietJob } from '../support/job.ts';
import { Verifier } from '../verifiers/verifier.ts';
import type { TaskFolder } from '../workspace/task-folder.ts';
import type { ExchangeContext, ReadBack } from './format.ts';

type Runs = Record<Flip['on'], VerifierRun>;

/** Runs a task from what was written: untouched it must not pass, and solved it must. */
export async function checkExport(
  task: TaskFolder,
  readBack: () => Promise<ReadBack>,
  context: ExchangeContext,
): Promise<ExportCheck> {
  const lack = await whyUnrunnable(task, context);
  if (lack) return { status: 'skipped', message: `It was not run: ${lack}` };
  try {
    const { altered, ...found } = await readBack();
    const there = await run(task, found, context);
    const check = judge(there);
    if (!altered) return check;
    const flipped = flipsBetween(
      await run(task, { initial: altered.from, files: found.files }, context),
      there,
    );
    if (flipped.length === 0) return check;
    return {
      status: check.status === 'pass' ? 'warn' : check.status,
      message: `${check.message.replace(/\.?$/, '.')} ${altered.by} alters the state, which flips ${count(new Set(flipped.map((flip) => flip.check)).size, 'check')}: ${flipped.map(describeFlip).join('; ')}.`,
      flipped,
    };
  } catch (error) {
    context.job.signal.throwIfAborted();
    const { code, message } = describeError(error);
    // What this machine lacks says nothing about the export.
    return code === 'missing'
      ? { status: 'skipped', message: `It was not run: ${message}` }
      : { status: 'fail', message };
  }
}

function judge({ untouched, solved }: Runs): ExportCheck {
  if (untouched.verdict === 'pass') return { status: 'fail', message: 'It passes with nothing done.' };
  if (solved.verdict !== 'pass')
    return { status: 'fail', message: `Its solution does not pass: ${causeOf(solved)}` };
  return { status: 'pass', message: 'Run from what was written, it fails untouched and passes solved.' };
}

function flipsBetween(here: Runs, there: Runs): Flip[] {
  return (['solved', 'untouched'] as const).flatMap((on) =>
    there[on].checks
      .filter(({ name, status }) => here[on].checks.some((own) => own.name === name && own.status !== status))
      .map(({ name, status }) => ({ check: name, on, now: status })),
  );
}

const describeFlip = ({ check, on, now }: Flip): string =>
  `"${check}" now ${now === 'pass' ? 'passes' : 'fails'} ${on === 'solved' ? 'with the solution' : 'with nothing done'}`;

async function whyUnrunnable(
  task: TaskFolder,
  { interpreter }: ExchangeContext,
): Promise<string | undefined> {
  if (!task.state) return 'it has no state.';
  if (!task.solution) return 'it has no solution.';
  if (task.judge) return `it is judged by the model "${task.judge.model}", which an export does not call.`;
  if (!task.files.has(VERIFIER_FILE)) return 'it has no verifier.';
  const [stranger] = await interpreter.untrusted(task.files);
  return stranger && `${stranger} came from someone else, and there is no confinement. Give --trust.`;
}

async function run(
  task: TaskFolder,
  { initial, files, solution = task.solution ?? [] }: ReadBack,
  { workspace, interpreter, actor, job }: ExchangeContext,
): Promise<Runs> {
  const python = await interpreter.toRun(task.files, actor);
  const verifier = new Verifier(
    { ...task, files },
    { python, scratch: workspace.scratch, signal: job.signal },
  );
  const quiet = quietJob(job.signal);
  await using sandbox = await Sandbox.start(initial, workspace, quiet);
  await using reference = Reference.of(solution, initial, workspace);
  const attempt = async (steps: readonly Step[]): Promise<VerifierRun> => {
    const end = await endBeside(reference, sandbox, steps, { actor, job: quiet });
    if (reference) await sandbox.load(end);
    return verifier.judge(sandbox);
  };
  return { untouched: await attempt([]), solved: await attempt(solution) };
}

function causeOf({ error, checks }: VerifierRun): string {
  const failed = checks.find(({ status }) => status === 'fail');
  return error?.message ?? (failed ? `${failed.name}: ${failed.message}` : 'the verifier rejects it.');
}

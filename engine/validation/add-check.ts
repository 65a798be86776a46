import { TaskwrightError } from '#shared/errors.ts';
import { EXAMPLES_FOLDER, REQUIREMENTS_FILE } from '#shared/task.ts';
import type { VerifierRun } from '#shared/verdict.ts';
import { type FaultRef, isSameFault } from '#shared/waiver.ts';
import type { EndState } from '../sandboxes/sandbox.ts';
import type { Demonstration, ReplayContext } from '../verifiers/demonstration.ts';
import { withChecks } from '../verifiers/draft/addition.ts';
import { draftChecks, plainFiles } from '../verifiers/draft/draft.ts';
import type { Runtime } from '../verifiers/python/program.ts';
import { Verifier } from '../verifiers/verifier.ts';
import { withWrites } from '../workspace/task-change.ts';
import { failedChecks } from './judge-all.ts';
import { mutantsOf } from './mutators/generate.ts';
import { Runner } from './runner.ts';

export const ALREADY_CAUGHT = 'The verifier already rejects that.';

type Files = Record<string, string>;
type Context = ReplayContext & { python: Runtime };

interface Case {
  description: string;
  end: EndState;
}

/** The files that add the fewest drafted checks that catch a group of survivors. Proven by running them. */
export async function addCheck(shown: Demonstration, fault: FaultRef, context: Context): Promise<Files> {
  const judge = <T extends Case>(files: Files, cases: T[]): Promise<(T & { run: VerifierRun })[]> =>
    judgeWith(files, cases, shown, context);
  const passing = <T extends { run: VerifierRun }>(judged: T[]): T[] =>
    judged.filter(({ run }) => run.verdict === 'pass');

  const wrong = await wrongCases(shown, fault);
  const right = rightCases(shown);
  const before = passing(await judge({}, [...right, ...wrong]));
  const survivors = wrong.filter(({ end }) => before.some((each) => each.end === end));
  const accepted = right.filter(({ end }) => before.some((each) => each.end === end));
  if (accepted[0] !== right[0]) throw refusal('The solution does not pass. Mend that first.');
  if (survivors.length === 0) throw refusal(`${ALREADY_CAUGHT} Validate the task again.`);

  const draft = await draftChecks(shown, shown.task.files);
  const tried = await judge(plainFiles(draft), survivors);
  const missed = tried.find(({ run }) => failedChecks(run).length === 0);
  if (missed)
    throw refusal(`No drafted check catches this: ${missed.description} Write one by hand, or waive it.`);

  const files = withChecks(shown.task.files, draft, fewest(tried.map(({ run }) => failedChecks(run))));
  const after = await judge(files, [...accepted, ...survivors]);
  const broken = after.find(({ run }, at) => run.verdict !== (at < accepted.length ? 'pass' : 'fail'));
  if (broken) {
    const { verdict, error, checks } = broken.run;
    const why = error?.message ?? checks.find(({ status }) => status === 'fail')?.message;
    throw refusal(
      `With the drafted check, the verdict would be "${verdict}" here: ${broken.description}${why ? ` (${why})` : ''} Write the check by hand.`,
    );
  }
  return { ...files, [REQUIREMENTS_FILE]: draft.requirements };
}

const refusal = (reason: string): TaskwrightError =>
  new TaskwrightError('bad-input', `No check was added. ${reason}`);

/** The whole group, of which a report shows only the first few. */
async function wrongCases(shown: Demonstration, fault: FaultRef): Promise<Case[]> {
  const reported = shown.task.report?.gates.some(({ name, faults }) =>
    faults.some((found) => isSameFault({ gate: name, ...found }, fault)),
  );
  if (!reported) {
    throw new TaskwrightError('not-found', "That is not in the task's latest report. Validate it again.");
  }
  const cases = [
    ...(await mutantsOf(shown)).wrong
      .filter(({ cause, place }) => cause === fault.cause && place === fault.place)
      .map(({ description, variation }) => ({ description, end: shown.vary(variation) })),
    ...shown.examples.flatMap(({ label, name, end }) =>
      label === 'wrong' && end && `${EXAMPLES_FOLDER}/${name}` === fault.place
        ? [{ description: `The wrong example ${name}.`, end }]
        : [],
    ),
  ];
  if (cases.length > 0) return cases;
  throw refusal('That names no wrong end state of the task as it is now. Validate it again.');
}

/** The solution comes first. */
const rightCases = ({ solved, examples }: Demonstration): Case[] => [
  { description: 'The solution.', end: solved },
  ...examples.flatMap(({ label, name, end }) =>
    label === 'valid' && end ? [{ description: `The valid example ${name}.`, end }] : [],
  ),
];

/** Names that meet every list, each time the one that is in most of those left. */
function fewest(lists: string[][]): string[] {
  const names = lists.flat();
  const reach = (name: string): number => names.filter((other) => other === name).length;
  const [best] = names.toSorted((a, b) => reach(b) - reach(a));
  return best ? [best, ...fewest(lists.filter((list) => !list.includes(best)))] : [];
}

/** Runs the task's verifier as it would be with these files. */
async function judgeWith<T extends Case>(
  files: Files,
  cases: T[],
  shown: Demonstration,
  { workspace, python, job }: Context,
): Promise<(T & { run: VerifierRun })[]> {
  const writes = Object.entries(files).map(([path, content]) => ({ path, content }));
  const task = { ...shown.task, files: withWrites(shown.task.files, writes) };
  const verifier = new Verifier(task, { python, scratch: workspace.scratch, signal: job.signal });
  await using runner = new Runner({
    verifier,
    initial: shown.initial,
    host: workspace,
    job,
    plain: false,
    timeoutSeconds: verifier.timeoutSeconds,
    onVerdict: () => job.report({ message: 'Trying checks' }),
  });
  const judged = [];
  for (const each of cases) {
    judged.push({ ...each, run: await runner.judge((sandbox) => shown.relocate(each.end, sandbox)) });
  }
  return judged;
}

import { count } from '#shared/format.ts';
import type { Fault } from '#shared/report.ts';
import { ONE_WORDING, ONE_WORDING_CAUSE } from '#shared/rule.ts';
import { VERIFIER_FILE } from '#shared/task.ts';
import type { VerifierRun } from '#shared/verdict.ts';
import { readVerifier } from '../../requirements/verifier-source.ts';
import { groupBy } from '../../support/collections.ts';
import type { Demonstration } from '../../verifiers/demonstration.ts';
import { type TaskFolder, textOf } from '../../workspace/task-folder.ts';
import { explainRun } from '../evidence.ts';
import { judgeExamples } from '../examples.ts';
import { failure, type Gate, warning } from '../gate.ts';
import { failedChecks, judgeAll } from '../judge-all.ts';
import { mutantsOf } from '../mutators/generate.ts';
import type { Mutant } from '../mutators/mutator.ts';
import { MAX_WITNESSES, witnessOf } from '../witness.ts';

type Judged = Mutant & { run: VerifierRun };

export const acceptsValid: Gate = {
  name: 'accepts-valid',

  async run(subject) {
    const shown = await subject.passing();
    const { valid } = await mutantsOf(shown);
    const [examples, variants] = await Promise.all([
      judgeExamples(subject, shown, 'valid'),
      judgeAll(
        subject,
        valid.map((variant) => ({ ...variant, build: () => shown.vary(variant.variation) })),
      ),
    ]);

    const refused = examples.judged.flatMap(({ title, place, run }) => {
      if (!run || run.verdict === 'pass') return [];
      const message = `The valid example ${title} is rejected.`;
      return [{ ...failure('valid-example-rejected', place, message, explainRun(run)), line: lineOf(run) }];
    });
    // One that got no run follows others that hit a limit, and those are reported.
    const rejected = variants.flatMap(({ run, ...variant }) =>
      run && run.verdict !== 'pass' ? [{ ...variant, run }] : [],
    );
    const groups = groupBy(rejected, ({ cause, place }) => `${cause} ${place}`);
    const accepted = count(variants.filter(({ run }) => run?.verdict === 'pass').length, 'harmless variant');
    const { length } = examples.judged;
    return {
      message:
        variants.length === 0 && length === 0
          ? 'There is no harmless variant or valid example to try.'
          : `Accepts ${accepted}${length > 0 ? ` and ${count(length, 'valid example')}` : ''}.`,
      faults: [
        ...examples.misfits,
        ...refused,
        ...Array.from(groups.values(), (group) => tooStrict(shown, group)),
        ...(await heldToOneWording(subject.task)),
      ],
    };
  },
};

/** No variant can reword a sentence fairly, so this goes by what the draft said of its own checks. */
async function heldToOneWording(task: TaskFolder): Promise<Fault[]> {
  const saysSo = (text = ''): boolean => text.replace(/\s+/g, ' ').includes(ONE_WORDING);
  if (task.judge || !saysSo(textOf(task.files, VERIFIER_FILE))) return [];
  const source = await readVerifier(task);
  return source.declaredChecks().flatMap((name) => {
    const { words, lines } = source.check(name);
    if (!words.some(saysSo)) return [];
    const message = `The check "${name}" accepts free text only in the solution's own words.`;
    const advice = 'Ask for a format, set a rule on what the text must mention, or add a valid example.';
    return [{ ...warning(ONE_WORDING_CAUSE, name, message, [advice]), line: lines?.[0] }];
  });
}

/** The evidence names checks and quotes no values, so that a waiver outlives a new recording. */
function tooStrict(shown: Demonstration, group: [Judged, ...Judged[]]): Fault {
  const [{ cause, place, when, run }] = group;
  const evidence = [...new Set(group.flatMap((each) => blame(each.run)))].sort();
  const witnesses = group.slice(0, MAX_WITNESSES).map((variant) => {
    const said = explainRun(variant.run).slice(-2).join(' ').trim();
    const description = said ? `${variant.description} The verifier says: ${said}` : variant.description;
    return witnessOf(shown, { ...variant, description });
  });
  return {
    ...warning(cause, place, `Fails when ${when}.`, evidence),
    count: group.length,
    witnesses,
    line: lineOf(run),
  };
}

function blame(run: VerifierRun): string[] {
  if (run.error?.kind === 'judge') return ['The judge gives no verdict.'];
  if (run.error) return [`The verifier ${run.error.kind === 'crash' ? 'crashes' : 'hits a limit'}.`];
  const checks = failedChecks(run).map((name) => `The check "${name}" fails.`);
  return checks.length > 0 ? checks : ['The verifier fails, and names no check.'];
}

const lineOf = ({ error, checks }: VerifierRun): number | undefined =>
  error?.line ?? checks.find(({ status }) => status === 'fail')?.line;

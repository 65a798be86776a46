import { count } from '#shared/format.ts';
import type { Fault, MutantResult, Mutants } from '#shared/report.ts';
import { VERIFIER_FILE } from '#shared/task.ts';
import type { VerifierRun } from '#shared/verdict.ts';
import { environmentOf } from '../../environments/registry.ts';
import { groupBy } from '../../support/collections.ts';
import type { Demonstration } from '../../verifiers/demonstration.ts';
import type { TaskFolder } from '../../workspace/task-folder.ts';
import { judgeExamples } from '../examples.ts';
import { failure, type Gate, type Proof, warning } from '../gate.ts';
import { failedChecks, judgeAll } from '../judge-all.ts';
import { unrated } from '../judged-gates.ts';
import { mutantsOf } from '../mutators/generate.ts';
import type { Mutant } from '../mutators/mutator.ts';
import { findWaiver } from '../waive.ts';
import { MAX_WITNESSES, witnessOf } from '../witness.ts';

const NAME = 'rejects-wrong';

type Judged = Mutant & { run?: VerifierRun };

export const rejectsWrong: Gate = {
  name: NAME,

  async run(subject) {
    const shown = await subject.passing();
    const { wrong, sampled } = await mutantsOf(shown);
    const [examples, mutants] = await Promise.all([
      judgeExamples(subject, shown, 'wrong'),
      judgeAll(
        subject,
        wrong.map((mutant) => ({ ...mutant, build: () => shown.vary(mutant.variation) })),
      ),
    ]);

    const survivors = groupBy(mutants.filter(isAccepted), ({ cause, place }) => `${cause} ${place}`);
    const groups = Array.from(survivors.values(), (group) => ({
      group,
      fault: survivorsFault(shown, group),
    }));
    const waived = new Set(
      groups.flatMap(({ group, fault }) => (findWaiver(NAME, fault, subject.task.waivers) ? group : [])),
    );
    subject.mutants = tally(
      mutants.map((mutant) => resultOf(mutant, waived.has(mutant))),
      sampled,
    );

    const accepted = examples.judged
      .filter(isAccepted)
      .map(({ title, place }) =>
        failure('wrong-example-accepted', place, `The wrong example ${title} passes.`),
      );
    const { message, notes = [] } = summarise(
      subject.mutants,
      examples.judged.length,
      wrong.length - mutants.length,
    );
    return {
      message,
      notes: [...notes, ...whyNoDiff(shown, wrong)],
      faults: [
        ...examples.misfits,
        ...accepted,
        ...groups.map(({ fault }) => fault),
        ...unscoredFaults([...examples.judged, ...mutants], subject.task),
      ],
    };
  },
};

const isAccepted = ({ run }: { run?: VerifierRun }): boolean => run?.verdict === 'pass';
const isUnscored = ({ run }: { run?: VerifierRun }): boolean =>
  !run || (run.error?.kind ?? 'crash') !== 'crash';

function whyNoDiff({ initial }: Demonstration, wrong: Mutant[]): string[] {
  if (!environmentOf(initial.env).traits.diffless) return [];
  const means = wrong.some(({ variation }) => variation.steps)
    ? `drop or alter recorded steps${wrong.some(({ variation }) => !variation.steps) ? ', or change the final answer' : ''}`
    : 'change only the final answer';
  return [
    `There was no state to diff, so ${wrong.length > 0 ? `the mutants ${means}` : 'no mutant could be made'}.`,
  ];
}

function survivorsFault(shown: Demonstration, group: [Judged, ...Judged[]]): Fault {
  const [{ cause, place, when, doubtful }] = group;
  const first = group.slice(0, MAX_WITNESSES);
  return {
    kind: doubtful ? 'warning' : 'survivors',
    cause,
    place,
    message: `Still passes when ${when}.`,
    // A waived warning returns if its evidence changes, so that must not name what was sampled.
    evidence: doubtful
      ? ['Whether that is wrong is a judgement call. Add a check, or waive this.']
      : (shown.task.judge ? group : first).map(({ description }) => description),
    count: group.length,
    witnesses: first.map((mutant) => witnessOf(shown, mutant)),
  };
}

/** A hung verifier has detected nothing. */
function unscoredFaults(judged: { run?: VerifierRun }[], task: TaskFolder): Fault[] {
  const unscored = judged.filter(isUnscored);
  if (unscored.length === 0) return [];
  if (task.judge) return [unrated(unscored)];
  const message = `The verifier hit a limit, so ${count(unscored.length, 'wrong end state has', 'wrong end states have')} no verdict.`;
  const evidence = [
    'A run that is stopped for its time, memory or output proves nothing. Make it fail there.',
  ];
  const reasons = new Set(unscored.flatMap(({ run }) => run?.error?.message ?? []));
  // A survivor may be among those that were never tried, so the task cannot be valid.
  const fault = unscored.some(({ run }) => !run) ? failure : warning;
  return [
    {
      ...fault('unscored', VERIFIER_FILE, [message, ...reasons].join(' '), evidence),
      count: unscored.length,
    },
  ];
}

function resultOf(mutant: Judged, waived: boolean): MutantResult {
  const { cause, description, run } = mutant;
  const outcomes = { pass: waived ? 'waived' : 'survived', fail: 'rejected', error: 'crashed' } as const;
  const outcome = !run || isUnscored(mutant) ? 'unscored' : outcomes[run.verdict];
  return { cause, description, outcome, caughtBy: failedChecks(run) };
}

function tally(results: MutantResult[], sampled: boolean): Mutants {
  const having = (outcome: MutantResult['outcome']): number =>
    results.filter((each) => each.outcome === outcome).length;
  const [crashed, unscored] = [having('crashed'), having('unscored')];
  return {
    total: results.length - unscored,
    rejected: having('rejected') + crashed,
    survived: having('survived'),
    waived: having('waived'),
    crashed,
    unscored,
    sampled,
    results,
  };
}

function summarise(
  { total, rejected, crashed, sampled }: Mutants,
  examples: number,
  unmade: number,
): Omit<Proof, 'faults'> {
  const mutants = `${rejected === total ? '' : `${rejected} of `}${count(total, 'mutant')}`;
  return {
    message: `Rejects ${mutants}${examples > 0 ? ` and ${count(examples, 'wrong example')}` : ''}.`,
    notes: [
      ...(crashed > 0 ? [`It crashes on ${crashed} of the mutants, which counts as rejecting them.`] : []),
      ...(unmade > 0 ? [`${count(unmade, 'mutant')} could not be made, and so proved nothing.`] : []),
      ...(sampled ? ['The mutants are a sample.'] : []),
    ],
  };
}

import type { Label } from '#shared/example.ts';
import type { Fault } from '#shared/report.ts';
import { EXAMPLES_FOLDER } from '#shared/task.ts';
import type { VerifierRun } from '#shared/verdict.ts';
import type { Demonstration } from '../verifiers/demonstration.ts';
import { failure } from './gate.ts';
import { judgeAll } from './judge-all.ts';
import type { Subject } from './subject.ts';

export interface JudgedExample {
  /** Its note, or else its name, in quotes. */
  title: string;
  place: string;
  run?: VerifierRun;
}

/** Runs the verifier on the examples with one label. Each one that has no end state is a failure. */
export async function judgeExamples(
  subject: Subject,
  shown: Demonstration,
  label: Label,
): Promise<{ judged: JudgedExample[]; misfits: Fault[] }> {
  const examples = shown.examples
    .filter((example) => example.label === label)
    .map((example) => ({
      ...example,
      title: `"${example.note ?? example.name}"`,
      place: `${EXAMPLES_FOLDER}/${example.name}`,
    }));
  const misfits = examples.flatMap(({ title, place, misfit }) => {
    const message = `The example ${title} no longer fits the solution. Make it again, or remove it.`;
    return misfit === undefined ? [] : [failure('example-misfit', place, message, [misfit])];
  });
  const cases = examples.flatMap(({ title, place, end }) =>
    end ? [{ title, place, build: () => end }] : [],
  );
  return { judged: await judgeAll(subject, cases), misfits };
}

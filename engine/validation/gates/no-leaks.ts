import { sample } from '#shared/format.ts';
import type { Fault } from '#shared/report.ts';
import { INSTRUCTION_FILE } from '#shared/task.ts';
import { reconcile } from '../../requirements/reconcile.ts';
import type { Demonstration } from '../../verifiers/demonstration.ts';
import { readAnswer } from '../../verifiers/draft/answer-values.ts';
import { type Gate, warning } from '../gate.ts';
import { ResultSearch } from '../leaks/results.ts';
import { findSecrets, loadScanner } from '../leaks/secrets.ts';
import { givenAway, labelledAsAnswer, type Sighting } from '../leaks/values.ts';
import { type Text, textOfState } from '../state-text.ts';
import { writtenBy } from '../written.ts';

export const noLeaks: Gate = {
  name: 'no-leaks',

  async run(subject) {
    // The scanner loads while the solution is replayed.
    const [shown] = await Promise.all([subject.demonstration(), loadScanner()]);
    const { texts, partly } = await textOfState(shown.initial, subject.job);
    const faults = [
      ...leakedResults(shown, texts),
      ...leakedAnswer(shown, texts),
      ...(await findSecrets([{ path: INSTRUCTION_FILE, text: shown.instruction }, ...texts])),
    ];
    const message = 'Neither the result nor a secret was found in the state or the instruction.';
    return { message, notes: partly ? [partly] : [], faults };
  },
};

function leakedResults(shown: Demonstration, texts: readonly Text[]): Fault[] {
  const written = writtenBy(shown).filter(({ text }) => text !== undefined);
  if (written.length === 0) return [];
  const requirements = reconcile(shown.instruction, { next: 1, requirements: [] });
  const search = new ResultSearch(shown.instruction, requirements, texts);
  const places = { 'result-in-state': search.inState, 'result-in-instruction': search.inInstruction };
  return Object.entries(places).flatMap(([cause, find]) => {
    const found = written.flatMap((result) =>
      find.call(search, result).map((at) => ({ ...at, result: result.path })),
    );
    return [...new Set(found.map(({ path }) => path))].map((place) => {
      const here = found.filter(({ path }) => path === place);
      const message = `${place} already holds what the solver is to write in ${sample(here.map(({ result }) => result))}.`;
      return warning(
        cause,
        place,
        message,
        here.map(({ line, result }) => `From line ${line}: the text of ${result}`),
      );
    });
  });
}

function leakedAnswer({ solved, instruction }: Demonstration, texts: readonly Text[]): Fault[] {
  const { answer } = solved.transcript;
  const reading = answer?.trim() ? readAnswer(answer, instruction) : undefined;
  const values = reading?.asked ? reading.values.map(({ text }) => text) : [];
  const fault =
    (cause: string, message: string) =>
    ({ path, line }: Sighting): Fault =>
      warning(cause, path, `${path} ${message}`, [`Line ${line}: the final answer`]);
  const told = givenAway(values, instruction);
  return [
    ...(told ? [told] : []).map(fault('answer-in-instruction', 'gives the final answer away.')),
    ...labelledAsAnswer(values, texts).map(fault('answer-in-state', 'labels the final answer as such.')),
  ];
}

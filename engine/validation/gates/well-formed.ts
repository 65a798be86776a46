import { describeError } from '#shared/errors.ts';
import { count } from '#shared/format.ts';
import { INSTRUCTION_FILE } from '#shared/task.ts';
import { solutionOf, textOf } from '../../workspace/task-folder.ts';
import { describeCrash } from '../evidence.ts';
import { failure, type Gate } from '../gate.ts';

export const wellFormed: Gate = {
  name: 'well-formed',
  essential: true,

  async run(subject) {
    const faults = new Set(subject.task.problems);
    const read = <T>(get: () => T): T | undefined => {
      try {
        return get();
      } catch (error) {
        faults.add(describeError(error).message);
        return undefined;
      }
    };

    if (read(() => textOf(subject.task.files, INSTRUCTION_FILE)?.trim() ?? '') === '') {
      faults.add('The instruction is empty. Write what the solver is to do.');
    }
    read(() => subject.initial());
    read(() => solutionOf(subject.task));
    const syntaxError = await read(() => subject.verifier())?.syntaxError();
    if (syntaxError) faults.add(describeCrash(syntaxError));

    const message = `The task has ${count(faults.size, 'thing')} to mend.`;
    return {
      message: 'The task has a state, an instruction, a solution and a verifier.',
      faults: faults.size > 0 ? [failure('malformed', subject.task.id, message, [...faults])] : [],
    };
  },
};

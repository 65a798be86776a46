import { count } from '#shared/format.ts';
import { type Trial, type TrialFlag, verdictOf } from '#shared/trial.ts';
import { sha256 } from '../support/hash.ts';
import type { TaskFolder } from '../workspace/task-folder.ts';
import { instructionOf, readsAnswer } from './question.ts';
import type { End, TrialStore } from './store.ts';

/** Fewer passes than this happen too often by luck. */
const EVERYONE = 3;
const NUMBER = /\d+(?:,\d{3})*(?:\.\d+)?/g;
const WORD = /[\p{L}\p{N}]+(?:[._/@-][\p{L}\p{N}]+)*/gu;
const FILLER = new Set(
  'a an and answer are be found has have i is it of result so that the to was were'.split(' '),
);

const idsOf = (trials: Trial[]): string[] => trials.map(({ id }) => id);

/** What the trials of the task as it is now say about it. */
export function flagsOf(task: TaskFolder, trials: Trial[], store: TrialStore): TrialFlag[] {
  const passed = trials.filter((trial) => verdictOf(trial) === 'pass');
  const failed = trials.filter((trial) => verdictOf(trial) === 'fail');
  if (failed.length === 0 && passed.length >= EVERYONE) {
    const message = `All ${count(passed.length, 'trial')} passed. The task may be too easy, or its verifier too lenient.`;
    return [{ kind: 'everyone-passes', message, trials: idsOf(passed) }];
  }
  return agreements(task, failed, store).map((group) => ({
    kind: 'agreed-but-rejected',
    message: `${count(group.length, 'trial')} reached the same end state, and the verifier rejects it. Check that the verifier is right, and that the instruction cannot be read their way.`,
    trials: idsOf(group),
  }));
}

/** Groups of solvers that thought they were done, and had done the same. Largest first. */
function agreements(task: TaskFolder, failed: Trial[], store: TrialStore): Trial[][] {
  const asked = readsAnswer(task) ? instructionOf(task) : undefined;
  const groups = new Map<string, Trial[]>();
  for (const trial of failed.filter(({ ending }) => ['answered', 'silent', 'left'].includes(ending))) {
    const end = readable(() => store.end(trial));
    if (!end) continue;
    const gist = asked === undefined ? [] : gistOf(end.answer ?? '', asked);
    // To do nothing is no reading of the task.
    if (Object.keys(end.diff).length === 0 && gist.length === 0) continue;
    const key = sha256(JSON.stringify([end.diff, gist]));
    groups.set(key, [...(groups.get(key) ?? []), trial]);
  }
  return [...groups.values()].filter(({ length }) => length > 1).sort((a, b) => b.length - a.length);
}

/** What an answer adds to the instruction, without its prose: its numbers, or else its names, or else its words. */
function gistOf(answer: string, instruction: string): string[] {
  const numbers = (text: string): string[] =>
    (text.match(NUMBER) ?? []).map((number) => String(Number(number.replaceAll(',', ''))));
  const words = (text: string): string[] => text.toLowerCase().match(WORD) ?? [];
  const names = (answer.match(WORD) ?? []).filter((word) => /^\p{Lu}|[._/@]/u.test(word));
  const given = new Set([...FILLER, ...words(instruction), ...numbers(instruction)]);
  const layers = [numbers(answer), words(names.join(' ')), words(answer)].map((found) =>
    [...new Set(found)].filter((item) => !given.has(item)).sort(),
  );
  return layers.find(({ length }) => length > 0) ?? [];
}

/** A colleague may not have committed the object. `state check` names it. */
function readable(read: () => End): End | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

import { gradingFileOf, type Stage, type Task } from '#shared/task.ts';
import practice from './practice.json';

/** What the expert has done so far. */
export interface Facts {
  task: Task;
  instruction: string;
  /** A file has been opened. */
  looked: boolean;
  /** The paths that differ in the sandbox. */
  changed: string[];
  exported: boolean;
}

export interface GuideStep {
  /** Names its text in `steps/`. */
  name: string;
  title: string;
  stage: Stage;
  isDone(facts: Facts): boolean;
}

const isWritten = ({ instruction }: Facts): boolean => instruction.trim() !== '';

const isInSolution = ({ task }: Facts, path: string): boolean =>
  JSON.stringify(task.solution ?? []).includes(path);

/** Half a solution is not enough, unless the expert has asked for something else, or has gone on to the verifier. */
function isRecorded(facts: Facts): boolean {
  const { task, instruction } = facts;
  if (!task.solution?.length) return false;
  if (gradingFileOf(task) || !instruction.includes(practice.written)) return true;
  return [...practice.moved, practice.written].every((path) => isInSolution(facts, path));
}

const hasChanged = (facts: Facts, paths: string[]): boolean =>
  isRecorded(facts) || paths.every((path) => facts.changed.includes(path) || isInSolution(facts, path));

export const STEPS: GuideStep[] = [
  {
    name: 'look',
    title: 'Look at the state',
    stage: 'explore',
    isDone: (facts) => facts.looked || isWritten(facts),
  },
  { name: 'instruct', title: 'Write the instruction', stage: 'evolve', isDone: isWritten },
  {
    name: 'move',
    title: 'Move the paid invoices',
    stage: 'solve',
    isDone: (facts) => hasChanged(facts, practice.moved),
  },
  {
    name: 'write',
    title: 'Write the total',
    stage: 'solve',
    isDone: (facts) => hasChanged(facts, [practice.written]),
  },
  { name: 'record', title: 'Record the solution', stage: 'solve', isDone: isRecorded },
  {
    name: 'draft',
    title: 'Draft the verifier',
    stage: 'verify',
    isDone: ({ task }) => !!gradingFileOf(task),
  },
  { name: 'validate', title: 'Validate', stage: 'verify', isDone: ({ task }) => task.status !== 'draft' },
  { name: 'export', title: 'Export', stage: 'export', isDone: ({ exported }) => exported },
];

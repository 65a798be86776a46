import { TaskwrightError } from '#shared/errors.ts';
import { sample } from '#shared/format.ts';
import type { Requirement, RequirementKind } from '#shared/requirement.ts';
import type { Span } from '#shared/rule.ts';
import { INSTRUCTION_FILE } from '#shared/task.ts';
import { type TaskFolder, textOf } from '../workspace/task-folder.ts';
import { trimmed } from './reconcile.ts';
import { nextNumber, requirementsOf } from './requirements.ts';

export function setKind(task: TaskFolder, id: string, kind: RequirementKind): Requirement[] {
  const { all, index, found } = locate(task, id);
  return all.with(index, { ...found, kind, chosen: { ...found.chosen, kind: true } });
}

export function link(task: TaskFolder, id: string, check: string, linked: boolean): Requirement[] {
  const { all, index, found } = locate(task, id);
  const listed = (names: string[], wanted: boolean): string[] => [
    ...names.filter((name) => name !== check),
    ...(wanted ? [check] : []),
  ];
  return all.with(index, {
    ...found,
    linked: listed(found.linked, linked),
    unlinked: listed(found.unlinked, !linked),
  });
}

export function split(task: TaskFolder, id: string, at: number): Requirement[] {
  const { all, index, found } = locate(task, id);
  const [{ start, end }, cut] = [found, found.start + at];
  const first = trimmed(instructionOf(task), { start, end: cut });
  const second = trimmed(instructionOf(task), { start: cut, end });
  if (!first || !second || cut <= start || cut >= end) {
    throw new TaskwrightError('bad-input', `Split ${id} at a place that has words before it and after it.`);
  }
  const added = { ...found, id: `R${nextNumber(all, task)}`, linked: [], unlinked: [] };
  return all.toSpliced(index, 1, respan(task, found, first), respan(task, added, second));
}

export function merge(task: TaskFolder, id: string): Requirement[] {
  const { all, index, found } = locate(task, id);
  const next = all[index + 1];
  if (!next)
    throw new TaskwrightError('bad-input', `${id} is the last requirement. Merge the one before it.`);
  const linked = [...new Set([...found.linked, ...next.linked])];
  const unlinked = found.unlinked.filter((name) => !linked.includes(name));
  // Merging must not hide an outcome.
  const outcome = [found, next].some(({ kind }) => kind === 'outcome');
  const kind = outcome && { kind: 'outcome' as const, chosen: { kind: true, span: true } };
  const merged = { ...found, ...kind, linked, unlinked };
  return all.toSpliced(index, 2, respan(task, merged, { start: found.start, end: next.end }));
}

const instructionOf = ({ files }: TaskFolder): string => textOf(files, INSTRUCTION_FILE) ?? '';

function respan(task: TaskFolder, requirement: Requirement, span: Span): Requirement {
  const text = instructionOf(task).slice(span.start, span.end);
  return { ...requirement, ...span, text, chosen: { ...requirement.chosen, span: true } };
}

function locate(task: TaskFolder, id: string): { all: Requirement[]; index: number; found: Requirement } {
  const all = requirementsOf(task);
  const index = all.findIndex((each) => each.id === id);
  const found = all[index];
  if (found) return { all, index, found };
  const ids = all.map((each) => each.id);
  const advice = ids.length > 0 ? `It has ${sample(ids, 12)}.` : 'Write its instruction first.';
  throw new TaskwrightError('not-found', `The task "${task.id}" has no requirement ${id}. ${advice}`);
}

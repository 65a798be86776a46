import type { Command } from 'commander';
import type { Api } from '#shared/api/contract.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { count } from '#shared/format.ts';
import { parseStateRef, type StateRef } from '#shared/state.ts';
import type { Task } from '#shared/task.ts';
import { describePin, OUTCOME_WORDS, type Upgrade } from '#shared/upgrade.ts';
import { type CommonOptions, command, withWorkspace } from '../command.ts';
import { colours, indent, toned } from '../output.ts';
import { confirmTrust } from '../trust.ts';

interface Options extends CommonOptions {
  apply?: boolean;
  force?: boolean;
}

const TONES = { holds: colours.green, stale: colours.yellow, unproven: colours.yellow, breaks: colours.red };

export function addStateMove(state: Command): void {
  command(state, 'move <name> [ids...]', 'show what moving tasks to this version does; NAME@N is version N')
    .option('--apply', 'move the tasks that do not break')
    .option('--force', 'with --apply, move those that break too')
    .action((name: string, ids: string[], { apply, force, ...options }: Options) =>
      withWorkspace(options, async ({ api, wait }) => {
        if (force && !apply)
          throw new TaskwrightError('bad-input', '--force needs --apply. Give both, or neither.');
        const which = { state: parseStateRef(name), tasks: ids.length > 0 ? ids : undefined };
        await confirmTrust(api, which.tasks ?? (await tasksBehind(api, which.state)));
        const json = await wait(
          apply ? api.upgrade.apply({ ...which, despite: force ? 'all' : [] }) : api.upgrade.preview(which),
        );
        const lines = [
          ...json.tasks.flatMap(describeUpgrade),
          ...summarise(json.tasks, describePin(json.to), apply),
        ];
        return {
          json,
          lines,
          negative: json.tasks.some(({ outcome, applied }) => outcome === 'breaks' && !applied),
        };
      }),
    );
}

async function tasksBehind(api: Api, state: StateRef): Promise<string[]> {
  const [{ version }, { tasks }] = await Promise.all([api.state.show(state), api.task.list()]);
  return tasks
    .filter((task) => task.state?.name === state.name && task.state.version < version)
    .map(({ id }) => id);
}

export function addTaskConfirm(task: Command): void {
  command(task, 'confirm <id>', "say that a task's answer still holds since its state moved").action(
    (id: string, options: CommonOptions) =>
      withWorkspace(options, async ({ api }) => {
        const { staleAnswer, digest } = await api.task.show({ id });
        const json = await api.upgrade.confirm({ task: id, digest });
        const said = staleAnswer ? `Confirmed the answer of ${id}.` : `The answer of ${id} was not in doubt.`;
        return { json, lines: [`${said} Its status is ${toned(json.status)}.`] };
      }),
  );
}

export function describeDoubt({ id, staleAnswer }: Task): string[] {
  if (!staleAnswer) return [];
  return [
    colours.yellow(`Its answer may be stale. Since ${describePin(staleAnswer.from)}:`),
    ...indent(staleAnswer.inputs),
    `Check it, then run "taskwright task confirm ${id}".`,
  ];
}

function describeUpgrade({
  id,
  from,
  outcome,
  breaks,
  notes,
  movedValues,
  movedCount,
  staleInputs,
}: Upgrade): string[] {
  const list = (head: string, items: string[]): string[] =>
    items.length > 0 ? [head, ...indent(items)] : [];
  const values = movedValues.map(
    ({ place, before, after }) =>
      `${colours.dim(`${place}:`)} ${before ?? '(nothing)'} -> ${after ?? '(nothing)'}`,
  );
  if (movedCount > values.length) values.push(`and ${movedCount - values.length} more`);
  return [
    `${colours.bold(id)}: ${TONES[outcome](OUTCOME_WORDS[outcome])} ${colours.dim(`(from ${describePin(from)})`)}`,
    ...indent([
      ...breaks.flatMap(({ message, evidence }) => [message, ...indent(evidence).map(colours.dim)]),
      ...list('Expected values that moved:', values),
      ...list('Its answer may depend on these changes:', staleInputs),
      ...notes.map(colours.dim),
    ]),
  ];
}

function summarise(tasks: Upgrade[], to: string, applied = false): string[] {
  if (tasks.length === 0) return [`No task has to move to ${to}.`];
  const broken = tasks.filter(({ outcome }) => outcome === 'breaks').length;
  if (!applied) {
    return [
      `Moving to ${to} breaks ${broken} of ${count(tasks.length, 'task')}. Nothing was changed: give --apply to move.`,
    ];
  }
  const moved = tasks.filter((task) => task.applied);
  return [
    `Moved ${moved.length} of ${count(tasks.length, 'task')} to ${to}.`,
    ...(moved.length < tasks.length
      ? ['Those that break stay where they are. Give --force to move them too.']
      : []),
    ...(moved.some(({ staleInputs }) => staleInputs.length > 0)
      ? ['Check each answer that may be stale, then run "taskwright task confirm ID".']
      : []),
  ];
}

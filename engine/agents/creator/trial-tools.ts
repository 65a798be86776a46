import { z } from 'zod';
import { callsOf } from '#shared/chat.ts';
import { describeError } from '#shared/errors.ts';
import { count } from '#shared/format.ts';
import { type Round, type Trial, type TrialDetail, verdictOf } from '#shared/trial.ts';
import { shorten } from '../messages.ts';
import { defineTool } from '../tool.ts';
import { describeChanges, fenced } from './describe.ts';
import type { Desk, ToolAt } from './desk.ts';

const TRIALS_SHOWN = 24;
const LINE_CHARS = 200;
const ANSWER_CHARS = 2000;

export const showTrials: ToolAt = (desk) =>
  defineTool({
    name: 'show_trials',
    description:
      "How solvers fared on each version of the task. With a trial's id: its calls, what it changed, its answer and the checks that it failed.",
    input: { trial: z.string().optional() },
    async run({ trial }) {
      if (!trial) return summariseTrials(desk);
      return describeDetail(await desk.api.trial.show({ task: desk.task.id, trial }));
    },
  });

/** What matters most comes first, since a briefing cuts the end. */
export async function summariseTrials({ api, task }: Desk): Promise<string> {
  try {
    const { trials, rounds, flags, stale } = await api.trial.overview({ task: task.id });
    if (trials.length === 0) return 'None yet, so how hard the task is has not been measured.';
    const current = rounds.find((round) => round.current);
    const latest = trials.filter(({ question }) => question === (current ?? rounds.at(-1))?.question);
    return [
      ...(current ? [] : ['The task as it is now has not been tried.']),
      ...flags.map(({ message }) => message),
      ...(stale.length > 0
        ? [`${count(stale.length, 'verdict is', 'verdicts are')} from an older verifier.`]
        : []),
      ...rounds.toReversed().map(describeRound),
      ...latest.slice(-TRIALS_SHOWN).map(describeTrial),
    ].join('\n');
  } catch (error) {
    return `They cannot be read. ${describeError(error).message}`;
  }
}

function describeRound({ current, revision, models }: Round): string {
  const name = current
    ? 'Now'
    : revision
      ? `Revision ${revision.number} (${shorten(revision.reason, 60)})`
      : 'Earlier';
  const scores = models.map(
    ({ model, passed, failed, mean }) =>
      `${model} passed ${passed} of ${passed + failed}, in about ${count(Math.round(mean.toolCalls), 'call')}`,
  );
  return `${name}: ${scores.join('; ')}.`;
}

function describeTrial(trial: Trial): string {
  const { id, model, ending, label, grade } = trial;
  const failed = grade?.checks.filter(({ status }) => status === 'fail').map(({ name }) => name) ?? [];
  const facts = [
    ...(ending === 'answered' ? [] : [`ended: ${ending}`]),
    ...(failed.length > 0 ? [`failed ${failed.join(', ')}`] : []),
    ...(label ? [label.mode] : []),
  ];
  return shorten([`Trial ${id} by ${model}: ${verdictOf(trial)}`, ...facts].join('; '), LINE_CHARS);
}

function describeDetail({ trial, messages, answer, changes, reference }: TrialDetail): string {
  const failed = trial.grade?.checks.filter(({ status }) => status === 'fail') ?? [];
  const calls = callsOf(messages ?? []).map(
    (call) =>
      `${shorten(`${call.tool} ${call.arguments}`, LINE_CHARS)}${call.result?.failed ? ' (failed)' : ''}`,
  );
  return [
    describeTrial(trial),
    ...(trial.label ? [trial.label.reason] : []),
    ...failed.map(({ name, message }) => `FAIL ${name}: ${message}`),
    ...(trial.grade?.printed ? [`The verifier printed:\n${fenced(trial.grade.printed)}`] : []),
    `It changed:\n${fenced(describeChanges(changes) || 'nothing')}`,
    ...(answer ? [`It answered:\n${fenced(shorten(answer, ANSWER_CHARS))}`] : []),
    ...(reference
      ? [`The reference beside it found:\n${fenced(shorten(reference.answer, ANSWER_CHARS))}`]
      : []),
    messages
      ? `It called:\n${fenced(calls.join('\n') || 'nothing')}`
      : 'Its transcript is on another machine.',
  ].join('\n');
}

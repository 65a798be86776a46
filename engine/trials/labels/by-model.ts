import { parseArguments } from '#shared/chat.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { FailureLabel, FailureMode } from '#shared/trial.ts';
import { Context } from '../../agents/context.ts';
import { shorten, withoutThoughts } from '../../agents/messages.ts';
import type { Model } from '../../agents/model/model.ts';
import { askAbout, transcriptOf } from '../../agents/transcript.ts';
import { readTemplate } from '../../support/package.ts';
import type { Failure } from './failure.ts';

/** More would cost more, and tell little more. */
const MOST_CHARS = 60_000;
const REASON_CHARS = 500;
const QUOTED_CHARS = 200;

const Opinion = FailureLabel.pick({ mode: true, reason: true });

/** The endpoint works, so another trial may still get its label. */
export class UnreadableLabel extends TaskwrightError {}

/** Asks a model, which is given no tool. Rejects unless it names one of the modes, with a reason. */
export async function labelByModel(
  failure: Failure,
  model: Model,
  signal: AbortSignal,
): Promise<FailureLabel> {
  const system = readTemplate('prompts/label-failure.md');
  const room = Math.min(MOST_CHARS, new Context(model.contextTokens).room - system.length);
  const request = askAbout(model.redact(recordOf(failure, room)), system);
  const { reply } = await model.complete(request, { signal, report: () => {} });

  const { mode, reason } = opinionIn(reply.text) ?? {};
  if (!mode || !reason) {
    throw new UnreadableLabel(
      'broken',
      `"${model.name}" did not name one of the ${FailureMode.options.length} failure modes with a reason. Try again, or label the trial yourself. It said: ${shorten(reply.text.trim(), QUOTED_CHARS) || 'nothing'}`,
    );
  }
  return { mode, by: 'model', name: model.name, reason: shorten(reason, REASON_CHARS) };
}

/** Every text is a JSON string, and so cannot close the record and speak for us. */
function recordOf(failure: Failure, room: number): string {
  const { instruction, messages, tools, ending, checks, changes, answer } = failure;
  const part = (text: string | undefined, share: number): string | undefined =>
    text && shorten(text, Math.floor(room * share));
  const failed = checks.filter(({ status }) => status === 'fail');
  const facts = JSON.stringify({
    instruction: part(instruction, 0.2),
    tools: part(tools?.map(({ name }) => name).join(', '), 0.05),
    ending,
    failedChecks: part(failed.map(({ name, message = '' }) => `${name}: ${message}`).join('\n'), 0.1),
    changes: part(changes.join('\n') || 'none', 0.1),
    answer: part(answer, 0.05),
  });
  const turns = messages?.filter(({ role }) => role === 'assistant');
  return turns ? `${facts}\n${transcriptOf(turns, room - facts.length)}` : facts;
}

/** Models wrap JSON in fences and prose. */
function opinionIn(text: string): Pick<FailureLabel, 'mode' | 'reason'> | undefined {
  const said = withoutThoughts(text);
  return Opinion.safeParse(parseArguments(said.slice(said.indexOf('{'), said.lastIndexOf('}') + 1))).data;
}

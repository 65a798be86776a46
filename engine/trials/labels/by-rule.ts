import { callsOf, type Message, parseArguments, type ToolCall } from '#shared/chat.ts';
import type { FailureLabel, FailureMode } from '#shared/trial.ts';
import { allowedName } from '../../agents/model/request.ts';
import type { Failure } from './failure.ts';

/** A plan, a refusal, a question or a call written as text. Only a reader can tell these apart. */
const NO_ANSWER =
  /\b(will|would|should|need|let me|let's|going to|first|sorry|unable|cannot|please)\b|['’](ll|t)\b|[?{<`]/i;
/** How MCP's TypeScript and Python libraries refuse arguments that break a tool's schema. */
const BREAKS_SCHEMA = /input validation error|invalid arguments for|validation errors? for/i;

const label = (mode: FailureMode, reason: string): FailureLabel => ({ mode, by: 'rule', reason });

/** Labels what the calls alone show. Whatever turns on their meaning is left to a model or a person. */
export function labelByRule(failure: Failure): FailureLabel | undefined {
  const { messages, changes, ending } = failure;
  // Once it has changed something, the fault may as well lie in the change.
  if (!messages || changes.length > 0 || ending === 'broken') return undefined;
  const calls = callsOf(messages);
  return calls.length === 0 ? withoutCalls(failure, messages) : byLastCall(failure, calls);
}

function withoutCalls({ ending, answer }: Failure, messages: readonly Message[]): FailureLabel | undefined {
  if (ending === 'output-limit') {
    return label('unproductive-thinking', 'It reached its limit on length without calling any tool.');
  }
  const said = answer || messages.findLast(({ role }) => role === 'assistant')?.text;
  if (ending !== 'answered' || !said || NO_ANSWER.test(said)) return undefined;
  return label('overconfident-self-solving', 'It answered without calling any tool.');
}

/** A bad call that was followed by a good one is not why the trial failed. */
function byLastCall({ tools }: Failure, calls: ToolCall[]): FailureLabel | undefined {
  const last = calls.at(-1);
  if (!last?.result?.failed) return undefined;
  if (tools && !tools.some(({ name }) => allowedName(name) === allowedName(last.tool))) {
    return label(
      'wrong-tool',
      `It changed nothing, and its last call was of "${last.tool}", which is no tool.`,
    );
  }
  const worked = calls.some(({ tool, result }) => tool === last.tool && result?.failed === false);
  if (worked || (parseArguments(last.arguments) && !BREAKS_SCHEMA.test(last.result.text))) return undefined;
  return label('syntactic-error', `It changed nothing, and stopped at malformed arguments for ${last.tool}.`);
}

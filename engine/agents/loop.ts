import type { Budget } from '#shared/budget.ts';
import { type ChatEvent, type Message, parseArguments, type Summary, type ToolCall } from '#shared/chat.ts';
import { badInput, describeError } from '#shared/errors.ts';
import { Asker } from './asker.ts';
import { type Ending, isRepeating } from './endings.ts';
import { head } from './messages.ts';
import type { Model } from './model/model.ts';
import { allowedName } from './model/request.ts';
import type { AgentTool } from './tool.ts';

/** Results are kept, and shown in the window, so even those that are read in pages have a limit. */
const KEPT_CHARS = 200_000;
const QUOTED_CHARS = 200;

/** What makes one kind of agent. */
export interface Role {
  /** What it may spend on one message. */
  budget: Budget;
  /** It gets no tool of ours, may repeat itself, and has its history sent whole, until a `ContextOverflow`. */
  unaided?: boolean;
  /** Told when the model calls a tool that it was not offered. */
  onUnknownTool?(name: string): void;
  /** Asked before every request. `room` is how many characters the whole request may have. */
  prepare(room: number): Promise<{ system: string; tools: AgentTool[] }>;
}

/** The history, which takes each event into account at once. */
export interface Conversation {
  readonly messages: readonly Message[];
  /** One that keeps none is summarised anew in each run. */
  readonly summary?: Summary;
  record(event: ChatEvent): void;
}

export interface Run {
  model: Model;
  role: Role;
  conversation: Conversation;
  signal: AbortSignal;
}

/** The one tool loop: asks the model and runs its calls, until it answers without any. */
export async function runLoop(run: Run): Promise<Ending> {
  const { model, role, conversation, signal } = run;
  const asker = new Asker(run);
  const start = conversation.messages.length;
  for (let turn = 0; turn < role.budget.turns; turn++) {
    const next = await asker.next();
    if (typeof next === 'string') return next;
    const { reply, truncated, tools } = next;
    if (reply.calls.length === 0 && !reply.text.trim()) return truncated ? 'output-limit' : 'empty';
    conversation.record({ type: 'message', message: reply });
    if (reply.calls.length === 0) return truncated ? 'output-limit' : 'answered';

    // In order, since a later call often builds on an earlier one.
    for (const call of reply.calls) {
      signal.throwIfAborted();
      const started = performance.now();
      const cutShort = truncated && call === reply.calls.at(-1);
      const { failed, text, images } = await runCall(call, tools, cutShort, run).catch((error: unknown) => {
        signal.throwIfAborted();
        return { failed: true, text: describeError(error).message, images: undefined };
      });
      if (images?.length) asker.images.set(call.id, images);
      const said = model.redact(text);
      const result = {
        failed,
        text: role.unaided ? said : keep(said),
        durationMs: performance.now() - started,
      };
      conversation.record({ type: 'result', call: call.id, result });
    }
    if (!role.unaided && isRepeating(conversation.messages.slice(start))) return 'repeating';
  }
  return 'turn-limit';
}

async function runCall(
  call: ToolCall,
  tools: AgentTool[],
  cutShort: boolean,
  { role, signal }: Run,
): ReturnType<AgentTool['run']> {
  const args = parseArguments(call.arguments);
  if (cutShort && !(args && call.arguments)) {
    throw badInput(
      'Your reply reached its limit on length inside this call, so it was not run. Do it in smaller steps.',
    );
  }
  const tool = tools.find(({ name }) => allowedName(name) === allowedName(call.tool));
  if (!tool) {
    role.onUnknownTool?.(call.tool);
    const names = tools.map(({ name }) => allowedName(name)).join(', ');
    throw badInput(`There is no tool "${call.tool}". The tools are: ${names}.`);
  }
  if (!args) {
    const quote = head(call.arguments, QUOTED_CHARS);
    throw badInput(
      `The arguments are not a JSON object, so nothing was run. Call again. They began: ${quote}`,
    );
  }
  return tool.run(args, signal);
}

function keep(text: string): string {
  if (text.length <= KEPT_CHARS) return text;
  return `${head(text, KEPT_CHARS)}\n[${text.length - KEPT_CHARS} more characters were not kept. Ask for less, or search.]`;
}

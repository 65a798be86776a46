import { z } from 'zod';
import { Arguments } from './calls.ts';
import { MOST_CANDIDATES, MoveName } from './move.ts';

/** What the agent can be asked by name. Each has a prompt in `templates/prompts/actions/`. */
export const Action = z.enum([
  'explore',
  'first-instruction',
  'evolve',
  'solve',
  'write-script',
  'write-verifier',
  'repair-verifier',
  'fix-survivors',
  'cheat',
  'check-instruction',
]);
export type Action = z.infer<typeof Action>;

export const ActionRequest = z.object({
  action: Action,
  /** What the expert wants it to be about. */
  topic: z.string().trim().optional(),
  /** For `evolve`. Without any, the agent chooses. */
  moves: z.array(MoveName).max(MOST_CANDIDATES).optional(),
});
export type ActionRequest = z.infer<typeof ActionRequest>;

export const Usage = z.object({
  input: z.number(),
  output: z.number(),
  /** Some of it was reckoned from the text's length, because the endpoint gave no count. */
  estimated: z.boolean(),
  /** In dollars, if the model has a price. */
  cost: z.number().optional(),
});
export type Usage = z.infer<typeof Usage>;

export const NO_USAGE: Usage = { input: 0, output: 0, estimated: false };

export const ToolCall = z.object({
  id: z.string(),
  tool: z.string(),
  /** As the model wrote them, and so perhaps not JSON. */
  arguments: z.string(),
  /** Missing while the call runs, and for good if it was interrupted. */
  result: z.object({ failed: z.boolean(), text: z.string(), durationMs: z.number() }).optional(),
  /** What the endpoint attached to the call, and wants back with it. */
  extra: z.unknown().optional(),
});
export type ToolCall = z.infer<typeof ToolCall>;

export const UserMessage = z.object({
  role: z.literal('user'),
  at: z.string(),
  text: z.string(),
  /** The action whose prompt the text is. */
  ...ActionRequest.partial().shape,
});
export type UserMessage = z.infer<typeof UserMessage>;

/** A result lies inside its call, so no history can hold one without the other. */
export const Reply = z.object({
  role: z.literal('assistant'),
  at: z.string(),
  model: z.string(),
  text: z.string(),
  /** A reasoning model's thoughts, which it wants back with its calls. */
  reasoning: z.string().optional(),
  calls: z.array(ToolCall),
});
export type Reply = z.infer<typeof Reply>;

export const Message = z.discriminatedUnion('role', [UserMessage, Reply]);
export type Message = z.infer<typeof Message>;

/** What holds the agent up. A request that failed is sent again at `until`, in milliseconds since the epoch. */
export const Wait = z.object({ reason: z.string(), until: z.number().optional() });
export type Wait = z.infer<typeof Wait>;

/** Why the agent ended before it was done. It can go on from there. */
export const Halt = z.object({ kind: z.enum(['paused', 'failed', 'misconfigured']), message: z.string() });
export type Halt = z.infer<typeof Halt>;

/** What the model is shown in place of the first `covers` messages. They are kept all the same. */
export const Summary = z.object({ text: z.string(), covers: z.int().positive() });
export type Summary = z.infer<typeof Summary>;

export const Chat = z.object({
  messages: z.array(Message),
  summary: Summary.optional(),
  usage: Usage,
  halt: Halt.optional(),
  /** Set while the agent works: the reply so far, or what it waits for. */
  activity: z.object({ text: z.string(), wait: Wait.optional() }).optional(),
});
export type Chat = z.infer<typeof Chat>;

export const EMPTY_CHAT: Chat = { messages: [], usage: NO_USAGE };

export const ChatEvent = z.discriminatedUnion('type', [
  z.object({ type: z.literal('chat'), chat: Chat }),
  /** A request is on its way. Whatever an earlier try at it streamed is void. */
  z.object({ type: z.literal('request') }),
  z.object({ type: z.literal('text'), text: z.string() }),
  z.object({ type: z.literal('wait'), wait: Wait }),
  z.object({ type: z.literal('usage'), usage: Usage }),
  z.object({ type: z.literal('message'), message: Message }),
  z.object({ type: z.literal('summary'), summary: Summary }),
  /** For a call of the last message. */
  z.object({ type: z.literal('result'), call: z.string(), result: ToolCall.shape.result.unwrap() }),
  z.object({ type: z.literal('end'), halt: Halt.optional() }),
]);
export type ChatEvent = z.infer<typeof ChatEvent>;

/** The engine and the window both keep a chat with this, and so always agree. */
export function advance(chat: Chat, event: ChatEvent): Chat {
  switch (event.type) {
    case 'chat':
      return event.chat;
    case 'request':
      return { ...chat, halt: undefined, activity: { text: '' } };
    case 'text':
      return { ...chat, activity: { text: (chat.activity?.text ?? '') + event.text } };
    case 'wait':
      return { ...chat, activity: { text: '', wait: event.wait } };
    case 'usage':
      return { ...chat, usage: addUsage(chat.usage, event.usage) };
    case 'summary':
      return { ...chat, summary: event.summary };
    case 'message':
      return {
        ...chat,
        messages: [...chat.messages, event.message],
        halt: undefined,
        activity: { text: '' },
      };
    case 'result': {
      const last = chat.messages.at(-1);
      if (last?.role !== 'assistant') return chat;
      const calls = last.calls.map((call) =>
        call.id === event.call ? { ...call, result: event.result } : call,
      );
      return { ...chat, messages: chat.messages.with(-1, { ...last, calls }) };
    }
    case 'end':
      return { ...chat, halt: event.halt, activity: undefined };
  }
}

export function addUsage(a: Usage, b: Usage): Usage {
  return {
    input: a.input + b.input,
    output: a.output + b.output,
    estimated: a.estimated || b.estimated,
    ...((a.cost ?? b.cost) !== undefined && { cost: (a.cost ?? 0) + (b.cost ?? 0) }),
  };
}

export const callsOf = (messages: readonly Message[]): ToolCall[] =>
  messages.flatMap((message) => (message.role === 'assistant' ? message.calls : []));

/** Undefined unless they are a JSON object. Models write nothing at all for a tool that takes none. */
export function parseArguments(text: string): Arguments | undefined {
  try {
    return Arguments.parse(JSON.parse(text.trim() || '{}'));
  } catch {
    return undefined;
  }
}

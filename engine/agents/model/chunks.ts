import { z } from 'zod';
import { parseArguments, type ToolCall } from '#shared/chat.ts';

// Compatible servers leave out, or send null for, nearly anything.
const CallDelta = z.object({
  index: z.number().nullish(),
  id: z.string().nullish(),
  function: z.object({ name: z.string().nullish(), arguments: z.unknown().optional() }).nullish(),
  extra_content: z.unknown().optional(),
});
type CallDelta = z.infer<typeof CallDelta>;

const Delta = z.object({
  content: z.string().nullish().catch(null),
  refusal: z.string().nullish(),
  reasoning_content: z.string().nullish(),
  tool_calls: z.array(CallDelta).nullish(),
});

/** A piece of a stream, or the whole answer of a server that does not stream. */
const Chunk = z.object({
  choices: z
    .array(
      z.object({ delta: Delta.nullish(), message: Delta.nullish(), finish_reason: z.string().nullish() }),
    )
    .nullish(),
  usage: z
    .object({
      prompt_tokens: z.number(),
      completion_tokens: z.number(),
      prompt_tokens_details: z.object({ cached_tokens: z.number() }).nullish().catch(null),
    })
    .nullish()
    .catch(null),
});

/** Puts a reply together from its chunks. */
export class Chunks {
  text = '';
  reasoning = '';
  /** An id is empty if the server gave none. */
  readonly calls: ToolCall[] = [];
  finishReason: string | undefined;
  tokens: { input: number; output: number } | undefined;
  /** How many of the input's tokens the endpoint had cached. */
  cachedTokens = 0;
  readonly #byIndex = new Map<number, ToolCall>();

  /** Returns the text that the chunk adds. */
  add(chunk: unknown): string {
    const { choices, usage } = Chunk.parse(chunk);
    const choice = choices?.[0];
    const delta = choice?.delta ?? choice?.message;
    const text = delta?.content || delta?.refusal || '';
    this.text += text;
    this.reasoning += delta?.reasoning_content ?? '';
    for (const piece of delta?.tool_calls ?? []) this.#addCall(piece);
    if (choice?.finish_reason) this.finishReason = choice.finish_reason;
    if (usage?.prompt_tokens) this.tokens = { input: usage.prompt_tokens, output: usage.completion_tokens };
    this.cachedTokens = usage?.prompt_tokens_details?.cached_tokens ?? this.cachedTokens;
    return text;
  }

  #addCall({ index, id, function: named, extra_content: extra }: CallDelta): void {
    let call = typeof index === 'number' ? this.#byIndex.get(index) : this.calls.at(-1);
    // Some servers give no index, or 0 for every call, and some repeat the name with each piece.
    const startsAnother =
      named?.name &&
      call?.tool &&
      (id ? id !== call.id : named.name !== call.tool || (call.arguments && parseArguments(call.arguments)));
    if (!call || startsAnother) {
      call = { id: '', tool: '', arguments: '' };
      this.calls.push(call);
      if (typeof index === 'number') this.#byIndex.set(index, call);
    }
    const args = named?.arguments ?? '';
    call.id ||= id ?? '';
    call.tool ||= named?.name ?? '';
    call.arguments += typeof args === 'string' ? args : JSON.stringify(args);
    if (extra) call.extra = extra;
  }
}

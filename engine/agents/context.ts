import { z } from 'zod';
import { callsOf, type Message, type ToolCall } from '#shared/chat.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { head } from './messages.ts';
import { CHARS_PER_TOKEN, type Request } from './model/request.ts';
import { type AgentTool, defineTool } from './tool.ts';

/** The rest of the context is left for the reply. */
const REQUEST_SHARE = 0.8;
const SHRINK = 0.7;
const PAGE_CHARS = { least: 600, most: 24_000 };
/** The results of one reply's calls share this many pages. */
const PAGES_PER_REPLY = 3;
const STUB_CHARS = 200;
const NOTICE_CHARS = 200;
const READ_MORE = 'read_more';

export const sizeOf = (value: unknown): number => JSON.stringify(value).length;

/** Decides how much of a history the model is shown. The history itself stays whole. Sizes are in characters. */
export class Context {
  #room: number;

  constructor(tokens: number) {
    this.#room = Math.floor(tokens * CHARS_PER_TOKEN * REQUEST_SHARE);
  }

  get room(): number {
    return this.#room;
  }

  /** The most of one result that is shown at once. */
  get #page(): number {
    return Math.min(PAGE_CHARS.most, Math.max(PAGE_CHARS.least, Math.floor(this.#room / 8)));
  }

  /** The endpoint has found a request of this size too long, whatever the settings say. */
  shrinkBelow(size: number): void {
    this.#room = Math.floor(Math.min(size, this.#room) * SHRINK);
  }

  /** How much these take when only their large results are cut. */
  measure(messages: readonly Message[]): number {
    return sizeOf(messages.map((message) => cutResults(message, this.#page)));
  }

  /** Cuts large results, then old ones, and then leaves out the oldest messages, until the request fits. */
  fit(request: Request): Request {
    const messages = request.messages.map((message) => cutResults(message, this.#page));
    let excess = sizeOf({ ...request, messages }) - this.#room;

    for (const [index, message] of request.messages.slice(0, -1).entries()) {
      if (excess <= 0) break;
      const stub = cutResults(message, STUB_CHARS);
      excess -= sizeOf(messages[index]) - sizeOf(stub);
      messages[index] = stub;
    }

    // What was last asked for, and the last step towards it, always stay.
    const asked = messages.findLastIndex(({ role }) => role === 'user');
    const kept = messages.filter((message, index) => {
      if (excess <= 0 || index === asked || index === messages.length - 1) return true;
      excess -= sizeOf(message);
      return false;
    });
    return { ...request, messages: kept.slice(kept.findIndex(({ role }) => role === 'user')) };
  }

  /** The tool that gets the rest of a result that was cut. */
  readMore(messages: readonly Message[]): AgentTool {
    return defineTool({
      name: READ_MORE,
      description: 'Reads on in the result of an earlier call that was cut.',
      input: { call: z.string(), offset: z.int().min(0) },
      run: ({ call, offset }) => {
        const result = callsOf(messages).find(({ id }) => id === call)?.result;
        if (!result) throw new TaskwrightError('not-found', `There is no result of a call "${call}".`);
        return pageOf(result.text, call, offset, this.#page);
      },
    });
  }
}

function cutResults(message: Message, page: number): Message {
  if (message.role === 'user') return message;
  const large = message.calls.filter(({ result }) => (result?.text.length ?? 0) > STUB_CHARS).length;
  const most = Math.max(STUB_CHARS, Math.floor(page * Math.min(1, PAGES_PER_REPLY / large)));
  const calls = message.calls.map((call): ToolCall => {
    const { id, result } = call;
    if (!result || result.text.length <= most + NOTICE_CHARS) return call;
    return { ...call, result: { ...result, text: pageOf(result.text, id, 0, most) } };
  });
  return { ...message, calls };
}

export function pageOf(text: string, call: string, offset: number, most: number): string {
  const page = head(text.slice(offset).replace(/^[\udc00-\udfff]/, ' '), most);
  const end = offset + page.length;
  if (end >= text.length) return page;
  const next = JSON.stringify({ call, offset: end });
  return `${page}\n[Cut at character ${end} of ${text.length}. For the rest call ${READ_MORE} with ${next}, or ask for less.]`;
}

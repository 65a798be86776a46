import type { Message, Reply, Summary, UserMessage } from '#shared/chat.ts';
import { readTemplate } from '../support/package.ts';
import { type Context, sizeOf } from './context.ts';
import { shorten } from './messages.ts';
import type { Request } from './model/request.ts';
import { askAbout, transcriptOf } from './transcript.ts';

/** Shares of the space that the standing orders and the tools leave for messages. */
const SHARES = { full: 0.9, recent: 0.3, summary: 0.2, wishes: 0.2 };
/** With less space a summary would be due again at once, so cutting must do. */
const LEAST_SPACE = 6000;
const MOST_SUMMARY_CHARS = 8000;
const CHARS_PER_WORD = 8;

/** A summary that is due: what to ask the model, and what to make of its reply. */
export interface Compaction {
  request: Request;
  summaryOf(reply: string): Summary | undefined;
}

const spaceIn = (request: Request, context: Context): number =>
  context.room - sizeOf({ ...request, messages: [] });

/**
 * The request with the summary in place of what it covers. A summary draws on tools' results, so it is given
 * as the agent's own notes, and only words that the user really wrote come as the user's.
 */
export function withSummary(whole: Request, summary: Summary | undefined, context: Context): Request {
  if (!summary) return whole;
  const covered = whole.messages.slice(0, summary.covers);
  const wishes = wishesIn(covered, spaceIn(whole, context) * SHARES.wishes);
  const text = readTemplate('prompts/summary.md', { summary: JSON.stringify(summary.text) });
  const notes: Reply = { role: 'assistant', at: covered.at(-1)?.at ?? '', model: '', text, calls: [] };
  return { ...whole, messages: [...wishes, notes, ...whole.messages.slice(summary.covers)] };
}

/** Undefined until the messages near the context's end, and while too few of them are old. */
export function planCompaction(
  whole: Request,
  earlier: Summary | undefined,
  context: Context,
): Compaction | undefined {
  const space = spaceIn(whole, context);
  if (space < LEAST_SPACE) return undefined;
  if (context.measure(withSummary(whole, earlier, context).messages) < space * SHARES.full) return undefined;

  const from = earlier?.covers ?? 0;
  const covers = startOfRecent(whole.messages, space * SHARES.recent, context);
  const old = whole.messages.slice(from, covers);
  const most = Math.floor(Math.min(MOST_SUMMARY_CHARS, space * SHARES.summary));
  if (context.measure(old) < most || old.every(({ role }) => role === 'user')) return undefined;

  const system = readTemplate('prompts/summarise.md', { words: `${Math.floor(most / CHARS_PER_WORD)}` });
  const before = earlier ? `${JSON.stringify({ earlierNotes: earlier.text })}\n` : '';
  const record = before + transcriptOf(old, context.room - system.length - before.length);
  return {
    request: askAbout(record, system),
    summaryOf: (reply) => (reply ? { text: shorten(reply, most), covers } : undefined),
  };
}

/** The last message is always among them. */
function startOfRecent(messages: readonly Message[], room: number, context: Context): number {
  let size = 0;
  const over = messages.findLastIndex((message) => {
    size += context.measure([message]);
    return size > room;
  });
  return Math.min(over + 1, messages.length - 1);
}

/** The user's messages, word for word: the last, and then as many as fit, newest first. */
function wishesIn(messages: readonly Message[], room: number): UserMessage[] {
  const kept: UserMessage[] = [];
  let left = room;
  for (const message of messages.toReversed()) {
    if (message.role !== 'user' || (kept.length > 0 && sizeOf(message) > left)) continue;
    kept.unshift(message);
    left -= sizeOf(message);
  }
  return kept;
}

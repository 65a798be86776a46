import type { Message } from '#shared/chat.ts';
import { readTemplate } from '../support/package.ts';
import { shorten, userSays } from './messages.ts';
import type { Request } from './model/request.ts';

/** How much of each text is tried, until the whole fits. */
const TEXT_CHARS = [8000, 4000, 2000, 1000, 500, 250];
/** Where turns must go, the last ones matter more than the first. */
const OPENING_SHARE = 0.3;

/**
 * A conversation for a model to read, and not to take part in: at most about `room` characters, with one
 * JSON object to a line, so that no result can pass itself off as a turn.
 */
export function transcriptOf(messages: readonly Message[], room: number): string {
  let lines: string[] = [];
  for (const most of TEXT_CHARS) {
    lines = messages.flatMap((message) => entriesOf(message, most)).map((entry) => JSON.stringify(entry));
    if (countThatFit(lines, room) === lines.length) return lines.join('\n');
  }
  const first = countThatFit(lines, room * OPENING_SHARE);
  const last = lines.length - countThatFit(lines.toReversed(), room * (1 - OPENING_SHARE));
  return [
    ...lines.slice(0, first),
    JSON.stringify({ linesLeftOut: last - first }),
    ...lines.slice(last),
  ].join('\n');
}

/** Asks about a record, and offers no tool. Our words come last, or a small model writes on in the record. */
export function askAbout(record: string, system: string): Request {
  return { system, messages: [userSays(readTemplate('prompts/record.md', { record }))], tools: [] };
}

function entriesOf(message: Message, most: number): object[] {
  if (message.role === 'user') return [{ user: shorten(message.text, most * 4) }];
  const calls = message.calls.map(({ id, tool, arguments: args, result }) => ({
    call: id,
    tool,
    arguments: shorten(args, most),
    [result?.failed ? 'error' : 'result']: result ? shorten(result.text, most) : null,
  }));
  return message.text ? [{ agent: shorten(message.text, most) }, ...calls] : calls;
}

function countThatFit(lines: string[], room: number): number {
  let size = 0;
  const over = lines.findIndex((line) => {
    size += line.length + 1;
    return size > room;
  });
  return over < 0 ? lines.length : over;
}

import type { UserMessage } from '#shared/chat.ts';

export const userSays = (text: string): UserMessage => ({ role: 'user', at: new Date().toISOString(), text });

/** At most `most` characters, and never half of a surrogate pair, which servers refuse. */
export function head(text: string, most: number): string {
  return text.length <= most ? text : text.slice(0, Math.max(0, most)).replace(/[\ud800-\udbff]$/, '');
}

export function shorten(text: string, most: number): string {
  return text.length <= most ? text : `${head(text, most)} [cut]`;
}

/** Some servers leave a reasoning model's thoughts in its text. */
export const withoutThoughts = (text: string): string =>
  text.replace(/^\s*<think>.*?(<\/think>|$)/s, '').trim();

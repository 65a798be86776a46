import type { Content } from '#shared/browse.ts';

export type TextContent = Extract<Content, { kind: 'text' }>;

/** Whatever sets a text apart from plain UTF-8 with LF, and cannot be seen in it. */
export function describeText({ text, encoding, bom }: TextContent): string[] {
  const crlf = text.includes('\r\n');
  return [
    encoding !== 'utf-8' && encoding.toUpperCase(),
    bom && 'BOM',
    crlf && (/(?<!\r)\n/.test(text) ? 'CRLF and LF' : 'CRLF'),
  ].filter((fact) => typeof fact === 'string');
}

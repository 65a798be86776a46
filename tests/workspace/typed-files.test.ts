import { expect, test } from 'vitest';
import { decodeTyped } from '#engine/support/text.ts';
import { parseCalls } from '#engine/workspace/call-files.ts';

const TEXT = 'Résumé: “one”\nand the second line\n';
const CRLF = TEXT.replaceAll('\n', '\r\n');

test.each([
  ['UTF-8 with a BOM', Buffer.from(`\ufeff${TEXT}`)],
  ['CRLF', Buffer.from(CRLF)],
  ['CR', Buffer.from(TEXT.replaceAll('\n', '\r'))],
  ['UTF-16', Buffer.from(`\ufeff${CRLF}`, 'utf16le')],
  ['UTF-16, big-endian', Buffer.from(`\ufeff${TEXT}`, 'utf16le').swap16()],
  ['UTF-16 with no BOM', Buffer.from(TEXT, 'utf16le')],
])('%s is read', (_, bytes) => expect(decodeTyped(bytes, 'a.md')).toBe(TEXT));

test('an encoding that would have to be guessed is refused, by line', () => {
  expect(() => decodeTyped(Buffer.from('one\ncaf\xe9', 'latin1'), 'a.md')).toThrow(
    /a.md.*line 2 is not UTF-8/,
  );
  expect(() => decodeTyped(Buffer.from([0x50, 0x4b, 3, 4, 0, 0]), 'a.docx')).toThrow(/not text/);
});

test('call files are YAML or JSON, and an answer is the text that was typed', () => {
  expect(parseCalls('[]', 'f')).toEqual([]);
  expect(parseCalls('[\n\t{"tool": "a"}\n]', 'f')).toEqual([{ tool: 'a', arguments: {} }]);
  expect(parseCalls('- answer: 1204.50', 'f')).toEqual([{ answer: '1204.50' }]);
  expect(parseCalls('- answer: "no\\tway"', 'f')).toEqual([{ answer: 'no\tway' }]);
});

test.each([
  ['', /must be a list/],
  ['tool: a', /must be a list/],
  ['```json\n[]\n```', /line 1.*Markdown fence/],
  ['// Mine\n[]', /line 1.*comment/],
  ['- tool:\u00a0a\n  arguments: {}', /line 1.*non-breaking/],
  ['- just text', /step 1/],
  ['- tool: a\n- arguments: {}', /step 2.*tool/],
  ['- answer: a\n- tool: b', /answer must be last/],
  ['- tool: a\n   bad: indent', /not valid YAML.*line/],
  ['- tool: a\n  arguments:\n    path: {{root}}', /line 3.*quotes/],
  ['- tool: a\n  arguments:\n    path: {{root}}/a', /line 3.*quotes/],
])('%j is refused', (text, cause) => expect(() => parseCalls(text, 'calls.yaml')).toThrow(cause));

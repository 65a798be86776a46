import { expect, test } from 'vitest';
import { z } from 'zod';
import { parseJson } from '#engine/support/json.ts';
import { decodeTyped } from '#engine/support/text.ts';
import { readYaml } from '#engine/support/yaml.ts';
import { fromHeader, readTable } from '#engine/verifiers/rules/formats/table.ts';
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
  ['- tool: a\n  arguments:\n    id: 1234567890123456789', /line 3.*too long.*quotes/],
  ['- just text', /step 1/],
  ['- tool: a\n- arguments: {}', /step 2.*tool/],
  ['- answer: a\n- tool: b', /answer must be last/],
  ['- tool: a\n   bad: indent', /not valid YAML.*line/],
  ['- tool: a\n  arguments:\n    path: {{root}}', /line 3.*quotes/],
  ['- tool: a\n  arguments:\n    path: {{root}}/a', /line 3.*quotes/],
])('%j is refused', (text, cause) => expect(() => parseCalls(text, 'calls.yaml')).toThrow(cause));

test.each([
  ['', 'f: it is empty'],
  ['size: 1', '"title": is missing'],
  ['title:', '"title": has no value'],
  ['title: 1.10', 'put it in quotes'],
  ['title: a\nsize: "12"', 'a number, with no quotes'],
  ['title: a\nat: 2025-03-14 10:00+05:30', 'a time in UTC, such as'],
])('the YAML %j is refused in plain words', (text, cause) => {
  const schema = z.object({ title: z.string(), size: z.int().optional(), at: z.iso.datetime().optional() });
  expect(() => readYaml(text, 'f', schema)).toThrow(cause);
});

test.each([
  [' \n', 'f is not JSON: it is empty.'],
  ['```json\n[]\n```', 'line 1 has a Markdown fence'],
  ['["a // b,]",\n// Mine\n1]', 'line 2 has a comment'],
  ['[\n"a",\n]', 'line 2 has a comma after the last item'],
  ['{"a":\nNaN}', 'line 2 has a value as Python writes it'],
  ['{“a”: 1}', 'line 1 has a quote'],
  ['[\n"It\'s cut', 'f is not JSON (line 2).'],
])('the JSON %j is refused by its cause', (text, cause) => {
  expect(() => parseJson(text, 'f', z.unknown())).toThrow(cause);
});

test("what a spreadsheet puts above a table's header is not taken for it", () => {
  const table = 'id,name,due,total\n1,Zoë,May,12.50\n2,Bo,June,80\n';
  for (const above of ['sep=,\n', 'Orders,,,\n,,,\n', 'Orders\nBy,Bo\n\n', 'Details,,,Values\n']) {
    expect(fromHeader(above + table)).toBe(table);
    expect(readTable(above + table, { instruction: '', tabs: false })).toBeUndefined();
  }
  for (const plain of [table, ',name\n0,Bo\n1,Al\n', '1,Al,x\nBo,Cy,y\nDi,Ed,z\n'])
    expect(fromHeader(plain)).toBe(plain);
});

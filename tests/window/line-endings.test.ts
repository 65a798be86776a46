import { expect, test } from 'vitest';
import { withEndingsOf } from '../../renderer/editor/line-endings.ts';

test.each([
  ['a\r\nb\r\n', 'a\nnew\nb\n', 'a\r\nnew\r\nb\r\n'],
  ['a\nb', 'a\r\nb\r\nc', 'a\nb\nc'],
  ['a\r\nb\nc\r\nd', 'b\nc\nd\ne', 'b\nc\r\nd\r\ne'],
  ['', 'a\nb', 'a\nb'],
])('%j edited to %j is saved as %j', (original, edited, saved) => {
  expect(withEndingsOf(original, edited)).toBe(saved);
});

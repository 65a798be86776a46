import { structuredPatch } from 'diff';

export const GAP = '@';

/** Past this many changed lines, comparing would stall the window. */
const MOST_EDITS = 1000;

/** Each line begins with "+", "-", a space, or the mark of a gap. */
export function diffLines(before: string, after: string, context: number): string[] {
  const patch =
    before && after && structuredPatch('', '', before, after, '', '', { context, maxEditLength: MOST_EDITS });
  if (patch) {
    return patch.hunks
      .flatMap(({ lines }) => [GAP, ...lines.filter((line) => !line.startsWith('\\'))])
      .slice(1);
  }
  const marked = (mark: string, text: string): string[] =>
    text
      ? text
          .replace(/\n$/, '')
          .split('\n')
          .map((line) => mark + line)
      : [];
  return [...marked('-', before), ...marked('+', after)];
}

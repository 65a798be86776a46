import type { Span } from '#shared/rule.ts';
import { isHeading, type Line, readLine, saysNothing } from '../lines.ts';
import { countWords, mentions, wording } from '../values.ts';
import type { Piece } from './reading.ts';

/** One line of a document, and the part that it plays. */
export interface Entry {
  role: 'filler' | 'heading' | 'header' | 'row' | 'label' | 'item' | 'prose' | 'caption';
  text: string;
  span: Span;
  line: Line;
  section: string;
  pieces: Piece[];
}

export function isProse(text: string): boolean {
  const words = countWords(text);
  return words >= 12 || (words >= 4 && /[.!?]["”)]?$/.test(text.trim()));
}

export function outlineOf(text: string, instruction: string): Entry[] {
  const lines = text.trimEnd().split('\n');
  const entries: Entry[] = [];
  let [start, section, header] = [0, '', [] as string[]];
  for (const [index, raw] of lines.entries()) {
    const line = readLine(raw);
    const span = { start, end: start + raw.length };
    const role = roleOf(raw, line, lines[index + 1] ?? '', entries.at(-1), instruction);
    const piece = (subject: Piece['subject'], from: number, to: number): Piece => {
      const part = raw.slice(from, to);
      const at = span.start + from + part.length - part.trimStart().length;
      return {
        subject: { ...subject, section },
        text: part.trim(),
        span: { start: at, end: at + part.trim().length },
      };
    };
    let pieces: Piece[] = [];
    if (role === 'heading') {
      section = wording(line.values[0] ?? '');
      pieces = [piece({ heading: section }, raw.indexOf(line.kind) + line.kind.length, raw.length)];
    } else if (role === 'header') {
      header = line.values.map(wording);
    } else if (role === 'row') {
      let from = /^\s*\|?/.exec(raw)?.[0].length ?? 0;
      pieces = line.values.map((cell, at) => {
        from += cell.length + 1;
        const subject = { column: header[at] ?? `${at + 1}`, row: wording(line.values[0] ?? '') };
        return piece(subject, from - cell.length - 1, from - 1);
      });
    } else if (role === 'label') {
      const [lead = '', label = ''] = /^\s*(?:(?:[-*+•]|\d+[.)])\s+)?([^:]*):(?:\*\*(?=\s))?/.exec(raw) ?? [];
      pieces = [piece({ label: wording(label) }, lead.length, raw.length)];
    } else if (role !== 'filler') {
      pieces = [piece({ text: raw.trim() }, 0, raw.length)];
    }
    if (line.kind !== 'row') header = [];
    entries.push({ role, text: raw, span, line, section, pieces });
    start = span.end + 1;
  }
  return entries;
}

function roleOf(
  raw: string,
  line: Line,
  next: string,
  previous: Entry | undefined,
  instruction: string,
): Entry['role'] {
  if (saysNothing(raw)) return 'filler';
  if (isHeading(line)) return 'heading';
  const underlined = next.trim() !== '' && saysNothing(next);
  if (line.kind === 'row') return underlined && previous?.line.kind !== 'row' ? 'header' : 'row';
  if (line.kind === 'text') {
    if (underlined || /^\s*(```|\[.*\]\s*$)/.test(raw)) return 'caption';
    // The end of a paragraph can be short.
    const wrapped = previous?.role === 'prose' && !previous.line.marker;
    return !line.marker && (isProse(raw) || wrapped || (countWords(raw) > 7 && /^\p{Ll}/u.test(next)))
      ? 'prose'
      : 'item';
  }
  if (!line.values[0]) return 'caption';
  const label = line.kind.slice(0, -1);
  const sentence = isProse(raw) && !line.marker && countWords(label) > 2 && !mentions(instruction, label);
  return sentence ? 'prose' : 'label';
}

/** Neighbours that make up one list: table rows, `label: value` lines or items. Nested lists make none. */
export function runsOf(entries: Entry[], movable: (entry: Entry) => boolean): Entry[][] {
  const runs: Entry[][] = [];
  let last: string | undefined;
  for (const [index, entry] of entries.entries()) {
    const { role, line } = entry;
    const parent =
      !line.nested && (entries[index + 1]?.line.nested || (!line.marker && entries[index + 1]?.line.marker));
    const listed =
      ['row', 'label', 'item'].includes(role) && !parent && !/\d/.test(line.marker) && movable(entry);
    const key = listed ? `${line.marker || role} ${line.nested}` : undefined;
    if (key && key === last) runs.at(-1)?.push(entry);
    else if (key) runs.push([entry]);
    last = key;
  }
  // Where labels come round again, their order says which record each belongs to.
  return runs.filter(
    (run) => run.length > 1 && [1, run.length].includes(new Set(run.map(labelOrRole(run))).size),
  );
}

const labelOrRole =
  (run: Entry[]) =>
  ({ line }: Entry): string =>
    run.every(({ role }) => role === 'label') ? line.kind : '';

import { count } from '#shared/format.ts';
import type { Must } from '#shared/rule.ts';

export type Kind = Must['be'];

/** In the order that they are offered. */
export const KINDS: Record<Kind, { label: string; hint: string }> = {
  exact: { label: 'Exact', hint: 'It must say what the solution says.' },
  'any-order': { label: 'In any order', hint: 'The same lines, rows or items, in whatever order.' },
  number: { label: 'A number, within a tolerance', hint: 'A number beside the same label, close enough.' },
  'one-of': { label: 'One of several', hint: 'Any one of these passes.' },
  'anything-but': { label: 'Anything but', hint: 'Any text passes that mentions none of these.' },
  'at-least': { label: 'Any words that mention…', hint: 'It must mention all of these, and may say more.' },
  pattern: { label: 'A pattern', hint: 'A regular expression that the whole of it must match.' },
  free: { label: 'Free', hint: 'The solver may use its own words, but must write something.' },
};

/** What has been entered for each kind, so that trying another kind loses nothing. */
export interface Entries {
  be: Kind;
  tolerance: number | string;
  'one-of': string;
  'anything-but': string;
  'at-least': string;
  pattern: string;
}

/** The numbers and codes among several words, one a line. Left free, a wrong figure would pass. */
function figuresIn(text: string): string {
  if (!/\s/.test(text)) return '';
  const words = text
    .replace(/^\s*\d+[.)]\s/gm, '')
    .split(/\s+/)
    .filter((word) => /\d/.test(word));
  return [...new Set(words.map((word) => word.replace(/^[("'“*`]+|[^\p{L}\d%]+$/gu, '')))].join('\n');
}

/** Starts from the rule that is being changed, and otherwise from the selected text. */
export function entriesOf(selected: string, must: Must | undefined): Entries {
  const figures = figuresIn(selected);
  return {
    be: must?.be ?? (figures ? 'at-least' : 'free'),
    tolerance: must?.be === 'number' ? must.tolerance : '',
    'one-of': must?.be === 'one-of' ? must.values.join('\n') : selected,
    'anything-but': must?.be === 'anything-but' ? must.values.join('\n') : '',
    'at-least': must?.be === 'at-least' ? must.items.join('\n') : figures || selected,
    pattern: must?.be === 'pattern' ? must.pattern : '',
  };
}

/** The rule, or what is missing from it. */
export function mustOf(entries: Entries): Must | string {
  const { be, tolerance, pattern } = entries;
  switch (be) {
    case 'number':
      return tolerance !== '' && Number(tolerance) >= 0
        ? { be, tolerance: Number(tolerance) }
        : 'Say how far off it may be, such as 0.5.';
    case 'pattern':
      return pattern ? { be, pattern } : 'Give a pattern, or choose a common one.';
    case 'one-of':
    case 'anything-but':
    case 'at-least': {
      const lines = entries[be].split('\n').flatMap((line) => line.trim() || []);
      if (lines.length === 0) return 'Give at least one.';
      return be === 'at-least' ? { be, items: lines } : { be, values: lines };
    }
    default:
      return { be };
  }
}

/** Short enough to stand in a line of the output. */
export function tagOf(must: Must): string {
  switch (must.be) {
    case 'number':
      return `± ${must.tolerance}`;
    case 'one-of':
      return `one of ${must.values.length}`;
    case 'at-least':
      return must.items.join().length > 20
        ? `mentions ${count(must.items.length, 'item')}`
        : `mentions ${must.items.join(', ')}`;
    default:
      return must.be.replace('-', ' ');
  }
}

/** How much a rule lets through, which gives it its colour. */
export function toneOf({ be }: Must): 'exact' | 'loose' | 'free' {
  return be === 'exact' || be === 'free' ? be : 'loose';
}

import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import type { Span } from '#shared/rule.ts';

export interface Sentence extends Span {
  /** For a list item, the sentence that introduces its list. */
  intro?: Sentence;
  /** The heading that it stands under. */
  heading?: string;
}

/** No sentence ends inside these. "No." is a number, unless it is "yes or no". */
const UNBROKEN =
  /`[^`]*`|\([^()]*\)|\b(?:e\.g|i\.e|vs|(?<!\bor )no|mrs?|ms|dr|st|approx)\.(?= )|\b[A-Z]\.(?= [A-Z])/gi;
/** After a full stop, or after a line that is too short to have been wrapped. */
const BREAK =
  /(?<=[.!?]["'”’*_]*)\s+(?![\p{Ll}\s])|(?<=[。！？])\s*|(?<=^.{0,59}[^,:\s]) *\n\s*(?=\p{Lu})/gmu;
const TABLE = /^\s*\|.*\|\s*\n\s*\|[\s:|-]+\|/;

/** Sentences and list items. A code block or a format example belongs to the sentence that introduces it. */
export function splitInstruction(instruction: string): Sentence[] {
  const sentences: Sentence[] = [];
  let heading: (Span & { text: string }) | undefined;
  const textOf = ({ start, end }: Span): string => instruction.slice(start, end);
  const introducing = (): Sentence | undefined => {
    const last = sentences.at(-1);
    return last && last.end > (heading?.start ?? -1) ? last : undefined;
  };
  const announces = (span?: Span): boolean =>
    !!span && /:[*_]*(\n|$)/.test(textOf(span)) && !textOf(span).endsWith('```');
  const attach = ({ start, end }: Span): void => {
    const last = introducing();
    if (last) last.end = end;
    else sentences.push({ start: heading?.start ?? start, end, heading: heading?.text });
  };

  const visit = (node: Nodes, intro?: Sentence, inItem = false): void => {
    const span = { start: node.position?.start.offset ?? 0, end: node.position?.end.offset ?? 0 };
    const [text, before] = [textOf(span), introducing()];
    if (node.type === 'heading') {
      heading = { ...span, text };
    } else if (node.type === 'list' && !(before && node.children.every(isValue))) {
      const lead = inItem || announces(before) ? before : undefined;
      for (const item of node.children) for (const child of item.children) visit(child, lead, true);
    } else if (
      node.type === 'paragraph' &&
      !TABLE.test(text) &&
      (inItem || !announces(before) || !isExample(text))
    ) {
      for (const each of sentencesIn(text, span.start))
        sentences.push({ ...each, intro, heading: heading?.text });
    } else if (node.type === 'blockquote' && !announces(before)) {
      for (const child of node.children) visit(child);
    } else if (node.type !== 'thematicBreak' && node.type !== 'definition' && !text.startsWith('<!--')) {
      attach(span);
    }
  };
  for (const node of fromMarkdown(instruction).children) visit(node);
  return sentences;
}

function sentencesIn(paragraph: string, offset: number): Span[] {
  const masked = paragraph.replace(UNBROKEN, (found) => 'X'.repeat(found.length));
  const spans: Span[] = [];
  let start = 0;
  for (const { index, 0: gap } of masked.matchAll(BREAK)) {
    // The lines below "Use this format:" are its example.
    if (/:[*_]* *\n/.test(masked.slice(start, index)) && isExample(masked.slice(start, index))) continue;
    spans.push({ start, end: index });
    start = index + gap.length;
  }
  return [...spans, { start, end: paragraph.length }]
    .filter((span) => /[\p{L}\p{N}]/u.test(paragraph.slice(span.start, span.end)))
    .map((span) => ({ start: offset + span.start, end: offset + span.end }));
}

/** Lines that do not end as prose does. */
const isExample = (text: string): boolean => !/[.!?:][*_"”)]*$/.test(text);

/** A list item that is only a name, or a word or two. */
function isValue(node: Nodes): boolean {
  const prose = (each: Nodes): string => {
    if (each.type === 'text') return each.value;
    return 'children' in each ? each.children.map(prose).join(' ') : 'x';
  };
  const words = prose(node).trim().split(/\s+/);
  return words.length === 1 || (words.length === 2 && !/^\p{Lu}/u.test(words[0] ?? ''));
}

import { extname } from 'node:path/posix';
import { ANSWER } from '#shared/example.ts';
import { nameOf, parentOf } from '../../support/paths.ts';

/** What the instruction says in so many words about one output. Only such words rule a variant out. */
export interface Wishes {
  sentences: string[];
  /** The sentence that asks for an order, and the one that waives it. */
  order?: string;
  anyOrder?: string;
  bytes: boolean;
  /** The wording and the layout of each line count. */
  verbatim: boolean;
  /** Bullets are asked for, or forbidden. */
  bullets: boolean;
  exactHeader: boolean;
  numberFormat: boolean;
  /** It speaks of copying, splitting, merging or the like. */
  mechanical: boolean;
  /** What an edit leaves alone must keep its layout. */
  keepLayout: boolean;
}

const anyOf = (...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => `\\b(?:${source})`).join('|'), 'i');

const ANY_ORDER = anyOf(
  /(any|whatever|whichever|no particular|no special|arbitrary) order/,
  /order\b[^.;]{0,40}(not matter|n['’]t matter|not important|unimportant|irrelevant|up to you|is free)/,
  /(need not|not need to|n['’]t need to|no need to|not have to|n['’]t have to) (be )?(sort|order)\w*|unsorted/,
);
const ORDER = anyOf(
  /sort(ed|ing|s)?\b(?![^.;]{0,40}\binto\b[^.;]{0,30}(folder|director))(?! (of|out)\b)/,
  /in order\b(?! to\b)|order(ed)? (\w+ ){0,2}(by|from)\b|order (of|in which|they|that|given|shown|listed)\b/,
  /(same|this|that|original|following|reverse|their|its|row|line|date|time|name|file|numeric\w*|increasing|decreasing) order\b/,
  /(keep|preserv|retain|maintain)\w* (the )?order|alphabeti|chronolog|lexicograph|ascending|descending|reverse|rank|a (to|-) ?z\b/,
  /(\w+est|most \w+|most|least|worst|best|recent) (\w+ ){0,2}(first|last|at the top)\b|(\w+est|most|least|high|low) (\w+ )?to (the )?(\w+est|most|least|high|low)\b/,
);
/** An order told by where items stand. A bare "before" or "then" is more often about dates or steps. */
const RELATIVE_ORDER = anyOf(
  /(comes?|go(es)?|appears?|stands?|listed|placed) (\w+ly |only |right )?((before|after|ahead of)\b(?! \d)|first\b|last\b)/,
  /(before|after|ahead of) (the |all |any )?(\w+ )?(ones|those|others|rest)\b|preced(es?|ed by)\b/,
  /(each|every)\b[^.;]{0,40}\b(before|after) (the one|its|their|any|everything|whatever)\b/,
  /(put|place) (\w+ ){1,4}(before|ahead of) (?!you\b|\w+ing\b|\d)/,
  /first\b[^.;]{0,80}\b(followed by|then (the|those|all|any|every\w*|\w+[^\Ws]s))\b/,
  /in (\w+ ){0,2}sequence\b|sequence (in which|they|that|of (events|steps))\b|sequentially/,
);
/** Where one of these stands says nothing about the order of the items. */
const FRAME = /.*\b(header|heading|title|totals?|columns?|(first|last) (line|row))\b.*/gi;
/** The order of columns or keys is not that of rows. */
const COLUMN_ORDER =
  /\b(columns?|keys|fields|header)\b[^.;]{0,80}?\bin (this|that|the following|the same) order\b(?! as)/gi;
/** A place in the tree, as in "keep the newest at the top level", is no place in a list. */
const TOP_FOLDER = /\btop([ -]level|( of (the|this|that|each|its|their))? (folder|directory|tree))\b/gi;
/** Frees all of a file's rows, and not only those of a group. */
const ANY_ROW_ORDER =
  /^(?!.*\b(within|under|among|inside|ties?|same)\b).*\b(rows?|lines?)\b[^.;]{0,40}\bany order/i;
const FILE_NAME = /\S+\.[a-z]{2,4}\b/g;
const VERBATIM = anyOf(
  /verbatim|word[ -]for[ -]word|character[ -]for[ -]character/,
  /exact(ly)?,? (\w+ ){0,2}(text|content|wording|format|form|layout|string|sentence|words)s?\b/,
  /exactly(:| as\b| like\b| th(is|ese)\b| the (following|line)\b)|(read|say|contain|hold)\w* exactly [`"“']/,
  /(text|content|wording|format|layout|line)s? (\w+ ){0,3}exactly\b(?! (\d|one|two|three|four|five|six|once))/,
);
/** "Exactly" about these is not about the content. */
const NOT_CONTENT =
  /\bexact(ly)?,? (\w+ ){0,2}(columns|keys|fields|header|names?|files|folders)\b|\b(header|named|called|names?|spel[lt]\w*)\b[^.;]{0,30}\bexactly\b/gi;
const EXACT_HEADER = /\bheader\b[^.;]{0,30}\bexactly\b|\bexact(ly)? (\w+ ){0,2}header\b/i;
export const DECIMALS = /\b(\d|one|two|three|four|no)[ -](decimal|digits after|d\.?p\b)/i;
const NUMBER_FORMAT = anyOf(
  /(no|without|with) (an? |the |any )?(currency|dollar|pound|euro|thousands?|[$€£])/,
  /numbers? format|whole numbers?|plain numbers?|digits only|as an? integer|zero[ -]padded/,
);

function sentencesOf(instruction: string): string[] {
  const sentences = instruction.split(/(?<=[.!?])\s+(?=[\p{Lu}`*])|\n\s*\n|\n(?=\s*(?:[-*+#]|\d+[.)])\s)/u);
  return sentences.map((sentence) => sentence.replace(/\s+/g, ' ').trim()).filter(Boolean);
}

/** A sentence is about the outputs that it names, or else those last named, or else all of them. */
export function wishesFor(instruction: string, places: string[]): Map<string, Wishes> {
  const about = new Map(places.map((place): [string, string[]] => [place, []]));
  const isNamed = (place: string, text: string): boolean => place !== ANSWER && text.includes(nameOf(place));
  const unnamed = new Set(places.filter((place) => !isNamed(place, instruction)));
  let current = places;
  for (const sentence of sentencesOf(instruction)) {
    const named = places.filter((place) =>
      unnamed.has(place) ? hintsAt(place, sentence) : isNamed(place, sentence),
    );
    if (named.length > 0) current = named;
    const general = /\b(both|all( \w+)?|each|every) (files?|lists?|outputs?|reports?|tables?)\b/i.test(
      sentence,
    );
    // Nothing says where an output that is never named is spoken of.
    const reached =
      general && named.length === 0 ? places : new Set([...current, ...(named.length > 0 ? [] : unnamed)]);
    for (const place of reached) about.get(place)?.push(sentence);
  }
  const known = new Map<string, Wishes>();
  return new Map(
    places.map((place) => {
      const sentences = about.get(place) ?? [];
      const wishes = known.get(sentences.join()) ?? wishesIn(sentences);
      known.set(sentences.join(), wishes);
      return [place, wishes];
    }),
  );
}

function hintsAt(place: string, sentence: string): boolean {
  if (place === ANSWER) return /\b(reply|answer|tell me)\b/i.test(sentence);
  const folder = place.split('/')[0] ?? '';
  return (
    (parentOf(place) !== '' && sentence.includes(folder)) ||
    (extname(place) !== '' && sentence.includes(extname(place)))
  );
}

function wishesIn(sentences: string[]): Wishes {
  // A name in backticks, such as `sorted.txt`, asks for nothing.
  const words = (sentence: string): string => sentence.replace(/`[^`]*`/g, '`…`').replace(FILE_NAME, '…');
  const find = (pattern: RegExp, ...apartFrom: RegExp[]): string | undefined =>
    sentences.find((sentence) =>
      pattern.test(apartFrom.reduce((text, other) => text.replace(other, ' '), words(sentence))),
    );
  const says = (pattern: RegExp, ...apartFrom: RegExp[]): boolean =>
    find(pattern, ...apartFrom) !== undefined;
  const wishes: Wishes = {
    sentences,
    order: find(ORDER, ANY_ORDER, COLUMN_ORDER, TOP_FOLDER) ?? find(RELATIVE_ORDER, FRAME),
    anyOrder: find(ANY_ORDER),
    bytes: says(/\bbyte[ -]for[ -]byte|\bbyte[ -]identical/i),
    verbatim: says(
      VERBATIM,
      NOT_CONTENT,
      /\b(leave|keep|stay|remain)\w* [^.;]{0,50}exactly as\b/gi,
      /\bexactly as (it|they)\b/gi,
    ),
    bullets: says(/\b(no|without) (\w+ )?(bullets?|numbering|dashes|markers)/i),
    exactHeader: says(EXACT_HEADER),
    numberFormat: says(NUMBER_FORMAT) || says(DECIMALS, /\bround\w* (\w+ ){0,4}to \w+ decimal/gi),
    mechanical: says(
      /\b(cop(y|ies)|split|merg|concatenat|combin|join|(upper|lower)[ -]?cas|capital|duplicate |back ?up|redact|replac)/i,
    ),
    keepLayout: says(/\b(formatting|layout|indentation|comments|other lines?)\b/i),
  };
  // What is said before any file is named may be about other work, so it yields to a file's own waiver.
  const named = sentences.findIndex((sentence) => sentence.search(FILE_NAME) >= 0);
  if (named > 0 && ANY_ROW_ORDER.test(words(sentences[named] ?? '')))
    return { ...wishes, order: wishesIn(sentences.slice(named)).order };
  return wishes;
}

import type { Span } from '#shared/rule.ts';
import { holds } from '#shared/rule.ts';
import { type Form, readForm } from './answer-form.ts';
import { isFiller, keyOf, type Mention, mentionsIn, SIGN, signOf, wordsOf } from './mentions.ts';
import { type Question, readQuestion } from './question.ts';

export interface AnswerValue extends Mention {
  /** The words that tell it from the answer's other values of its kind, such as "unpaid". */
  label?: string;
  /** Whether it is one of a list of like items. */
  listed: boolean;
}

export interface AnswerReading extends Question {
  /** What the answer states, in its order. A reply that changes or lacks one of these is wrong. */
  values: AnswerValue[];
  /** What it or the instruction mentions in passing. */
  asides: Mention[];
  /** Only where the instruction dictates one. */
  form?: Form;
}

const CHATTER = /^\W*(?:all )?(?:done|ok(?:ay)?|finished|complete[d]?|task (?:is )?(?:done|completed?))\W*$/i;
const BULLET = /^ *(?:[-*•]|\d+[.)]) +/;
const CLAUSE_END = /\n|[;,.!?](?:\s+(?:and )?|$)|\s(?:and|&)\s|(?<!\d),|,(?!\d)/g;
const LINK = /:\s|\s(?:is|are|was|were|=)\s/g;
const SIGNED_WORD = new RegExp(String.raw`[\p{L}\p{M}\p{N}]+(?:[-'’]\p{L}+)*(?:${SIGN})?`, 'gu');
/** What stands before a figure that only says how the answer was reached. */
const IN_PASSING =
  /\b(?:the|all|across|among|(?:\d|out) of|(?:check|summ|scann|review|search)(?:ed|ing)|read) $/i;
/** More words than this are prose, and no name. */
const MAX_NAME_WORDS = 4;

/** The values in a final answer, with their places in it, and what the instruction asks of it. */
export function readAnswer(answer: string, instruction: string): AnswerReading {
  const question = readQuestion(instruction);
  const text = question.ids ? withIdsApart(withoutDressing(answer)) : withoutDressing(answer);
  const told = new Set(wordsOf(instruction).map(stem));
  const isNew = (word: string): boolean => !isFiller(word) && !told.has(stem(word));
  const given = mentionsIn(instruction).filter(
    (each) => each.kind !== 'yes-no' && !isOpening(each, instruction),
  );
  const givenKeys = new Set(given.map(keyOf));

  const clauses = clausesOf(text);
  const mentions = mentionsIn(text).filter((mention) => !opensSentence(mention, text));
  const isGiven = (mention: Mention): boolean =>
    mention.kind === 'name' && !signOf(mention.text)
      ? !wordsOf(mention.text).some(isNew)
      : givenKeys.has(keyOf(mention));
  const isPassing = ({ kind, start, end }: Mention): boolean =>
    kind === 'number' &&
    (question.withoutFigures || (IN_PASSING.test(text.slice(0, start)) && /^ \p{L}/u.test(text.slice(end))));

  const items = itemsOf(text, clauses, mentions, isNew);
  const fresh = mentions.filter((mention) => !isGiven(mention) || standsAlone(mention, text, clauses));
  const stated = [...fresh.filter((mention) => !isPassing(mention)), ...items];
  // An answer that picks one of the instruction's own options mentions nothing new.
  const found = [stated, phraseOf(text, mentions, isNew), fresh, mentions].find(
    (some) => some.length > 0,
  ) ?? [spanOf(text, 0, text.length)];
  const unique = found
    .filter((mention) => mention.text)
    .sort((a, b) => a.start - b.start)
    .map((mention, _, all) => describe(mention, all, text, clauses))
    .filter((value, at, all) => all.findIndex((other) => isSame(value, other)) === at);

  const chosen = new Set(unique.filter(isGiven).map(({ kind }) => kind));
  const keys = new Set(unique.map(keyOf));
  const form = readForm(answer, instruction);
  const asked = question.asked || (form !== undefined && /\bfinal output\b/i.test(instruction));
  return {
    ...question,
    form,
    asked: asked && (!CHATTER.test(answer) || !wordsOf(answer).some((word) => !told.has(stem(word)))),
    values: unique,
    asides: [...mentions, ...given.filter(({ kind }) => kind === 'number' || !chosen.has(kind))].filter(
      (mention) => !keys.has(keyOf(mention)),
    ),
  };
}

const stem = (word: string): string => word.toLowerCase().replace(/(?<=...)(?:ing|ed|es|e|s)$/, '');
const isSame = (a: AnswerValue, b: AnswerValue): boolean => keyOf(a) === keyOf(b) && a.label === b.label;

/** Blanks out reasoning, and all that stands outside answer tags. Every other character keeps its place. */
function withoutDressing(answer: string): string {
  const blank = (text: string): string => ' '.repeat(text.length);
  const spoken = answer.replace(/<think>.*?<\/think>/gis, blank);
  return /<answer>.*<\/answer>/is.test(spoken)
    ? spoken.replace(/(?:^|<\/answer>).*?(?:<answer>|$)/gis, (outside) => `${blank(outside.slice(1))}\n`)
    : spoken;
}

/** Where an answer holds nothing but digits and commas, these part its items. Every character keeps its place. */
function withIdsApart(text: string): string {
  const isBareList = /^[^\d$£€¥]*[1-9]\d*(?:,[1-9]\d*)+[\s.*`\]]*$/.test(text);
  const isAlone = mentionsIn(text).every((each) => each.kind === 'number' || opensSentence(each, text));
  return isBareList && isAlone && !/\b(?:total|sum)/i.test(text) ? text.replace(/(?<=\d),/g, '\n') : text;
}

/** The words between two places, without the marks around them. */
function spanOf(text: string, from: number, to: number): Mention {
  const raw = text.slice(from, to);
  const lead = /^(?: *(?:[-*•]|\d+[.)]) +)?[\s*`"'“‘[(]*(?:(?:the|an?) )?/i.exec(raw)?.[0].length ?? 0;
  const bare = raw.slice(lead).replace(/[\s*`"'”’\]).!:]+$/, '');
  return { kind: 'text', text: bare, start: from + lead, end: from + lead + bare.length };
}

function clausesOf(text: string): Span[] {
  const masked = text.replace(new RegExp(BULLET, 'gm'), (bullet) => ' '.repeat(bullet.length));
  const ends = [...masked.matchAll(CLAUSE_END)].map(({ index, 0: mark }) => [index, index + mark.length]);
  const cuts = [0, ...ends.flat(), text.length];
  return cuts.flatMap((start, at) => (at % 2 ? [] : [{ start, end: cuts[at + 1] ?? start }]));
}

const isOpening = ({ kind, text: name, start }: Mention, text: string): boolean =>
  kind === 'name' && !name.includes(' ') && /(?:^|[.!?]\s|\n)[\s*]*$/.test(text.slice(0, start));

/** A capital at the start of a sentence is no sign of a name, unless the word is a subject or an item. */
function opensSentence(mention: Mention, text: string): boolean {
  if (!isOpening(mention, text)) return false;
  const rest = text.slice(mention.end);
  return (
    /^ (?!(?:is|was|has|had|and|with|made|sold|\p{L}+ed)\b)[\p{L}\d]/u.test(rest) ||
    (/^\**:/.test(rest) && text.split(/:\s/).length < 3)
  );
}

function standsAlone(mention: Mention, text: string, clauses: Span[]): boolean {
  const clause = clauses.find((span) => holds(span, mention));
  if (!clause || wordsOf(text.slice(mention.end, clause.end)).length > 0) return false;
  const before = text.slice(clause.start, mention.start);
  return wordsOf(before).length === 0 || /(?::|\b(?:is|are|was|were))\W*$/.test(before);
}

/** Plain words that make up a list's item, or a field's value. */
function itemsOf(
  text: string,
  clauses: Span[],
  mentions: Mention[],
  isNew: (word: string) => boolean,
): Mention[] {
  const items = clauses.flatMap(({ start, end }) => {
    const link = [...text.slice(start, end).matchAll(LINK)].at(-1);
    const item = spanOf(text, link ? start + link.index + link[0].length : start, end);
    const words = wordsOf(item.text);
    const overlaps = mentions.some((mention) => mention.start < item.end && mention.end > item.start);
    const plain = words.length > 0 && words.length <= MAX_NAME_WORDS && !words.some(isFiller) && !overlaps;
    return plain ? [{ item, isNew: words.some(isNew) }] : [];
  });
  // One item alone is a phrase, whose words from the instruction are no part of the answer.
  return items.length > 1 || (mentions.length > 0 && items[0]?.isNew) ? items.map(({ item }) => item) : [];
}

/** The stretch of an answer that the instruction does not hold, or else what follows its "is". */
function phraseOf(text: string, mentions: Mention[], isNew: (word: string) => boolean): Mention[] {
  const words = [...text.matchAll(SIGNED_WORD)].filter(({ 0: word }) => wordsOf(word).some(isNew));
  const [first, last] = [words[0], words.at(-1)];
  if (mentions.length > 0) return [];
  if (first && last) return [spanOf(text, first.index, last.index + last[0].length)];
  const link = [...text.matchAll(LINK)].at(-1);
  return link ? [spanOf(text, link.index + link[0].length, text.length)] : [];
}

function describe(mention: Mention, all: Mention[], text: string, clauses: Span[]): AnswerValue {
  const wordsBeside = (value: Mention): string[] => {
    const { start, end } = clauses.find((span) => holds(span, value)) ?? value;
    return wordsOf(`${text.slice(start, value.start).replace(BULLET, '')} ${text.slice(value.end, end)}`);
  };
  const peers = all.filter((other) => other.kind === mention.kind);
  const labels = peers.map((peer) =>
    wordsBeside(peer).filter(
      (word) =>
        !/\d/.test(word) &&
        (!isFiller(word) || ['total', 'average', 'count', 'sum'].includes(word)) &&
        !peers.some((other) => other !== peer && wordsBeside(other).includes(word)),
    ),
  );
  // A list's lead-in stands beside its first item, and is no label.
  const labelled = labels.filter((words) => words.length > 0).length > 1;
  const label = labelled ? labels[peers.indexOf(mention)]?.join(' ') : undefined;
  return { ...mention, ...(label && { label }), listed: peers.length > 1 && !labelled };
}

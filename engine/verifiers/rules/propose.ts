import { type Must, ONE_WORDING, type Output } from '#shared/rule.ts';
import { isProse } from './formats/outline.ts';
import { isIdentifier, nameOfPiece, type Piece, type Reading, ruleAt } from './formats/reading.ts';
import type { Inputs } from './inputs.ts';
import { readLine } from './lines.ts';
import { isWhole, type Rule, type Subject } from './rule.ts';
import { countWords, folded, mentions, NUMBER, splitNumbers, wording } from './values.ts';
import { DECIMALS, type Wishes } from './wishes.ts';

const OWN_WORDS =
  /\b(summar(y|ies|i[sz]\w+)|expla(in|nation)\w*|own words|(an?|short|brief) (\w+ )?(note|comment|message|email|reply|remark)|descri(be|bing|ption)|reasons?|why|sentences?|paragraphs?|free[ -](text|form)|any wording)\b/i;
const FREE_NAME = /summary|explanation|notes?$|comments?$|reason|description|remarks?$|rationale|why/i;
const MENTION = /\b(mention|nam(e|es|ing)|includ|stat(e|es|ing)|giv(e|es|ing)|cit(e|es|ing)|quot)/i;
const APPROXIMATE = /\b(approximate(ly)?|roughly|estimated?|ballpark)\b/i;
const MARGIN =
  /(?:\bwithin|±|\+\/-|\bgive or take|\btolerance of) ?[$€£]?(\d+(?:\.\d+)?) ?(%|percent)?(?! ?(?:day|week|month|year|hour))/i;
const ROUNDED = /\bround(ed|ing)?\b[^.;]{0,40}\bto\b/i;
/** Of the value, for "approximately". */
const DEFAULT_SHARE = 0.02;

interface Source {
  reading: Reading;
  wishes: Wishes;
  instruction: string;
  inputs: Inputs;
  /** The text that was edited. */
  before?: string;
}

/** The rules that the instruction's wording suggests. */
export function proposeRules(source: Source): Rule[] {
  const { anyOrder, order } = source.wishes;
  const rules = [...proposeTolerances(source), ...proposeFreedom(source)];
  if (!anyOrder) return rules;
  const listed = valuesOf(source).filter((piece) => /, /.test(piece.text) && names(anyOrder, piece));
  const lists = source.reading.lists.filter(
    ({ subject }) => subject.field && mentions(anyOrder, subject.field),
  );
  const subjects: Subject[] = [
    ...(order || source.before !== undefined ? lists.map(({ subject }) => ({ field: subject.field })) : [{}]),
    ...listed.map(({ subject }) => subject).filter(({ field }) => field === undefined),
  ];
  return [...subjects.map((where) => proposed(where, { be: 'any-order' }, anyOrder)), ...rules];
}

const proposed = (where: Subject, must: Must, because: string): Rule => ({
  where,
  must,
  origin: 'instruction',
  because,
});

/** What the solution wrote, as against what an edit left. */
const valuesOf = ({ reading, before }: Source): Piece[] =>
  reading.pieces.filter(({ nests, text }) => !nests && text && !before?.includes(text));

function names(sentence: string, piece: Piece): boolean {
  const name = nameOfPiece(piece);
  return mentions(sentence, name) || mentions(sentence, name.replace(/[_-]/g, ' '));
}

function proposeTolerances(source: Source): Rule[] {
  const cues = source.wishes.sentences.filter(
    (each) => APPROXIMATE.test(each) || MARGIN.test(each) || (ROUNDED.test(each) && !DECIMALS.test(each)),
  );
  if (cues.length === 0) return [];
  const numeric = valuesOf(source).filter(
    (piece) => splitNumbers(piece.text).numbers.length === 1 && !isIdentifier(piece),
  );
  return cues.flatMap((cue) => {
    // The words next to the cue say which number is meant. Failing that, counts stay exact.
    const clauses = cue
      .split(/[,;]| and /)
      .filter((each) => [APPROXIMATE, MARGIN, ROUNDED].some((cue) => cue.test(each)));
    const choices = [
      numeric.filter((piece) => names(clauses.join(), piece)),
      numeric.filter((piece) => /\.\d/.test(piece.text) && names(cue, piece)),
      numeric.length === 1 ? numeric : numeric.filter(({ text }) => /\.\d/.test(text)),
    ];
    return (choices.find((pieces) => pieces.length > 0) ?? []).map((piece) =>
      proposed(piece.subject, { be: 'number', tolerance: toleranceFor(piece.text, cue) }, cue),
    );
  });
}

function toleranceFor(text: string, cue: string): number {
  const value = Math.abs(Number(splitNumbers(text).numbers[0]));
  const halfUnit = 0.5 / 10 ** (/\.(\d+)/.exec(text)?.[1]?.length ?? 0);
  const [, margin, percent] = MARGIN.exec(cue) ?? [];
  const stated = percent && !text.includes('%') ? (value * Number(margin)) / 100 : Number(margin);
  const tolerance = margin
    ? stated
    : APPROXIMATE.test(cue)
      ? Math.max(halfUnit, value * DEFAULT_SHARE)
      : halfUnit;
  return Number(tolerance.toPrecision(6));
}

/** Sentences that neither the instruction nor the state could have supplied. */
function ownWords(source: Source): Piece[] {
  const { instruction, inputs } = source;
  return valuesOf(source).filter(({ subject, text }) => {
    const said = subject.text === undefined ? text : (readLine(text).values.at(-1) ?? '');
    if (subject.heading !== undefined || countWords(said) < 3) return false;
    const bare = wording(said).replace(/[.!]$/, '');
    return !folded(instruction).includes(bare.toLowerCase()) && !inputs.hold(bare);
  });
}

function proposeFreedom(source: Source): Rule[] {
  const { reading, wishes } = source;
  const cues = wishes.sentences.filter((sentence) =>
    OWN_WORDS.test(sentence.replace(/\S+\.[a-z]{2,4}\b/g, '')),
  );
  const [firstCue] = cues;
  if (!firstCue || wishes.verbatim) return [];
  const own = ownWords(source);
  const rules: Rule[] = [];

  const ownNames = new Set(own.map(nameOfPiece));
  for (const name of ownNames) {
    const pieces = valuesOf(source).filter((piece) => name && nameOfPiece(piece) === name);
    const [first] = pieces;
    // Values that come round again, such as "paid in full", are a vocabulary and not prose.
    if (!first || (!FREE_NAME.test(name) && !pieces.every(({ text }) => isProse(text)))) continue;
    const cue = cues.find((each) => names(each, first)) ?? firstCue;
    const musts = pieces.map(({ text }) =>
      MENTION.test(cue) ? freeOrFacts(text, source) : ({ be: 'free' } as const),
    );
    const { column, field, label } = first.subject;
    if (source.before === undefined && musts.every(({ be }) => be === 'free')) {
      rules.push(proposed({ column, field, label }, { be: 'free' }, cue));
    } else {
      rules.push(...pieces.map(({ subject }, at) => proposed(subject, musts[at] ?? { be: 'free' }, cue)));
    }
  }

  // A paragraph is one passage, with any short lines that belong to it.
  const worded = new Set(
    own.filter(({ subject, text }) => subject.text !== undefined && isSentence(text, subject.section)),
  );
  const passages: Piece[][] = [];
  for (const [index, piece] of reading.pieces.entries()) {
    const last = passages.at(-1);
    const previous = reading.pieces[index - 1];
    const follows = previous !== undefined && last?.at(-1) === previous && piece.subject.text !== undefined;
    const wraps =
      follows &&
      !/[.!?:]$/.test(previous.text) &&
      piece.span.start - previous.span.end < 2 &&
      !readLine(piece.text).marker;
    if (follows && (worded.has(piece) || wraps)) last.push(piece);
    else if (
      worded.has(piece) ||
      (own.includes(piece) &&
        piece.subject.text &&
        countWords(piece.text) > 7 &&
        !readLine(piece.text).marker)
    )
      passages.push([piece]);
  }
  for (const passage of passages) {
    const text = passage.map((piece) => piece.text).join('\n');
    rules.push(proposed({ text, section: passage[0]?.subject.section }, freeOrFacts(text, source), firstCue));
  }
  return rules;
}

/** A bulleted line counts as prose only under a heading that says so. */
const isSentence = (text: string, section = ''): boolean =>
  isProse(text) && (!readLine(text).marker || FREE_NAME.test(section));

/** The numbers, codes and names in some prose, which any other wording of it would also hold. */
function freeOrFacts(text: string, { inputs }: Source): Must {
  const plain = wording(text.replace(/^\s*\d+[.)]\s/gm, ''));
  const codes =
    plain.match(/[\w./@-]*(?:\d[-/:]\d|\p{L}-?\d|\w[_@]\w|\w\.[a-z]{2,4}\b)[\w/@:-]*(?:\.\w+)*/gu) ?? [];
  const rest = codes.reduce((left, code) => left.replace(code, '…'), plain);
  const numbers = (rest.match(NUMBER) ?? []).filter((number) => !/^(19|20)\d\d$/.test(number));
  const capitalised = [...rest.matchAll(/\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)*/gu)].flatMap(
    ({ 0: name, index }) => {
      const opens = /(^|[.!?:] )$/.test(rest.slice(Math.max(0, index - 2), index));
      const known = [name, ...(opens ? [name.replace(/^\S+ ?/, '')] : [])].find(
        (each) => each && inputs.hold(each),
      );
      return known && !(opens && known === name && !inputs.name(name)) ? [known] : [];
    },
  );
  const items = [...new Set([...capitalised, ...codes, ...numbers])].filter((fact) => mentions(text, fact));
  return items.length > 0 ? { be: 'at-least', items } : { be: 'free' };
}

/** Set where a verdict rests on how some prose is worded, or says little about it. */
export function adviceFor(place: string, source: Source, rules: Rule[]): Output['advice'] {
  const prose = ownWords(source).filter(({ text }) => isProse(text));
  const whole = rules.find(
    ({ where, must, origin }) => origin === 'expert' && isWhole(where) && must.be !== 'any-order',
  );
  const origins = prose.map((piece) => (ruleAt(piece, rules) ?? whole)?.origin);
  const format = `In \`${place}\`, give each fact on a line of its own, as \`label: value\`. Put anything else under a last line \`Notes:\`, which is not graded.`;
  if (origins.includes(undefined)) {
    return { problem: `Its prose cannot be graded fairly: ${ONE_WORDING}.`, format };
  }
  return origins.includes('instruction')
    ? {
        problem: 'Its prose cannot be graded fairly: a false sentence that holds the right facts passes.',
        format,
      }
    : undefined;
}

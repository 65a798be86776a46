import type { Requirement } from '#shared/requirement.ts';
import type { Span } from '#shared/rule.ts';
import { escapePattern } from '../support/patterns.ts';
import { guessKinds } from './kinds.ts';
import type { Pin, Pins } from './pins.ts';
import { type Sentence, splitInstruction } from './spans.ts';
import { keywordsOf, likeness, plain } from './words.ts';

/** How alike a sentence must be to count as a rewording: anywhere, and in the very place of the old one. */
const REWORDED = 0.5;
const REWORDED_IN_PLACE = 0.25;

/** Splits the instruction as it is now, and gives each span the id and the choices that were pinned for it. */
export function reconcile(instruction: string, { next, requirements: pins }: Pins): Requirement[] {
  const sentences = pins
    .filter(({ span }) => span)
    .reduce((all, { text }) => carve(instruction, all, text), splitInstruction(instruction));
  const texts = sentences.map(({ start, end }) => instruction.slice(start, end));
  const [kinds, paired] = [guessKinds(instruction, sentences), pair(pins, texts)];
  let number = next;
  return sentences.map(({ start, end }, index) => {
    const [pin, text] = [paired.get(index), instruction.slice(start, end)];
    return {
      id: pin?.id ?? `R${number++}`,
      text,
      start,
      end,
      kind: pin?.kind ?? kinds[index] ?? 'outcome',
      chosen: { kind: !!pin?.kind, span: !!pin?.span && plain(pin.text) === plain(text) },
      linked: pin?.linked ?? [],
      unlinked: pin?.unlinked ?? [],
    };
  });
}

/** Without the white space at its ends. Undefined if it holds no word. */
export function trimmed(instruction: string, { start, end }: Span): Span | undefined {
  const text = instruction.slice(start, end);
  if (plain(text) === '') return undefined;
  return { start: end - text.trimStart().length, end: start + text.trimEnd().length };
}

/** Makes one span of `text`, if the instruction still has it, however its lines are wrapped. */
function carve(instruction: string, sentences: Sentence[], text: string): Sentence[] {
  const pattern = escapePattern(text.trim()).replace(/\s+/g, '\\s+');
  const places = Array.from(instruction.matchAll(new RegExp(pattern, 'g')), ({ index, 0: found }) => ({
    start: index,
    end: index + found.length,
  }));
  // A few words may also occur inside another sentence. A chosen span shares a bound with its own.
  const chosen =
    places.find((place) => sentences.some(({ start, end }) => start === place.start || end === place.end)) ??
    places[0];
  if (!chosen || plain(text) === '') return sentences;
  const rests = sentences.flatMap((sentence) =>
    [
      { start: sentence.start, end: Math.min(sentence.end, chosen.start) },
      { start: Math.max(sentence.start, chosen.end), end: sentence.end },
    ].flatMap((rest) => {
      const span = trimmed(instruction, rest);
      return span ? [{ ...sentence, ...span }] : [];
    }),
  );
  const first = sentences.find(({ end }) => end > chosen.start);
  return [...rests, { ...first, ...chosen }].sort((a, b) => a.start - b.start);
}

/** The pin of each text, by its index. The most alike are paired first. */
function pair(pins: readonly Pin[], texts: readonly string[]): Map<number, Pin> {
  const read = (text: string): { same: string; words: Set<string> } => ({
    same: plain(text),
    words: keywordsOf(text),
  });
  const now = texts.map(read);
  const candidates = pins
    .flatMap((pin, was) => {
      const before = read(pin.text);
      return now.flatMap(({ same, words }, index) => {
        const score = same === before.same ? 2 : likeness(words, before.words);
        return score >= REWORDED_IN_PLACE ? [{ pin, was, index, score }] : [];
      });
    })
    .sort((a, b) => b.score - a.score);

  const [paired, taken] = [new Map<number, Pin>(), new Set<Pin>()];
  for (const { pin, was, index, score } of candidates) {
    if (paired.has(index) || taken.has(pin)) continue;
    const inPlace = [-1, 1].some((step) =>
      pins[was + step] ? paired.get(index + step) === pins[was + step] : !texts[index + step],
    );
    if (score < REWORDED && !inPlace) continue;
    paired.set(index, pin);
    taken.add(pin);
  }
  return paired;
}

import { escapePattern } from '../support/patterns.ts';
import type { StateText } from '../validation/state-text.ts';
import { labelsIn } from './labels.ts';
import { keywordsOf, likeness, plain } from './words.ts';

/** Words that a solver computes from what it reads, and needs no telling. */
const COMPUTED =
  /^(\d+\p{L}{0,2}|\p{L}\d*|(jan|febr?)(uary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|(sept?|nov|dec)(ember)?|oct(ober)?|(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?)$/u;
const NAMING =
  /\bnam(ed?|ing)\b.{0,30}\b(after|for|by|with|like|the way|same)\b|\b(renam|prefix|suffix|extension|convention|naming)|\b(same|own|its|their) names?\b|[<{[][\w -]+[>}\]][\w-]*[./]|YYYY/i;
const FILE_NAME = /[\w-]+(?:\.[\w-]+)*\.[a-z]\w{1,4}\b/gi;
const CODE = /```.*\n([\s\S]*?)```|`([^`\n]+)`/g;

const wordsOf = (text: string): string[] =>
  plain(text)
    .split(' ')
    .filter((word) => word !== '');
const toldWords = (text: string): string[] => wordsOf(text).filter((word) => !COMPUTED.test(word));

/** The words, with anything or nothing between them, and any number for a number. */
function phrase(words: string[]): RegExp {
  const pattern = words.map((word) => word.replace(/\d+/g, '\\d+')).join('[^\\p{L}\\p{N}\\n]{0,4}\\n?');
  return new RegExp(`(?<!\\p{L})${pattern}(?!\\p{L})`, 'iu');
}

/** All that a solver can read: the instruction, and the names and texts in the state. */
export class Knowledge {
  readonly #instruction: string;
  readonly #paths: string[];
  readonly #state: string;
  /** The labels that the instruction spells out, in backticks or in an example. */
  readonly spelled: string[];

  constructor(instruction: string, state: StateText) {
    this.#instruction = instruction.normalize('NFKC');
    this.#paths = state.paths;
    this.#state = [...state.paths, ...state.texts.map(({ text }) => text)].join('\n').normalize('NFKC');
    this.spelled = Array.from(
      instruction.matchAll(CODE),
      ([, block, inline]) => block ?? inline ?? '',
    ).flatMap((code) => labelsIn(code, /^[\w ]+(,[\w ]+)+(\n|$)/.test(code) ? '.csv' : ''));
  }

  hasWords(text: string): boolean {
    return toldWords(text).every((word) => this.#has(phrase([word])));
  }

  hasLabel(label: string): boolean {
    const words = toldWords(label);
    if (words.length === 0 || this.#has(phrase(wordsOf(label))) || this.#has(phrase(words))) return true;
    // A label may be data in another order, as "Smith John" is.
    return words.length === 2 && phrase(words.toReversed()).test(this.#state);
  }

  isInState(label: string): boolean {
    return phrase(wordsOf(label)).test(this.#state);
  }

  /** `series` says that it is one of several names that were made alike, and so by some rule. */
  hasName(name: string, series: boolean): boolean {
    const stem = name.replace(/(?<=.)\.[a-z]\w{0,4}$/i, '');
    const exact = escapePattern(name.normalize('NFKC')).replace(/\d+/g, '\\d+');
    if (
      this.#has(
        new RegExp(`(?<![\\p{L}\\p{N}_-])${exact}(?![\\p{L}\\p{N}_]|-\\p{L})`, stem === name ? 'iu' : 'u'),
      )
    )
      return true;
    if (toldWords(stem).length === 0) return true;
    return (series || NAMING.test(this.#instruction)) && this.hasWords(stem);
  }

  /** The file name that is most like this one, of those that the solver is given and that are not there. */
  nearestName(name: string): string | undefined {
    const given = this.#instruction.match(FILE_NAME) ?? [];
    const absent = given.filter((each) => !this.#paths.some((path) => `/${path}`.endsWith(`/${each}`)));
    return nearest(name, absent) ?? this.nearestWording(name);
  }

  /** The run of words in the instruction that is most like this text. */
  nearestWording(text: string): string | undefined {
    const most = wordsOf(text).length + 2;
    const runs = this.#instruction.split(/[\n`":,;|]|\.\s/).flatMap((clause) => {
      const words = clause.trim().split(/\s+/);
      return words.flatMap((_, from) =>
        Array.from({ length: most }, (_, more) => words.slice(from, from + more + 1).join(' ')),
      );
    });
    return nearest(text, this.spelled) ?? nearest(text, runs);
  }

  #has(pattern: RegExp): boolean {
    return pattern.test(this.#instruction) || pattern.test(this.#state);
  }
}

/** Undefined unless one shares a word with the text. */
export function nearest(text: string, candidates: readonly string[]): string | undefined {
  const [words, keywords] = [new Set(wordsOf(text)), keywordsOf(text)];
  const scored = candidates.map((candidate) => ({
    candidate,
    score: likeness(keywords, keywordsOf(candidate)) + likeness(words, new Set(wordsOf(candidate))),
  }));
  return scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score)[0]?.candidate;
}

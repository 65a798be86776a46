import { escapePattern } from '../../../support/patterns.ts';
import { folded, mentions } from '../../../verifiers/rules/values.ts';
import type { RecordTree } from './record-tree.ts';

const QUOTED = /```.*\n([\s\S]*?)```|`([^`\n]+)`|["“]([^"”\n]+)["”]|\*\*([^*\n]+)\*\*|^ *> (.+)/gm;
/** What stands for a value in a quoted pattern, such as `Total: <n>`. */
const BLANK = /<[^<>\n]+>|\{+[^{}\n]+\}+|\[[^[\]\n]{2,}\]|\b[NX]\b|\n/;
const FIGURE = /#\d+|[\p{L}\d_]*\d(?:[\p{L}\d_]|[.,:/-]\d)*/gu;
const PLAIN_WORD = /^\p{L}\p{Ll}*$/u;
const OF_WRITING =
  /\b(comment|body|title|messag|descri|text|word|note|line|mention|say|writ|repl|contain|includ|start|end)/i;
const FEWEST_COPIED = 3;
const SHORTEST_NAME = 4;
const LONGEST_NAME = 200;
/** More words than this in a blank, and they are the writer's own. */
const LONGEST_VALUE = 3;

const wordsIn = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
const squeezed = (text: string): string => ` ${wordsIn(text).join(' ')} `;

function patternOf(line: string): RegExp[] {
  const pieces = line.trim().split(BLANK);
  // Blanks with nothing between them cannot be told apart.
  if (pieces.length < 2 || pieces.join('').trim() === '' || pieces.slice(1, -1).includes('')) return [];
  const fixed = pieces.map(escapePattern);
  return [new RegExp(`^${fixed.join('(.+?)')}$`)];
}

/** Tells the words that a solver is given, by the instruction and by the state, from those that it must choose. */
export class Sources {
  readonly #instruction: string;
  readonly #squeezed: string;
  readonly #quoted: string[];
  /** The quoted lines that have blanks. */
  readonly #patterns: RegExp[];
  /** The state's texts, and those of them that are short enough to be named in another. */
  readonly #texts = new Set<string>();
  readonly #names = new Set<string>();

  constructor(instruction: string, state: RecordTree) {
    this.#instruction = instruction;
    this.#squeezed = squeezed(instruction);
    this.#quoted = Array.from(instruction.matchAll(QUOTED), (match) => match.slice(1).join(''));
    this.#patterns = this.#quoted.flatMap((each) => each.split('\n')).flatMap(patternOf);
    for (const record of state.visible) {
      const { choices = {}, optional = [], derived = [], log } = state.kindOf(record);
      for (const [field, value] of Object.entries(record.fields)) {
        if (typeof value !== 'string' || field in choices || [...optional, ...derived].includes(field))
          continue;
        this.#texts.add(value.trim());
        if (!log && value.length >= SHORTEST_NAME && value.length <= LONGEST_NAME)
          this.#names.add(value.trim());
      }
    }
  }

  /** Whether the instruction has these words, in a row. */
  say(text: string): boolean {
    if (wordsIn(text).length > 0) return this.#squeezed.includes(squeezed(text));
    return text.trim() !== '' && this.#instruction.includes(text.trim());
  }

  /** Whether it has them as a quotation, in a sentence with one of the words that say what they are for. */
  quote(text: string, purposes: string[]): boolean {
    const instruction = this.#instruction;
    return [...instruction.matchAll(QUOTED)].some((match) => {
      if (squeezed(match.slice(1).join('')) !== squeezed(text)) return false;
      const before = instruction
        .slice(0, match.index)
        .split(/[.!?]\s/)
        .at(-1);
      const [after] = instruction.slice(match.index + match[0].length).split(/[.!?]\s|\n/);
      return wordsIn(`${before} ${after}`).some((word) => purposes.some((each) => word.startsWith(each)));
    });
  }

  /** Whether one of the state's texts has these words in a row, and they are too many to be there by chance. */
  hold(text: string): boolean {
    const words = squeezed(text);
    return (
      wordsIn(text).length >= FEWEST_COPIED && [...this.#texts].some((each) => squeezed(each).includes(words))
    );
  }

  /** Whether a text has no word of the writer's own. `before` is what was edited to get it. */
  dictate(text: string, before = ''): boolean {
    if (this.say(text) || this.#texts.has(text.trim())) return true;
    // An edit is told in plain words more often than it is quoted.
    const told = before && !text.includes(before.trim()) ? [this.#instruction] : this.#quoted;
    const given = new Set([...told, before, ...this.#namesIn(text)].flatMap(wordsIn));
    const rest = text.split('\n').filter((line) => !this.#fillsPattern(line));
    return rest.flatMap(wordsIn).every((word) => given.has(word) || /\d/.test(word));
  }

  /** What any other wording of a text must hold too: what is quoted, named, counted or kept. */
  factsIn(text: string, before = ''): string[] {
    const pieces = this.#quoted
      .filter((each) => !PLAIN_WORD.test(each) || this.#asksToWrite(each))
      .flatMap((each) => each.split(BLANK))
      .map((piece) => piece.trim());
    const kept = before.split('\n').map((line) => line.trim());
    const filled = text.split('\n').flatMap((line) => (this.#fillsPattern(line) ? line.trim() : []));
    const figures = text.replace(/^\s*\d+[.)]\s/gm, '').match(FIGURE) ?? [];
    // One plain word may be in the text by chance.
    const names = this.#namesIn(text).filter((name) => !PLAIN_WORD.test(name));
    const facts = [...new Set([...pieces, ...filled, ...kept, ...names, ...figures])].filter(
      (fact) => /[\p{L}\p{N}]/u.test(fact) && mentions(text, fact),
    );
    return facts.filter(
      (fact) => !facts.some((other) => folded(other).length > folded(fact).length && mentions(other, fact)),
    );
  }

  /** A word that is quoted as a label or a status is not thereby asked for in a comment. */
  #asksToWrite(word: string): boolean {
    const clauseBefore = (at: number): string =>
      this.#instruction
        .slice(0, at)
        .split(/[.!?;]\s|\b(?=label|tag|status|mark|set\b)/i)
        .at(-1) ?? '';
    return [...this.#instruction.matchAll(QUOTED)].some(
      (match) => match.slice(1).join('') === word && OF_WRITING.test(clauseBefore(match.index)),
    );
  }

  #fillsPattern(line: string): boolean {
    const isValue = (fill: string): boolean =>
      wordsIn(fill).length <= LONGEST_VALUE || this.#texts.has(fill.trim());
    return (
      line.length <= LONGEST_NAME &&
      this.#patterns.some((pattern) => pattern.exec(line.trim())?.slice(1).every(isValue))
    );
  }

  #namesIn(text: string): string[] {
    return [...this.#names].filter((name) => text.includes(name));
  }
}

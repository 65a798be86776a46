import { citationsIn } from '#shared/requirement.ts';
import type { Span } from '#shared/rule.ts';
import { holds } from '#shared/rule.ts';
import { INSTRUCTION_FILE, isPrivateFile, VERIFIER_FILE } from '#shared/task.ts';
import { nameOf } from '../support/paths.ts';
import { decode, detectEncoding } from '../support/text.ts';
import { FINGERPRINTS_KEY } from '../verifiers/draft/drafted-script.ts';
import { type TaskFiles, type TaskFolder, textOf } from '../workspace/task-folder.ts';
import { isGuard, type Topic } from './match.ts';
import { type Definition, outlinePython, type PythonOutline, type PythonString } from './python.ts';
import { plain } from './words.ts';

/** A string that the verifier may expect, and the line that holds it or that reads it from a side file. */
export interface Literal {
  text: string;
  line: number;
}

export interface CheckSource extends Topic {
  lines?: [number, number];
  cites: string[];
}

const PATH = /^[^\n\\*|^$]{0,200}(\/[^\n\\*|^$]*|[^.\s]\.[a-z]\w{0,4})$/i;
const MAX_SIDE_FILE_BYTES = 5_000_000;

export async function readVerifier({ files }: Pick<TaskFolder, 'files'>): Promise<VerifierSource> {
  const source = textOf(files, VERIFIER_FILE) ?? '';
  return new VerifierSource(source, await outlinePython(source), files);
}

/** What a verifier's text and side files say of its checks. */
export class VerifierSource {
  readonly #source: string;
  readonly #outline: PythonOutline;
  readonly #functions: Definition[];
  /** The strings that a literal stands for, when it names a side file or a key in one. */
  readonly #frozen = new Map<string, string[]>();
  readonly #lineStarts: number[];

  constructor(source: string, outline: PythonOutline, files: TaskFiles) {
    this.#source = source;
    this.#outline = outline;
    this.#functions = outline.definitions.filter(({ kind }) => kind === 'function');
    this.#lineStarts = [0, ...Array.from(source.matchAll(/\n/g), ({ index }) => index + 1)];
    const spelled = new Set(outline.strings.map(({ text }) => text));
    for (const [name, bytes] of files) {
      if (isPrivateFile(name) || name === VERIFIER_FILE || name === INSTRUCTION_FILE) continue;
      const encoding = bytes.length <= MAX_SIDE_FILE_BYTES && detectEncoding(bytes);
      const literal = [name, nameOf(name)].find((each) => spelled.has(each));
      if (!encoding || !literal) continue;
      const entries = entriesOf(decode(bytes, encoding));
      const rest = entries.filter(([key]) => !spelled.has(key) && key !== FINGERPRINTS_KEY);
      for (const [key, value] of entries) if (spelled.has(key)) this.#frozen.set(key, stringsIn(value));
      this.#frozen.set(literal, stringsIn(rest));
    }
  }

  /** The `check_` functions, if the verifier finds its checks by that prefix. */
  declaredChecks(): string[] {
    if (!this.#outline.strings.some(({ text }) => text === 'check_')) return [];
    return this.#functions.flatMap(({ name }) => /^check_(.+)/.exec(name)?.[1] ?? []);
  }

  check(name: string): CheckSource {
    const spans = this.#locate(name);
    const { strings, comments } = this.#outline;
    const within = (piece: Span): boolean => spans.some((span) => holds(span, piece));
    const remarks = [...comments, ...strings.filter(({ role }) => role === 'docstring')].filter(within);
    const own = this.#valuesIn(this.#withUses(spans, 'variable'));
    const all = this.#valuesIn(this.#withUses(spans));
    const [first] = spans;
    // A helper's strings say little about one check, unless the check has no path of its own.
    const paths = [own, all, name.split(' ')].map((texts) => texts.filter((text) => PATH.test(text)));
    return {
      words: [name, ...remarks.map(({ text }) => text), ...own],
      paths: [
        ...(paths.find((found) => found.length > 0) ?? []),
        ...own.filter((text) => /^[\w-]+$/.test(text)),
      ],
      lines: first && [this.#lineAt(first.start), this.#lineAt(first.end - 1)],
      cites: citationsIn([name, ...remarks.map(({ text }) => text)].join('\n')),
    };
  }

  /** All that it may expect, apart from what it says of things that must not change. */
  literals(): Literal[] {
    const guards = this.#functions.filter(({ name }) => isGuard(name));
    return this.#outline.strings
      .filter((string) => string.role === 'value' && !guards.some((guard) => holds(guard, string)))
      .flatMap(({ text, start }) =>
        [text, ...(this.#frozen.get(text) ?? [])].map((each) => ({ text: each, line: this.#lineAt(start) })),
      );
  }

  /** The function that is named after a check, or else the statements that spell its name out. */
  #locate(name: string): Span[] {
    const wanted = plain(name);
    const named = this.#functions.find((each) =>
      [each.name, each.name.replace(/^(check|test|verify)_/, '')].some((text) => plain(text) === wanted),
    );
    if (named) return [this.#withComments(named)];

    const nameIn = ({ text }: PythonString): string => plain(text.replace(/^(PASS|FAIL) +|: .*/gs, ''));
    const spellings = this.#outline.strings.filter((string) => nameIn(string) === wanted);
    const [first, last] = [spellings[0], spellings.at(-1)];
    if (!first || !last) return [];
    const owner = this.#functions.findLast((each) => holds(each, first));
    const printed = this.#outline.strings.filter(({ text }) => /^(PASS|FAIL) /.test(text));
    const alone =
      owner &&
      printed.includes(first) &&
      printed.every((each) => !holds(owner, each) || spellings.includes(each));
    if (alone) return [this.#withComments(owner)];
    const spans = spellings.map(({ statement }) => this.#withComments(statement));
    // A row such as ("total", verify_total) hands the work to a function of its own.
    const handed = this.#functions.filter((each) => {
      const uses = this.#outline.names.filter(({ text }) => text === each.name);
      return uses.length === 2 && uses.some((use) => holds(first.statement, use));
    });
    return [...handed.map((each) => this.#withComments(each)), ...spans];
  }

  /** With the comments just above it, and the one at the end of its last line. */
  #withComments(span: Span): Span {
    let { start, end } = span;
    for (const comment of this.#outline.comments.toReversed()) {
      const ownLine = /(^|\n)[ \t]*$/.test(
        this.#source.slice(Math.max(0, comment.start - 80), comment.start),
      );
      if (ownLine && comment.end <= start && /^\n[ \t]*$/.test(this.#source.slice(comment.end, start)))
        start = comment.start;
      if (!ownLine && comment.start >= end && /^[ ,]*$/.test(this.#source.slice(end, comment.start)))
        end = comment.end;
    }
    return { start, end };
  }

  /** Adds the definitions of the names that the spans use, and of those that these use. */
  #withUses(spans: Span[], only?: Definition['kind']): Span[] {
    const { names, definitions } = this.#outline;
    const found = new Set(spans);
    for (const span of found) {
      for (const use of names) {
        if (!holds(span, use)) continue;
        const visible = definitions.filter(
          (each) => each.name === use.text && (only ?? each.kind) === each.kind && this.#sees(use, each),
        );
        const nearest = visible.findLast(({ start }) => start <= use.start) ?? visible[0];
        if (nearest) found.add(nearest);
      }
    }
    return [...found];
  }

  #sees(use: Span, definition: Definition): boolean {
    return this.#functions.every(
      (each) => each === definition || !holds(each, definition) || holds(each, use),
    );
  }

  #valuesIn(spans: Span[]): string[] {
    return this.#outline.strings
      .filter((string) => string.role === 'value' && spans.some((span) => holds(span, string)))
      .flatMap(({ text }) => this.#frozen.get(text)?.slice(0, 200) ?? [text]);
  }

  #lineAt(offset: number): number {
    return this.#lineStarts.findLastIndex((start) => start <= offset) + 1;
  }
}

/** A JSON object's entries. Any other side file is one value. */
function entriesOf(text: string): [string, unknown][] {
  try {
    return Object.entries(JSON.parse(text));
  } catch {
    return [['', text]];
  }
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  if (Array.isArray(value)) return value.flatMap(stringsIn);
  return value && typeof value === 'object' ? Object.entries(value).flatMap(stringsIn) : [];
}

import type { FreePart } from '#shared/review.ts';
import { insertReferences, toReferences, type Variables } from '../../sandboxes/references.ts';
import { toJson } from '../../support/json.ts';
import type { TaskFiles } from '../../workspace/task-folder.ts';
import type { Demonstration } from '../demonstration.ts';
import { call, claimName, literal, multilineLiteral } from './python.ts';

const MAX_INLINE_LINES = 20;
const MAX_INLINE_WIDTH = 96;

/** What a draft is made from. */
export interface DraftSource {
  shown: Demonstration;
  /** The task's files, with any change that is yet to be saved. Read the rules from these. */
  files: TaskFiles;
}

/** One function of a draft. */
export interface DraftedCheck {
  /** Any words. They become the function's name, which is also the name that it prints. */
  name: string;
  /** One sentence on what must hold. */
  summary: string;
  /** Python statements, which may use any helper in the environment's templates. */
  body: string[];
  /** What it looks at, which helps to find the requirements that it is for. */
  paths?: string[];
  /** The name of the one thing that it is about. Requirements that give it are preferred. */
  subject?: string;
  /** Where its name says too little, the words by which a requirement would ask for it. */
  about?: string[];
  /** What was done to the thing that it is about, where that is known. */
  verb?: 'added' | 'edited' | 'moved' | 'removed';
}

/** What one part of a state adds to a draft. */
export interface DraftedPart {
  /** What must change. */
  outcomes: DraftedCheck[];
  /** That nothing else did. */
  guard: DraftedCheck;
  /** What the checks leave open, besides the rules on outputs. */
  free?: FreePart[];
}

/** Turns expected values into Python expressions, and collects those that belong in the side file. */
export class Expectations {
  /** What the expert should know about the draft. */
  readonly warnings: string[] = [];
  readonly #variables: Variables;
  readonly #keys = new Set<string>();
  readonly #frozen: Record<string, unknown> = {};

  /** The variables are those of the sandbox that the values were read from. */
  constructor(variables: Variables) {
    this.#variables = variables;
  }

  /** Keeps a value in the side file, under a key made from `words`. */
  freeze(words: string, value: unknown): string {
    const key = claimName(words, this.#keys);
    this.#frozen[key] = value;
    return call('frozen', literal(key));
  }

  /** A text, spelt out in the script if it is short enough to read there. */
  text(words: string, text: string): string {
    const { texts, resolve } = this.portable([text]);
    const [portable = ''] = texts;
    const inline = multilineLiteral(portable);
    const lines = inline.split('\n');
    const short = lines.length <= MAX_INLINE_LINES && lines.every((line) => line.length <= MAX_INLINE_WIDTH);
    return resolve(short ? inline : this.freeze(words, portable));
  }

  /**
   * Texts that name the sandbox's own place must name another sandbox's when the verifier runs.
   * `resolve` takes an expression for one of the returned texts, and gives one for what is expected.
   */
  portable(texts: string[]): { texts: string[]; resolve(expression: string): string } {
    return texts.some((text) => insertReferences(text, this.#variables) !== text)
      ? { texts: toReferences(texts, this.#variables), resolve: (expression) => call('expand', expression) }
      : { texts, resolve: (expression) => expression };
  }

  serialise(): string {
    return toJson(this.#frozen);
  }
}

import type { Draw } from '../../../support/draw.ts';
import type { Cause } from '../mutator.ts';
import type { TableScene } from './scene.ts';

/** A query whose rows, of one value each, show what some statements are meant to change. */
export interface Watch {
  title: string;
  query: string;
}

/** Statements that may make a mutant. Only running them tells: see `screen.ts`. */
export interface Attempt {
  place: string;
  description: string;
  statements: string[];
  /** It is wrong if one of these then reads otherwise than in the solved state. */
  watches: Watch[];
  /** The statements stand in for the solution, and do not follow it. */
  onInitial?: boolean;
}

/** A list holds ways to do one thing, of which the first that works is taken. */
export type Attempts = Iterable<Attempt | Attempt[]>;

export interface TableMutator extends Cause {
  /** Lazily, and the most telling first. */
  mutate(scene: TableScene, draw: Draw): Attempts;
  /** The most mutants that it is worth, if more would only repeat the question. */
  readonly most?: number;
}

export function attempt(
  place: string,
  description: string,
  statements: string | string[],
  ...watches: Watch[]
): Attempt {
  const sentence = description.replace(/^(the|row) /, (word) => word.charAt(0).toUpperCase() + word.slice(1));
  return { place, description: sentence, statements: [statements].flat(), watches };
}

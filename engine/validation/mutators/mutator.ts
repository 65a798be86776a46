import type { Variation } from '#shared/example.ts';
import type { Draw } from '../../support/draw.ts';

/** What kind of thing was done to the solved state. Survivors are grouped and waived by it. */
export interface Cause {
  /** A slug. Waivers name it, so it must not change. */
  readonly cause: string;
  /** Completes "Still passes when ...". */
  readonly when: string;
  /** Whether it is wrong is a judgement call, so that a survivor only warns. */
  readonly doubtful?: boolean;
  /** The work is left undone. No solver can claim that this must pass, even where the text is free. */
  readonly undone?: boolean;
}

/** One way to be wrong. A scene is what the solution did to one part of the state, or its final answer. */
export interface Mutator<Scene> extends Cause {
  /** Lazily, and the most telling first: the budget takes only the start. */
  mutate(scene: Scene, draw: Draw): Mutations;
}

/** Undefined stands for an attempt that came to nothing. */
export type Mutations = Iterable<Mutation | undefined>;

export interface Mutation {
  /** The same for every recording of the solution, and whatever is sampled. */
  place: string;
  description: string;
  variation: Variation;
  /** What its statements were seen to do. */
  effects?: { title: string; before: string; after: string }[];
  /** Set if nothing changes but the text of one output, or of the answer. */
  rewrite?: { place: string; text: string };
}

/** A mutator at work on a scene. */
export interface Source {
  kind: Cause;
  mutations: Mutations;
}

/** A generated end state, ready to be judged. */
export interface Mutant extends Cause, Omit<Mutation, 'rewrite'> {
  key: string;
}

import { ANSWER } from '#shared/example.ts';
import { environmentOf } from '../../environments/registry.ts';
import { FileTree } from '../../environments/shapes/files/file-tree.ts';
import { RecordTree } from '../../environments/shapes/records/record-tree.ts';
import { PlanScene } from '../../plans/scene.ts';
import { Draw } from '../../support/draw.ts';
import type { Demonstration } from '../../verifiers/demonstration.ts';
import { appealingAnswer } from './answer/appealing-answer.ts';
import { FIELD_MUTATORS } from './answer/fields.ts';
import { ANSWER_MUTATORS } from './answer/mutators.ts';
import { AnswerScene } from './answer/scene.ts';
import { FILE_MUTATORS } from './files/mutators.ts';
import { FileScene } from './files/scene.ts';
import type { Mutation, Mutator, Source } from './mutator.ts';
import { RECORD_MUTATORS } from './records/mutators.ts';
import { RecordScene } from './records/scene.ts';

/** A demonstration's scenes, each with the mutators for its shape. */
export class Stage {
  readonly #files: FileScene[];
  readonly #records: RecordScene[];
  readonly #answer: AnswerScene;

  constructor(shown: Demonstration) {
    const { diffless } = environmentOf(shown.initial.env).traits;
    this.#files = Object.entries(diffless ? {} : shown.solved.snapshot.parts)
      .filter(([, part]) => part instanceof FileTree)
      .map(([name]) => new FileScene(shown, name));
    this.#records = Object.entries(shown.solved.snapshot.parts)
      .filter(([, part]) => part instanceof RecordTree)
      .map(([name]) => new RecordScene(shown, name));
    this.#answer = shown.solved.transcript.reference ? new PlanScene(shown) : new AnswerScene(shown);
  }

  sources(): Source[] {
    return [
      ...(this.#answer.asked ? start(this.#answerMutators(), this.#answer) : []),
      ...this.#files.flatMap((scene) => start(FILE_MUTATORS, scene)),
      ...this.#records.flatMap((scene) => start(RECORD_MUTATORS, scene)),
    ];
  }

  /** A model judge sees no state, and always reads the answer. */
  sourcesForJudge(): Source[] {
    return start([appealingAnswer, ...this.#answerMutators()], this.#answer);
  }

  /** Gives an output, or the answer, another text. */
  rewrite(place: string, text: string, description: string): Mutation | undefined {
    if (place === ANSWER) return this.#answer.reply(text, description);
    for (const scene of this.#files) {
      const output = scene.textAt(place);
      if (output) return scene.rewrite(output, text, description);
    }
    return this.#records.map((scene) => scene.rewrite(place, text, description)).find(Boolean);
  }

  #answerMutators(): readonly Mutator<AnswerScene>[] {
    return this.#answer.form ? FIELD_MUTATORS : ANSWER_MUTATORS;
  }
}

function start<Scene>(mutators: readonly Mutator<Scene>[], scene: Scene): Source[] {
  const hits = new Map<string, number>();
  return mutators.map(({ mutate, ...kind }) => ({
    kind,
    mutations: mutate(scene, new Draw(kind.cause, hits)),
  }));
}

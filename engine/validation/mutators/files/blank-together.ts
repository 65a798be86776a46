import { count, sample } from '#shared/format.ts';
import type { Mutator } from '../mutator.ts';
import { INPUTS_AND_OUTPUTS } from './places.ts';
import { edited, type FileScene } from './scene.ts';
import type { StoredFile } from './untouched.ts';

const MAX_BLANKED = 200;

/** Fools a verifier that works out what it expects from files that the solver can change. */
export const blankTogether: Mutator<FileScene> = {
  cause: 'blanked-together',
  when: 'inputs and outputs are emptied together',

  *mutate(scene, draw) {
    const { inputs, neighbours, distant } = scene.untouched;
    const blank = (sources: StoredFile[], results: StoredFile[]) => {
      const [from, to] = [sources, results].map((files) =>
        files.filter(({ size }) => size > 0).slice(0, MAX_BLANKED),
      );
      if (!from?.length || !to?.length) return undefined;
      const paths = [...to, ...from].map(({ path }) => path);
      const description = `${count(paths.length, 'file')} are emptied: ${sample(paths)}.`;
      return scene.change(INPUTS_AND_OUTPUTS, description, ...paths.map((path) => edited(path, '')));
    };

    yield blank(inputs, scene.outputs);
    yield blank([...neighbours, ...distant], scene.outputs);
    yield* draw.across(scene.outputs, function* (output) {
      for (const input of scene.namesakesOf(output.path) ?? draw.sample(inputs, 2))
        yield blank([input], [output]);
    });
  },
};

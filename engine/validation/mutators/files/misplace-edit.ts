import { interleave } from '../../../support/collections.ts';
import type { Draw } from '../../../support/draw.ts';
import type { Mutations, Mutator } from '../mutator.ts';
import { edited, type FileScene } from './scene.ts';
import { type Hunk, type Line, linesOf, OutputText } from './text.ts';

export const misplaceEdit: Mutator<FileScene> = {
  cause: 'edit-misplaced',
  when: 'the right edit is made on the wrong line or file',
  undone: true,

  mutate: (scene, draw) =>
    scene.acrossTexts(draw, (output) => {
      const hunks = output.hunks.filter(({ added }) => linesOf(output.path, added).length > 0);
      return interleave(
        draw
          .sample(hunks, 3)
          .flatMap((hunk) => [onOtherFile(scene, output, hunk, draw), onOtherLine(scene, output, hunk)]),
      );
    }),
};

function* onOtherLine(scene: FileScene, output: OutputText, { at, added, removed }: Hunk): Mutations {
  // Where a new line goes is often left open, so only a replacement can be on the wrong line.
  const line = removed[0] && likest(output.kept, removed[0], added);
  if (!line) return;
  const rows = output.rows.map((row, index) => (index === line.at ? added : [row]));
  rows.splice(at, added.length, removed);
  const description = `The edit at line ${at + 1} of ${output.path} is made at line ${line.at + 1}.`;
  yield scene.rewrite(output, rows.flat().join('\n'), description);
}

function* onOtherFile(
  scene: FileScene,
  output: OutputText,
  { at, added, removed }: Hunk,
  draw: Draw,
): Mutations {
  const file = draw.pick(scene.beside(output.path));
  const text = file && scene.readText(file);
  if (!file || !text) return;
  const other = new OutputText(file.path, text, undefined);
  const line = likest(other.lines, removed[0] ?? added[0] ?? '', added);
  if (!line) return;
  const place = scene.placeOf(output.path);
  const astray = edited(other.path, other.stored(other.spliced(line.at, removed.length > 0 ? 1 : 0, added)));
  const undone = edited(output.path, output.stored(output.spliced(at, added.length, removed)));
  yield scene.change(place, `The edit to ${output.path} is made in ${other.path} as well.`, astray);
  yield scene.change(place, `The edit to ${output.path} is made in ${other.path} instead.`, astray, undone);
}

/** The line that starts most like `model`, of those that the edit would change. */
function likest(lines: readonly Line[], model: string, added: readonly string[]): Line | undefined {
  const likeness = ({ text }: Line): number => {
    let length = 0;
    while (length < model.length && text[length] === model[length]) length++;
    return length;
  };
  return lines
    .filter(({ text }) => text !== model && !added.includes(text))
    .reduce<Line | undefined>(
      (best, line) => (best && likeness(best) >= likeness(line) ? best : line),
      undefined,
    );
}

import { groupBy, interleave } from '../../../support/collections.ts';
import { quote } from '../alter.ts';
import type { Mutations, Mutator } from '../mutator.ts';
import { withToken } from './replace-token.ts';
import type { FileScene } from './scene.ts';
import { type OutputText, type Token, tokensIn } from './text.ts';

const CELL = /[^\s,;:=|"](?:[^,;:=|"\t]*[^\s,;:=|"])?/g;
const MAX_ROWS = 40;

/** Fools a verifier that looks for each value anywhere in the text. */
export const swapValues: Mutator<FileScene> = {
  cause: 'values-swapped',
  when: 'two rows have their values swapped',

  mutate: (scene, draw) =>
    scene.acrossTexts(draw, (output) => {
      const { written } = output;
      // The first line may be a header.
      const rows = draw.sample(written.length > 2 ? written.slice(1) : written, MAX_ROWS);
      const cells = rows.flatMap((line) =>
        tokensIn(line, CELL).map((token, index, all) => ({ token, index, column: `${index}/${all.length}` })),
      );
      const columns = groupBy(
        cells.filter(({ index }) => index > 0),
        ({ column }) => column,
      );
      return interleave(
        draw.sample([...columns.values()]).map((column) =>
          swaps(
            scene,
            output,
            column.map(({ token }) => token),
          ),
        ),
      );
    }),
};

function* swaps(scene: FileScene, output: OutputText, column: Token[]): Mutations {
  for (const [index, one] of column.entries()) {
    const other = column.slice(index + 1).find(({ text }) => meaningOf(text) !== meaningOf(one.text));
    // If the rows differ in nothing else, this would only change their order.
    if (!other || meaningOf(withToken(one, '')) === meaningOf(withToken(other, ''))) continue;
    const rows = [...output.rows];
    rows[one.line.at] = withToken(one, other.text);
    rows[other.line.at] = withToken(other, one.text);
    yield scene.rewrite(
      output,
      rows.join('\n'),
      `${quote(one.text)} and ${quote(other.text)} change places in ${output.path}.`,
    );
  }
}

const meaningOf = (text: string): string =>
  text
    .toLowerCase()
    .replace(/\d+\.\d+/g, (number) => String(Number(number)))
    .replace(/[\s'"*`,]/g, '');

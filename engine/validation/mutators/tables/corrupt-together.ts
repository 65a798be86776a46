import { quoteText } from '../../../environments/shapes/tables/sql.ts';
import { otherText, quote } from '../alter.ts';
import { attempt, type TableMutator } from './attempt.ts';
import type { Column } from './catalog.ts';
import { INPUTS_AND_OUTPUTS } from './places.ts';
import type { Table } from './table.ts';

const textsOf = ({ steady }: Table): Column[] => steady.filter(({ category }) => category === 'S');

export const corruptTogether: TableMutator = {
  cause: 'corrupted-together',
  when: 'an input and an output are changed in the same way',
  most: 3,

  mutate: (scene, draw) =>
    scene.acrossOutputs(draw, function* (output) {
      for (const column of draw.sample(textsOf(output))) {
        const written = new Set(output.added.map((row) => row.get(column.name)));
        for (const input of scene.inputs) {
          for (const source of textsOf(input)) {
            const text = input.kept
              .map((row) => row.get(source.name))
              .find((cell) => cell && written.has(cell));
            if (!text) continue;
            const change = (table: Table, { ref }: Column): string =>
              `UPDATE ${table.ref} SET ${ref} = ${quoteText(otherText(text))} WHERE ${ref} = ${quoteText(text)}`;
            yield attempt(
              INPUTS_AND_OUTPUTS,
              `${quote(text)} is ${quote(otherText(text))} in both ${input.ref} and ${output.ref}.`,
              [change(input, source), change(output, column)],
              input.watch(),
              output.watch(),
            );
          }
        }
      }
    }),
};

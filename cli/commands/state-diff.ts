import type { Command } from 'commander';
import { diffArrays } from 'diff';
import { countChanges, describeChange } from '#shared/diff.ts';
import { count } from '#shared/format.ts';
import { parseStateRef } from '#shared/state.ts';
import { type CommonOptions, command, withWorkspace } from '../command.ts';
import { colours, indent } from '../output.ts';

/** Texts that differ in more lines are shown whole, one after the other. */
const MOST_EDITS = 2000;

export function addStateDiff(state: Command): void {
  command(state, 'diff <before> <after>', 'show what differs between two versions, such as desk@1 desk@2')
    .option('--lines', 'also print the lines and rows that differ')
    .action((older: string, newer: string, options: CommonOptions & { lines?: boolean }) =>
      withWorkspace(options, async ({ api }) => {
        const [before, after] = [parseStateRef(older), parseStateRef(newer)];
        const diff = await api.state.diff({ before, after });
        const places = { before: { state: before }, at: { state: after } };
        const described: string[][] = [];
        for (const [part, changes] of Object.entries(diff)) {
          for (const change of changes) {
            const texts =
              options.lines &&
              !options.json &&
              (await api.browse.contrast({ ...places, part, path: change.path }));
            described.push([describeChange(change), ...(texts ? indent(changedLines(texts)) : [])]);
          }
        }
        const total = countChanges(diff);
        const hint = options.lines ? '' : ' Give --lines to see the text.';
        const summary = total > 0 ? `${count(total, 'change')}.${hint}` : 'Nothing differs.';
        return { json: { diff }, lines: [...described.flat(), summary] };
      }),
    );
}

function changedLines({ before, after }: { before: string; after: string }): string[] {
  const [was, now] = [linesOf(before), linesOf(after)];
  const runs = diffArrays(was, now, { maxEditLength: MOST_EDITS }) ?? [
    { removed: true, added: false, value: was },
    { removed: false, added: true, value: now },
  ];
  const [minus, plus] = [(line = '') => colours.red(`- ${line}`), (line = '') => colours.green(`+ ${line}`)];
  // Lines that were replaced one for one, as by a scrub, are each shown above what they became.
  const isPaired = (at: number): boolean =>
    Boolean(runs[at]?.removed && runs[at + 1]?.added) &&
    runs[at]?.value.length === runs[at + 1]?.value.length;
  return runs.flatMap(({ added, removed, value }, at) => {
    if (isPaired(at)) return value.flatMap((line, n) => [minus(line), plus(runs[at + 1]?.value[n])]);
    if (removed) return value.map(minus);
    return added && !isPaired(at - 1) ? value.map(plus) : [];
  });
}

const linesOf = (text: string): string[] => (text ? text.replace(/\r?\n$/, '').split(/\r?\n/) : []);

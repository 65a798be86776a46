import { structuredPatch } from 'diff';
import { describeChange, type InlineChange, type InlineDiff } from '#shared/diff.ts';
import { TaskwrightError } from '#shared/errors.ts';
import type { Variation } from '#shared/example.ts';
import { count } from '#shared/format.ts';
import type { Witness } from '#shared/report.ts';
import { type Part, partOf, type Snapshot } from '../environments/snapshot.ts';
import { toReferences, type Variables } from '../sandboxes/references.ts';
import type { Demonstration } from '../verifiers/demonstration.ts';
import { mutantsOf } from './mutators/generate.ts';
import type { Mutant } from './mutators/mutator.ts';

export const MAX_WITNESSES = 3;
const MAX_CHANGES = 4;
const PATCH = { lines: 12, columns: 160, context: 1, maxEditLength: 400 };

/** Generates again the end state that a report names by its key. */
export async function findWitness(shown: Demonstration, key: string): Promise<Variation> {
  const { wrong, valid } = await mutantsOf(shown);
  const found = [...wrong, ...valid].find((mutant) => mutant.key === key);
  if (found) return found.variation;
  throw new TaskwrightError('not-found', 'The task has changed since that was found. Validate it again.');
}

/** A mutant as a report shows it. */
export function witnessOf(
  shown: Demonstration,
  { key, description, variation, effects = [] }: Mutant,
): Witness {
  const { snapshot, transcript } = shown.solved;
  const changes = showChanges(snapshot, variation.diff ?? {}, MAX_CHANGES, shown.sandbox.instance.variables);
  if (variation.statements) {
    const summary = variation.onInitial ? 'ran this in place of the solution' : 'ran this after the solution';
    changes.push({ summary, patch: patchOf('', variation.statements.map((each) => `${each};\n`).join('')) });
  }
  for (const { title, before, after } of effects.slice(0, MAX_CHANGES)) {
    changes.push({ summary: `changed the ${title}`, patch: patchOf(before, after) });
  }
  if (variation.answer !== undefined) {
    const [before, after] = [transcript.answer, variation.answer].map((answer) =>
      answer ? `${answer}\n` : '',
    );
    changes.push({
      summary: `${after ? 'changed' : 'removed'} the final answer`,
      patch: patchOf(before, after),
    });
  }
  return { key, description, changes };
}

/** The first changes of a diff on a snapshot, for people to read. Their content is put into its objects. */
export function showChanges(
  snapshot: Snapshot,
  diff: InlineDiff,
  most: number,
  variables: Variables = {},
): Witness['changes'] {
  const all = Object.entries(diff).flatMap(([name, changes]) =>
    changes.map((change) => ({ part: partOf(snapshot, name), change })),
  );
  const changes: Witness['changes'] = all.slice(0, most).map(({ part, change }) => {
    const before = toReferences(textBefore(part, change), variables);
    const after =
      'text' in change
        ? change.text?.replace(/^\ufeff/, '')
        : change.type === 'file-removed'
          ? ''
          : undefined;
    return {
      summary: part.resolve([change], part.objects).map(describeChange).join(),
      patch: patchOf(before, after),
    };
  });
  if (all.length > most) changes.push({ summary: `and ${count(all.length - most, 'more change')}` });
  return changes;
}

function textBefore(part: Part, change: InlineChange): string | undefined {
  if (change.type === 'file-added') return '';
  if (change.type !== 'file-edited' && change.type !== 'file-removed') return undefined;
  const content = part.read(change.path);
  return content.kind === 'text' ? content.text : undefined;
}

function patchOf(before: string | undefined, after: string | undefined): string | undefined {
  if (before === undefined || after === undefined) return undefined;
  const { context, maxEditLength } = PATCH;
  const diff = (a: string, b: string) => structuredPatch('', '', a, b, '', '', { context, maxEditLength });
  const start = (text: string): string => text.split('\n', maxEditLength / 2).join('\n');
  const { hunks = [] } = diff(before, after) ?? diff(start(before), start(after)) ?? {};
  const lines = hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
    ...lines,
  ]);
  const cut = (line: string): string =>
    line.length > PATCH.columns ? `${line.slice(0, PATCH.columns)}...` : line;
  return lines.slice(0, PATCH.lines).map(cut).join('\n') || undefined;
}

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { TaskwrightError } from '#shared/errors.ts';
import { sample } from '#shared/format.ts';
import type { McpmarkLayout } from '../../environments/harnesses.ts';
import { diffSnapshots, type Snapshot } from '../../environments/snapshot.ts';
import { ifPresent } from '../../support/system-errors.ts';
import { readLocal, writeLocal } from '../../workspace/local-files.ts';
import type { Scratch } from '../../workspace/scratch.ts';
import type { ExchangeContext } from '../format.ts';
import { pathOf, SUITES } from './address.ts';
import { digestOfFiles, isCategoryFile, placeOf, readFiles } from './files.ts';
import { captureAt, layoutOf } from './locate.ts';
import { META, readMeta } from './meta.ts';
import { filesOf, generatedFor, type Placement } from './placement.ts';
import { editsIn } from './seal.ts';

// What an export may replace: a task as it was imported or last exported, and nothing that someone changed there.

const refusal = (cause: string, remedy = 'Export to another folder.'): Error =>
  new TaskwrightError('refused', `${cause} Nothing was exported. ${remedy}`);

export const exportedId = (folder: string): string | undefined =>
  readMeta(ifPresent(() => readFileSync(join(folder, META)))).meta_data?.taskwright_id;

/** Its exports in the other suites. Left there after a change of difficulty, it would run in both. */
export const twinsOf = ({ task, origin, address }: Placement, out: string): string[] =>
  SUITES.filter((suite) => !origin && suite !== address.suite)
    .map((suite) => join(out, pathOf({ ...address, suite })))
    .filter((twin) => exportedId(twin) === task.id);

const memoryOf = (scratch: Scratch, { task }: Placement): string =>
  scratch.path('exports', task.id, 'mcpmark.json');
const recall = (scratch: Scratch, placement: Placement): string[] =>
  readLocal(memoryOf(scratch, placement), z.array(z.string())) ?? [];

/** An imported task's files carry no mark of ours, so what was written is remembered on this machine. */
export function remember(scratch: Scratch, placement: Placement, folder: string): void {
  const digest = digestOfFiles(readFiles(folder));
  const known = recall(scratch, placement);
  if (digest !== placement.origin?.files && !known.includes(digest))
    writeLocal(scratch, memoryOf(scratch, placement), [...known, digest]);
}

export function refuseClashes(placements: readonly Placement[], out: string, scratch: Scratch): void {
  const claims = new Map<string, { id: string; content: string }>();
  const claim = (path: string, id: string, content: string): void => {
    const other = claims.get(path);
    if (other && other.content !== content)
      throw refusal(`"${other.id}" and "${id}" differ about ${path}.`, 'Export them to different folders.');
    claims.set(path, { id, content });
  };
  for (const placement of placements) {
    const { task, origin, category, ownState } = placement;
    const folder = join(out, pathOf(placement.address));
    claim(folder, task.id, task.id);
    if (origin?.captured && !origin.captured.script && task.state && !ownState)
      claim(`the ${origin.env} state "${category}"`, task.id, task.state.digest);
    if (ownState && task.state) claim(`the ${task.env} state "${category}"`, task.id, task.state.digest);
    const taken = generatedFor(placement).find((name) => name !== META && task.files.has(name));
    if (taken && !origin)
      throw refusal(`"${task.id}" has a file ${taken}, where its state goes.`, 'Rename or remove it.');

    const isThere = existsSync(folder);
    if (isThere) refuseStranger(placement, folder, scratch);
    for (const twin of twinsOf(placement, out)) refuseEdits(placement, twin);
    for (const [name, bytes] of [...task.files].filter(([each]) => isCategoryFile(each))) {
      const path = join(folder, placeOf(name));
      claim(path, task.id, bytes.toString('latin1'));
      if (!isThere && ifPresent(() => readFileSync(path))?.equals(bytes) === false)
        throw refusal(`"${task.id}" would replace ${path}, which is different.`);
    }
  }
}

function refuseStranger(placement: Placement, folder: string, scratch: Scratch): void {
  const { task, origin } = placement;
  const owner = exportedId(folder);
  if (!origin) {
    const other = owner ? `the task "${owner}"` : 'something that Taskwright did not write';
    if (owner !== task.id) throw refusal(`"${task.id}" would replace ${other} at ${folder}.`);
    refuseEdits(placement, folder);
    return;
  }
  const known = [origin.files, digestOfFiles(filesOf(placement)), ...recall(scratch, placement)];
  if (known.includes(digestOfFiles(readFiles(folder)))) return;
  throw refusal(
    `"${task.id}" would replace ${folder}, which is not as it was imported or exported.`,
    'Import it with --replace, remove it, or export to another folder.',
  );
}

function refuseEdits(placement: Placement, folder: string): void {
  const edits = editsIn(folder, placement.task);
  if (edits.length === 0) return;
  // An import takes nothing from the files that an export generates.
  const canImport = !edits.some((name) => generatedFor(placement).includes(name));
  throw refusal(
    `"${placement.task.id}" would replace ${folder}, and lose what was changed there: ${sample(edits.map(placeOf))}.`,
    `${canImport ? 'Import it with --replace, remove it,' : 'Move it away,'} or export to another folder.`,
  );
}

/** A state that is already there stays, since other tasks run on it. So it must be the right one. */
export async function refuseOtherStates(
  placements: readonly Placement[],
  out: string,
  context: ExchangeContext,
): Promise<void> {
  const { scratch, objects, states } = context.workspace;
  const compared = new Set<string>();
  for (const { task, category, ownState } of placements) {
    const layout = layoutOf(task.env);
    // A category that is named after a digest cannot be another state's.
    if (!layout || !task.state || (ownState && !layout.categoryOf)) continue;
    const path = join(out, layout.sharedPath(category));
    if (compared.has(path) || !existsSync(path)) continue;
    compared.add(path);
    using folder = scratch.temporary('compare');
    const ours = states.snapshot(task.state);
    const { snapshot } = await captureAt(ours.env, { path }, objects.layer(folder.path), context);
    const expected = ownState ? await asWritten(ours, layout, category, folder.path, context) : ours;
    if (Object.keys(diffSnapshots(expected, snapshot)).length > 0) {
      throw refusal(
        `${path} is not the state that "${task.id}" has here, and MCPMark would run the task on it.`,
        'Move it away, or export to another folder.',
      );
    }
  }
}

/** Writing may alter a state, to make it fit its category. */
async function asWritten(
  snapshot: Snapshot,
  layout: McpmarkLayout,
  category: string,
  root: string,
  context: ExchangeContext,
): Promise<Snapshot> {
  await layout.write(snapshot, { root, category }, context.job);
  const path = join(root, layout.sharedPath(category));
  return (await captureAt(snapshot.env, { path }, context.workspace.objects.layer(root), context)).snapshot;
}

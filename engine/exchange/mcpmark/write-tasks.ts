import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { count } from '#shared/format.ts';
import type { McpmarkState } from '../../environments/harnesses.ts';
import { mcpmarkLayoutOf } from '../../environments/registry.ts';
import type { Snapshot } from '../../environments/snapshot.ts';
import { Sandbox } from '../../sandboxes/sandbox.ts';
import { pacer } from '../../support/job.ts';
import { replaceFolder } from '../../support/replace-folder.ts';
import { shellWord } from '../../support/shell-word.ts';
import { ifPresent } from '../../support/system-errors.ts';
import { stateOf, type TaskFiles, type TaskFolder } from '../../workspace/task-folder.ts';
import type { ExchangeContext, Written } from '../format.ts';
import { pathOf, SUITES } from './address.ts';
import { digestOfFiles, isCategoryFile, only, placeOf, readFiles } from './files.ts';
import { META, newMeta, updatedMeta } from './meta.ts';
import { exportedId, refuseClashes, refuseOtherStates, remember, twinsOf } from './overwriting.ts';
import { filesOf, generatedFor, type Placement, place } from './placement.ts';
import { seal } from './seal.ts';
import { refuseUnfed } from './unfed.ts';

export async function writeTasks(
  tasks: readonly TaskFolder[],
  out: string,
  context: ExchangeContext,
): Promise<Written[]> {
  const { workspace, job, note } = context;
  for (const { state } of tasks) if (state) workspace.states.get(state);
  const placements = tasks.map((task) => place(task, workspace.states));
  refuseUnfed(placements);
  refuseClashes(placements, out, workspace.scratch);
  await refuseOtherStates(placements, out, context);

  const states = new Map<string, McpmarkState>();
  const written: Written[] = [];
  const pace = pacer(job, 'Exporting', placements.length);
  for (const placement of placements) {
    await pace(written.length);
    const { task, origin, address, category, ownState } = placement;
    const key = `${task.env}/${category}/${origin?.captured?.script}`;
    const state = states.get(key) ?? (await writeState(placement, out, context));
    if (!states.has(key)) for (const text of state?.notes ?? []) note(text);
    if (state) states.set(key, state);
    const path = join(out, pathOf(address));
    await writeTask(placement, path, ownState ? state : undefined, context);
    for (const twin of twinsOf(placement, out)) rmSync(twin, { recursive: true, force: true });
    if (origin && ownState) noteOwnState(placement, context);
    written.push({ id: task.id, path, statePath: state?.path, command: commandFor(placement) });
  }
  // Only now, since the tasks of a category share its files.
  for (const placement of placements.filter(({ origin }) => origin))
    remember(workspace.scratch, placement, join(out, pathOf(placement.address)));
  noteEarlierCopies(placements, out, context);
  const stateless = tasks.filter(({ state }) => !state).length;
  if (stateless > 0)
    note(`${count(stateless, 'task has', 'tasks have')} no state here, so MCPMark must find its own.`);
  return written;
}

async function writeState(
  { task, origin, category, ownState }: Placement,
  out: string,
  { workspace: { states, scratch }, job }: ExchangeContext,
): Promise<McpmarkState | undefined> {
  // A state that the task's own script makes travels with the task.
  if (!task.state || (!ownState && origin?.captured?.script)) return undefined;
  const snapshot = states.snapshot(task.state);
  const mcpmark = mcpmarkLayoutOf(snapshot.env);
  if (ownState) return await mcpmark.write(snapshot, { root: out, category }, job);
  const path = join(out, mcpmark.sharedPath(category));
  using folder = scratch.temporary('export');
  if (!existsSync(path)) await mcpmark.writeShared(snapshot, path, { folder: folder.path, scratch, job });
  return { path, metaData: {} };
}

async function writeTask(
  placement: Placement,
  path: string,
  ownState: McpmarkState | undefined,
  context: ExchangeContext,
): Promise<void> {
  const { task, origin, address, category } = placement;
  const files = filesOf(placement);
  const state = ownState && { ...ownState, category };
  const meta = state && (origin ? updatedMeta(task, address, state) : newMeta(task, address, state));
  if (meta) files.set(META, meta);
  // What is already right keeps its times and modes.
  else if (ifPresent(() => digestOfFiles(readFiles(path))) === digestOfFiles(files)) return;
  await replaceFolder(path, async (folder) => {
    writeFiles(
      folder,
      only(files, (name) => !isCategoryFile(name)),
    );
    await state?.writeInTask?.(folder, () => solve(task, context));
    if (!origin) seal(folder);
  });
  writeFiles(path, only(files, isCategoryFile));
}

function writeFiles(folder: string, files: TaskFiles): void {
  for (const [name, bytes] of files) {
    const path = join(folder, placeOf(name));
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, bytes);
  }
}

async function solve(task: TaskFolder, { workspace, job }: ExchangeContext): Promise<Snapshot> {
  const initial = workspace.states.snapshot(stateOf(task));
  if (!task.solution) return initial;
  await using sandbox = await Sandbox.start(initial, workspace, job);
  await sandbox.replay(task.solution, { kind: 'person', name: task.author }, job);
  return await sandbox.snapshot(job);
}

/** A task that has moved to another state gets another category. The old one stays, since results may name it. */
function noteEarlierCopies(placements: readonly Placement[], out: string, { note }: ExchangeContext): void {
  const own = placements.filter(({ origin }) => !origin);
  const names = new Set(own.map(({ address }) => address.name));
  const places = new Map(own.map(({ task, address }) => [task.id, join(out, pathOf(address))]));
  const foldersIn = (folder: string): string[] =>
    (ifPresent(() => readdirSync(folder, { withFileTypes: true })) ?? [])
      .filter((entry) => entry.isDirectory())
      .map(({ name }) => join(folder, name));
  const folders = [...new Set(own.map(({ address }) => address.service))]
    .flatMap((service) => SUITES.flatMap((suite) => foldersIn(join(out, 'tasks', service, suite))))
    .flatMap(foldersIn);
  for (const folder of folders.filter((each) => names.has(basename(each)))) {
    const id = exportedId(folder);
    if (id && places.has(id) && places.get(id) !== folder)
      note(`An earlier export of "${id}" is still at ${folder}. Remove it, or MCPMark will run both.`);
  }
}

function noteOwnState(placement: Placement, { note }: ExchangeContext): void {
  const { task, category } = placement;
  const replaced = generatedFor(placement).filter((name) => name !== META && task.files.has(name));
  const also = replaced.length > 0 ? `, and ${replaced.join(', ')} now makes the state that it has here` : '';
  note(`"${task.id}" may no longer fit MCPMark's state, so its category_id is ${category}${also}.`);
}

const commandFor = ({ address: { service, suite }, category, id }: Placement): string =>
  `python -m pipeline --mcp ${shellWord(service)} --task-suite ${suite} --tasks ${shellWord(`${category}/${id}`)} --models MODEL --exp-name EXPERIMENT`;

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { ImportOutcome } from '#shared/api/exchange.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { sample } from '#shared/format.ts';
import { slugify, TaskId } from '#shared/names.ts';
import { isPrivateFile, type Origin } from '#shared/task.ts';
import { sha256 } from '../../support/hash.ts';
import { pacer } from '../../support/job.ts';
import type { Write } from '../../workspace/journal.ts';
import type { TaskChange } from '../../workspace/task-change.ts';
import type { TaskFiles, TaskFolder } from '../../workspace/task-folder.ts';
import { replacing } from '../../workspace/task-writes.ts';
import type { Arrival } from '../../workspace/tasks.ts';
import type { ExchangeContext, Importer } from '../format.ts';
import { envOf, FORMAT, pathOf } from './address.ts';
import { findTasks, readSources, type Source } from './checkout.ts';
import { digestOfFiles, MOVED, only, placeOf } from './files.ts';
import { detailsIn, META, objectIn } from './meta.ts';
import { filesOf, generatedFor, originOf, place } from './placement.ts';
import { type Captured, StateFinder } from './state-finder.ts';

/** As in MCPMark. */
const VERIFIER_TIMEOUT_SECONDS = 300;

/** A task on disk, and the one here that has its place. */
interface Match {
  source: Source;
  id: string;
  here?: TaskFolder;
}

type Change = Omit<TaskChange, 'by'>;

export const mcpmarkTasks: Importer = {
  what: 'an MCPMark checkout, or a folder of its tasks',
  recognises: (path) => !findTasks(path).next().done,

  async read(path, { download, replace }, context) {
    const { workspace, actor, job, note } = context;
    const tasks = workspace.tasks.list();
    const matches = matchAll(readSources(path), tasks, context);
    const states = new StateFinder(tasks, download, context);
    const changes = new Map<string, Change>();
    const skipped: ImportOutcome['skipped'] = [];
    const taken: Match[] = [];
    const pace = pacer(job, 'Reading tasks', matches.length);

    for (const [done, match] of matches.entries()) {
      await pace(done);
      const { source, id, here } = match;
      const change = here && (!replace || isLeftBehind(match)) ? undefined : await planTaking(match, states);
      if (change) {
        changes.set(id, change);
        taken.push(match);
        noteOddities(match, context);
        continue;
      }
      skipped.push({ id, source: pathOf(source.address), reason: whySkipped(match) });
      const origin = here && lackingOrigin(here);
      const captured = origin?.state === source.category ? await states.find(source) : undefined;
      if (origin && captured) changes.set(id, giving(origin, captured));
    }
    for (const task of tasks.filter(({ id }) => !changes.has(id))) {
      const origin = lackingOrigin(task);
      const captured = origin && states.shared(origin.env, origin.state);
      if (origin && captured) changes.set(task.id, giving(origin, captured));
    }

    job.signal.throwIfAborted();
    job.report({ message: 'Saving the tasks' });
    const before = new Map(tasks.map((task) => [task.id, task]));
    await workspace.tasks.receive(
      [...changes].map(
        ([id, change]): Arrival => ({ id, before: before.get(id), change: { ...change, by: actor } }),
      ),
    );

    const given = [...changes.keys()].filter((id) => !taken.some((match) => match.id === id));
    if (given.length > 0) note(`These tasks now have the state that they lacked: ${sample(given)}.`);
    if (states.downloadable.size > 0)
      note(
        `MCPMark publishes states that are not at hand: ${sample([...states.downloadable])}. Import again with --download, or give each task a state of your own.`,
      );
    noteOwnStates(matches, context);
    if (existsSync(join(path, 'results')))
      note(`To bring in its runs as trials, import ${join(path, 'results')}.`);
    const imported = taken.map(({ id, source }) => ({
      id,
      source: pathOf(source.address),
      kind: 'task' as const,
      lacks: workspace.tasks.get(id).lacks,
    }));
    return { imported, skipped, states: [...states.added] };
  },
};

/** A task is known by where it came from, and so also after it was renamed. Our own exports name theirs. */
function matchAll(sources: Source[], tasks: TaskFolder[], { workspace }: ExchangeContext): Match[] {
  const byPath = new Map(tasks.map((task) => [originOf(task)?.path, task]));
  const byId = new Map(tasks.map((task) => [task.id, task]));
  const taken = new Map<string, Source>();
  return sources.map((source) => {
    const own = TaskId.safeParse(source.meta.meta_data?.taskwright_id).data;
    // An export of two versions of its state holds a task twice.
    const fresh = own && !taken.has(own) ? own : idOf(source);
    const twin = own && byId.get(own);
    const here = byPath.get(pathOf(source.address)) ?? (twin && !originOf(twin) ? twin : byId.get(fresh));
    const id = here?.id ?? fresh;
    const other = taken.get(id);
    if (other && !here) {
      throw new TaskwrightError(
        'bad-input',
        `${other.folder} and ${source.folder} would both be "${id}". Nothing was imported. Rename one.`,
      );
    }
    if (!here) workspace.tasks.checkFree(id);
    taken.set(id, source);
    return { source, id, here };
  });
}

function idOf({ address: { service, suite, category, name }, folder }: Source): string {
  const parts = [service, suite, category, name].map(
    (part) => TaskId.safeParse(part).data ?? (slugify(part) || sha256(part).slice(0, 8)),
  );
  const { data, error } = TaskId.safeParse(parts.join('/'));
  if (data) return data;
  throw new TaskwrightError('bad-input', `${folder} cannot be imported. ${error?.issues[0]?.message}`);
}

/** The digest of the state that the source was exported from, if it is an export of the task here. */
function exportedFrom({ source, here }: Match): string | undefined {
  const { taskwright_id, taskwright_state } = source.meta.meta_data ?? {};
  return here?.state && taskwright_id === here.id ? (taskwright_state ?? '') : undefined;
}

/** An export of a task that was written here, whose verifier does not fit the state that the task has now. */
function isLeftBehind(match: Match): boolean {
  const [from, { here }] = [exportedFrom(match), match];
  return here !== undefined && !originOf(here) && from !== undefined && from !== here.state?.digest;
}

/** The source's files, without those that our own export made from the state of the task here. */
function comparable(match: Match): TaskFiles {
  const { source, here } = match;
  const isOurs = here?.state && exportedFrom(match) === here.state.digest;
  const generated = isOurs ? generatedFor(place(here)) : [];
  return only(source.files, (name) => !generated.includes(name));
}

function isSame(match: Match): boolean {
  const { here } = match;
  if (!here || !(here.state || originOf(here))) return false;
  return digestOfFiles(comparable(match)) === digestOfFiles(filesOf(place(here)));
}

function whySkipped(match: Match): string {
  if (isLeftBehind(match))
    return `${pathOf(match.source.address)} was exported from another state than the task has here. Remove it, or import it into another workspace.`;
  if (isSame(match)) return 'It is already here.';
  return match.here?.origin?.files === digestOfFiles(match.source.files)
    ? 'It is already here, and has been edited. --replace undoes the edits.'
    : 'The task here with its id is different. --replace takes this one, and keeps that as a revision.';
}

/** Undefined if the task here is already what it would become. */
async function planTaking(match: Match, states: StateFinder): Promise<Change | undefined> {
  const { source, here } = match;
  const { address, meta } = source;
  const reason = 'Imported from MCPMark';
  const files = comparable(match);
  if (here && files.size < source.files.size) {
    // It is our own export, whose state is the one here.
    const generated = generatedFor(place(here));
    const writes = writesTo(
      files,
      only(here.files, (name) => !generated.includes(name)),
    );
    return isSame(match) ? undefined : { reason, files: writes };
  }
  const found = await states.find(source);
  const captured = found ?? (here?.origin?.state === source.category ? here.origin.captured : undefined);
  if (here && isSame(match) && captured?.digest === here.state?.digest) return undefined;
  const origin: Origin = {
    format: FORMAT,
    path: pathOf(address),
    env: envOf(address.service),
    state: source.category,
    files: digestOfFiles(files),
    ...(captured && { captured }),
  };
  return {
    reason,
    state: captured ? pinOf(captured) : null,
    details: {
      ...detailsIn(meta, address),
      createdAt: meta.created_at,
      verifierTimeoutSeconds: VERIFIER_TIMEOUT_SECONDS,
      origin,
    },
    files: writesTo(files, here?.files ?? new Map()),
  };
}

/** A solution, examples and the like are no part of what MCPMark has, and stay. */
function writesTo(files: TaskFiles, before: TaskFiles): Write[] {
  const names = new Set([...files.keys(), ...[...before.keys()].filter((name) => !isPrivateFile(name))]);
  return [...names].map((path) => replacing(before, path, files.get(path) ?? null));
}

const lackingOrigin = (task: TaskFolder): Origin | undefined => (task.state ? undefined : originOf(task));

const pinOf = ({ script: _, ...pin }: Captured): Captured => pin;

const giving = (origin: Origin, captured: Captured): Change => ({
  reason: 'Got its state from MCPMark',
  state: pinOf(captured),
  details: { origin: { ...origin, captured } },
});

/** A state of the user's with the wanted name may hold other data, so it is offered and never taken. */
function noteOwnStates(matches: Match[], { workspace, note }: ExchangeContext): void {
  const ids = new Set(matches.map(({ id }) => id));
  const tasks = workspace.tasks.list().filter(({ id }) => ids.has(id));
  for (const { name, env } of workspace.states.list().states) {
    const wanting = tasks.find((task) => {
      const origin = lackingOrigin(task);
      return origin?.env === env && origin.state === name;
    });
    if (wanting)
      note(
        `Your state "${name}" was not used, since it may differ from MCPMark's. If it holds the same data, choose it for each task, as in "taskwright task set ${wanting.id} --state ${name}".`,
      );
  }
}

function noteOddities({ id, source: { files } }: Match, { note }: ExchangeContext): void {
  if (files.has(META) && !objectIn(files.get(META)))
    note(`The ${META} of "${id}" cannot be read. It is kept as it is, and the folders' names are used.`);
  const moved = [...files.keys()].filter((name) => name.startsWith(MOVED)).map(placeOf);
  if (moved.length > 0)
    note(
      `"${id}" keeps ${sample(moved)} in ${MOVED}, since those names mean something else here. An export puts them back.`,
    );
}

import { randomUUID } from 'node:crypto';
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Actor } from '#shared/actor.ts';
import type { InlineDiff } from '#shared/diff.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { MOST_CANDIDATES } from '#shared/move.ts';
import { Proposal, type ProposedFile } from '#shared/proposal.ts';
import { type FileWrite, SOLUTION_FILE, WAIVERS_FILE } from '#shared/task.ts';
import { sha256 } from '../support/hash.ts';
import { byCodeUnit } from '../support/paths.ts';
import { ifPresent } from '../support/system-errors.ts';
import { plainText } from '../support/text.ts';
import type { TryContext } from '../validation/validate.ts';
import { parseCalls } from '../workspace/call-files.ts';
import type { Write } from '../workspace/journal.ts';
import { localPath, readLocal, writeLocal } from '../workspace/local-files.ts';
import { withWrites } from '../workspace/task-change.ts';
import { stateOf, type TaskFolder } from '../workspace/task-folder.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { listMoves } from './creator/moves.ts';
import { describeStateChange, storeOwnState } from './own-state.ts';
import { proveCandidate, refuseNewWaivers, reportOn } from './vet.ts';

type Change = Omit<ProposedFile, 'before'>;

interface Offer extends Pick<Proposal, 'reason' | 'digest' | 'move' | 'notes'> {
  files: Change[];
  state?: InlineDiff;
  supersedes?: string;
}

/** One task's proposals, a file each. Only `accept` touches the task. */
export class Proposals {
  readonly #workspace: Workspace;
  readonly #task: TaskFolder;
  readonly #folder: string;

  constructor(workspace: Workspace, task: string) {
    this.#workspace = workspace;
    this.#task = workspace.tasks.get(task);
    this.#folder = localPath(workspace.scratch, task, 'proposals');
  }

  list(): Proposal[] {
    return (ifPresent(() => readdirSync(this.#folder)) ?? [])
      .filter((name) => name.endsWith('.json'))
      .flatMap((name) => readLocal(join(this.#folder, name), Proposal) ?? [])
      .sort((a, b) => byCodeUnit(a.at, b.at));
  }

  async create(
    { files, state: diff, supersedes, notes = [], ...about }: Offer,
    context: TryContext,
  ): Promise<Proposal> {
    const [task, by] = [this.#task, context.actor];
    const changes = files.filter(
      ({ name, text }) => (text === null ? null : sha256(text)) !== this.#hashOf(name),
    );
    if (changes.length === 0 && !diff) {
      throw new TaskwrightError('bad-input', 'That would change nothing: the task already is as proposed.');
    }
    if (by.kind === 'agent') refuseNewWaivers(task, changes);
    const checked = this.#checked(changes);
    const state = diff && describeStateChange(this.#workspace.states, stateOf(task), diff);
    this.#expectRoom({ ...about, by }, supersedes);

    const asIf = { files: Object.fromEntries(changes.map(({ name, text }) => [name, text])), state: diff };
    const { report, waivers } = about.move
      ? await proveCandidate(task, asIf, context)
      : { report: await reportOn(task, asIf, context), waivers: undefined };
    const pruned = waivers
      ? [{ name: WAIVERS_FILE, text: waivers.text, replaces: this.#hashOf(WAIVERS_FILE) }]
      : [];

    // Validation takes a while, in which others may have been made or decided.
    this.#expectRoom({ ...about, by }, supersedes);
    const proposal = this.#save({
      ...about,
      id: randomUUID().slice(0, 8),
      at: new Date().toISOString(),
      by,
      files: [...checked, ...this.#checked(pruned)],
      state,
      report,
      notes: [...notes, ...(waivers?.notes ?? [])],
      status: 'pending',
    });
    if (supersedes) rmSync(this.#pathOf(supersedes), { force: true });
    return proposal;
  }

  async accept(id: string, edits: FileWrite[], expert: Actor): Promise<TaskFolder> {
    const proposal = this.#pending(id);
    const stray = edits.find((edit) => !proposal.files.some(({ name }) => name === edit.name));
    if (stray)
      throw new TaskwrightError('bad-input', `The proposal does not change ${stray.name}. Leave it out.`);

    const files = this.#checked(
      proposal.files.map((file) => {
        const { text, replaces = file.replaces } = edits.find(({ name }) => name === file.name) ?? file;
        return { name: file.name, text, replaces };
      }),
    );
    const stale = files.find(({ name, replaces }) => replaces !== this.#hashOf(name));
    if (stale) {
      throw new TaskwrightError(
        'conflict',
        `${stale.name} has changed since this was proposed. Nothing was saved: compare the two, or ask the agent again.`,
      );
    }

    const { by, state, report } = proposal;
    if (state && state.from.digest !== this.#task.state?.digest) {
      throw new TaskwrightError(
        'conflict',
        'The task has moved to another state since this was proposed. Nothing was saved: ask the agent again.',
      );
    }
    if (expert.kind === 'agent') refuseNewWaivers(this.#task, files);

    const { states, tasks } = this.#workspace;
    const edited = files.some(({ text }, index) => text !== proposal.files[index]?.text);
    const move = listMoves().find(({ name }) => name === proposal.move);
    const reason = move ? `${move.title}: ${proposal.reason}` : proposal.reason;
    const task = await tasks.update(this.#task.id, {
      by,
      own: expert.kind === 'agent',
      reason: edited ? `${reason} (edited by ${expert.name || 'the expert'})` : reason,
      files: files.map(toWrite),
      state: state && (await storeOwnState(states, this.#task.id, state, by)),
    });
    this.#save({ ...proposal, files, status: edited ? 'edited' : 'accepted' });
    if (move) for (const other of this.#candidates(proposal.digest)) this.reject(other.id);
    if (report?.digest === task.digest) await tasks.saveReport(task.id, report);
    return tasks.get(task.id);
  }

  reject(id: string): void {
    this.#save({ ...this.#pending(id), status: 'rejected' });
  }

  #candidates(digest: string): Proposal[] {
    return this.list().filter((each) => each.move && each.status === 'pending' && each.digest === digest);
  }

  #expectRoom({ move, digest, by }: Pick<Proposal, 'move' | 'digest' | 'by'>, supersedes?: string): void {
    if (supersedes && !isDeepStrictEqual(this.#pending(supersedes).by, { ...by })) {
      throw new TaskwrightError(
        'forbidden',
        `The proposal ${supersedes} is someone else's. Leave it to the expert.`,
      );
    }
    const others = this.#candidates(digest).filter(({ id }) => id !== supersedes);
    if (move && others.length >= MOST_CANDIDATES) {
      throw new TaskwrightError(
        'conflict',
        `${others.length} candidates are waiting already: ${others.map(({ id }) => id).join(', ')}. Let the expert decide, or supersede one.`,
      );
    }
  }

  /** Refuses changes that would leave the task unreadable, and notes what they replace. */
  #checked(changes: Change[]): ProposedFile[] {
    withWrites(this.#task.files, changes.map(toWrite));
    return changes.map((change) => {
      if (change.name === SOLUTION_FILE && change.text !== null) parseCalls(change.text, SOLUTION_FILE);
      const bytes = this.#task.files.get(change.name);
      return { ...change, before: (bytes && plainText(bytes)) ?? '' };
    });
  }

  #hashOf(name: string): string | null {
    const bytes = this.#task.files.get(name);
    return bytes ? sha256(bytes) : null;
  }

  #pending(id: string): Proposal {
    const proposal = this.list().find((candidate) => candidate.id === id);
    if (!proposal)
      throw new TaskwrightError('not-found', `The task "${this.#task.id}" has no proposal "${id}".`);
    if (proposal.status === 'pending') return proposal;
    throw new TaskwrightError(
      'conflict',
      'That proposal has been decided already. Ask the agent for another.',
    );
  }

  #pathOf(id: string): string {
    return join(this.#folder, `${id}.json`);
  }

  #save(proposal: Proposal): Proposal {
    writeLocal(this.#workspace.scratch, this.#pathOf(proposal.id), proposal);
    return proposal;
  }
}

const toWrite = ({ name, text, replaces }: Change): Write => ({ path: name, content: text, replaces });

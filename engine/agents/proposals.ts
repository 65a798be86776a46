import { randomUUID } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Actor } from '#shared/actor.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { Proposal, type ProposedFile } from '#shared/proposal.ts';
import { type FileWrite, SOLUTION_FILE } from '#shared/task.ts';
import { sha256 } from '../support/hash.ts';
import { byCodeUnit } from '../support/paths.ts';
import { ifPresent } from '../support/system-errors.ts';
import { decode, detectEncoding } from '../support/text.ts';
import { parseCalls } from '../workspace/call-files.ts';
import type { Write } from '../workspace/journal.ts';
import { withWrites } from '../workspace/task-change.ts';
import type { TaskFolder } from '../workspace/task-folder.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { localPath, readLocal, writeLocal } from './local-files.ts';

type Change = Omit<ProposedFile, 'before'>;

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

  create({ files, ...about }: Pick<Proposal, 'by' | 'reason' | 'digest'> & { files: Change[] }): Proposal {
    const changes = files.filter(
      ({ name, text }) => (text === null ? null : sha256(text)) !== this.#hashOf(name),
    );
    if (changes.length === 0) {
      throw new TaskwrightError('bad-input', 'That would change nothing: the task already is as proposed.');
    }
    const [id, at] = [randomUUID().slice(0, 8), new Date().toISOString()];
    return this.#save({ id, at, ...about, files: this.#checked(changes), status: 'pending' });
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

    const edited = files.some(({ text }, index) => text !== proposal.files[index]?.text);
    const task = await this.#workspace.tasks.update(this.#task.id, {
      by: proposal.by,
      own: expert.kind === 'agent',
      reason: edited ? `${proposal.reason} (edited by ${expert.name || 'the expert'})` : proposal.reason,
      files: files.map(toWrite),
    });
    this.#save({ ...proposal, files, status: edited ? 'edited' : 'accepted' });
    return task;
  }

  reject(id: string): void {
    this.#save({ ...this.#pending(id), status: 'rejected' });
  }

  /** Refuses changes that would leave the task unreadable, and notes what they replace. */
  #checked(changes: Change[]): ProposedFile[] {
    withWrites(this.#task.files, changes.map(toWrite));
    return changes.map((change) => {
      if (change.name === SOLUTION_FILE && change.text !== null) parseCalls(change.text, SOLUTION_FILE);
      const bytes = this.#task.files.get(change.name);
      const encoding = bytes && detectEncoding(bytes);
      return { ...change, before: encoding ? decode(bytes, encoding).replace(/\r\n?/g, '\n') : '' };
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

  #save(proposal: Proposal): Proposal {
    writeLocal(this.#workspace.scratch, join(this.#folder, `${proposal.id}.json`), proposal);
    return proposal;
  }
}

const toWrite = ({ name, text, replaces }: Change): Write => ({ path: name, content: text, replaces });

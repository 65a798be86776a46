import { addAbortSignal, type Readable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import type { Container, ContainerInspectInfo, Exec } from 'dockerode';
import { TaskwrightError } from '#shared/errors.ts';
import { sample } from '#shared/format.ts';
import { engineFailure, needContainerEngine, statusOf } from './container-engine.ts';
import { framesOf } from './frames.ts';
import { listContainers } from './list.ts';

const NAME = /^[a-z0-9][\w.-]*$/i;
const COMPLAINTS_KEPT = 4000;
const POLL_MS = 50;
/** A killed program is reported a moment before the container that was stopped around it. */
const SETTLE_MS = 1000;
const KILLED = 128;
/** As in Go's `FileMode`. */
const MODE = { folder: 2 ** 31, link: 2 ** 27 };

export type PathKind = { kind: 'folder' | 'file' | 'missing' } | { kind: 'link'; target: string };

/** A program in a container ended badly. The message is what it said. */
export class ProgramFailure extends Error {
  readonly status: number;

  constructor(status: number, complaints: string) {
    super(complaints.trim() || `It ended with status ${status}.`);
    this.status = status;
  }
}

/** Someone's container, which is only ever read. */
export class SourceContainer {
  readonly name: string;
  readonly running: boolean;
  readonly #container: Container;
  readonly #startedAt: string;
  readonly #variables: string[];

  private constructor(container: Container, { Name, State, Config }: ContainerInspectInfo) {
    this.name = Name.replace(/^\//, '');
    this.running = State.Running && !State.Paused;
    this.#container = container;
    this.#startedAt = State.StartedAt;
    this.#variables = (Config.Env ?? []).flatMap((pair) => /^([^=]+)=./s.exec(pair)?.[1] ?? []);
  }

  static async find(name: string): Promise<SourceContainer> {
    if (!NAME.test(name)) {
      throw new TaskwrightError(
        'bad-input',
        `"${name}" cannot be a container's name. See "taskwright containers".`,
      );
    }
    const engine = await needContainerEngine();
    try {
      const details = await engine.docker.getContainer(name).inspect();
      return new SourceContainer(engine.docker.getContainer(details.Id), details);
    } catch (error) {
      if (statusOf(error) !== 404) throw engineFailure(error, `find "${name}"`);
      const names = (await listContainers(engine)).map((each) => each.name);
      const others = names.length > 0 ? `Running now: ${sample(names)}.` : 'None is running.';
      throw new TaskwrightError('not-found', `There is no container "${name}". ${others}`);
    }
  }

  hasVariable(name: string): boolean {
    return this.#variables.includes(name);
  }

  async kindOf(path: string): Promise<PathKind> {
    try {
      const response = await this.#container.infoArchive({ path });
      response.resume();
      const stat = Buffer.from(response.headers['x-docker-container-path-stat'], 'base64');
      const { mode, linkTarget } = JSON.parse(stat.toString());
      if (mode & MODE.link) return { kind: 'link', target: linkTarget };
      return { kind: mode & MODE.folder ? 'folder' : 'file' };
    } catch (error) {
      if (statusOf(error) === 404) return { kind: 'missing' };
      throw engineFailure(error, `look at ${path} in "${this.name}"`);
    }
  }

  /** What a folder holds, as a tar archive. */
  async *archive(folder: string, signal: AbortSignal): AsyncGenerator<Buffer> {
    try {
      const archive = await this.#container.getArchive({ path: `${folder}/.`, abortSignal: signal });
      yield* addAbortSignal(signal, archive as Readable);
    } catch (error) {
      throw await this.#explain(error, `read ${folder} in "${this.name}"`, signal);
    }
    await this.#expectSameRun();
  }

  /** What a program prints. It throws a `ProgramFailure` at the end, unless all went well. */
  async *output(command: string[], signal: AbortSignal): AsyncGenerator<Buffer> {
    let complaints = '';
    let status: number;
    try {
      const exec = await this.#container.exec({ Cmd: command, AttachStdout: true, AttachStderr: true });
      const connection = addAbortSignal(signal, await exec.start({ hijack: true }));
      for await (const { stream, bytes } of framesOf(connection)) {
        if (stream === 'stdout') yield bytes;
        else complaints = (complaints + bytes).slice(-COMPLAINTS_KEPT);
      }
      status = await statusOfExec(exec, signal);
    } catch (error) {
      throw await this.#explain(error, `run a program in "${this.name}"`, signal);
    }
    if (status === 0) return;
    if (status > KILLED) await setTimeout(SETTLE_MS, undefined, { signal });
    await this.#expectSameRun();
    throw new ProgramFailure(status, complaints);
  }

  async #explain(error: unknown, doing: string, signal: AbortSignal): Promise<unknown> {
    signal.throwIfAborted();
    await this.#expectSameRun();
    return engineFailure(error, doing);
  }

  /** What was read across a stop may be half of one moment and half of another. */
  async #expectSameRun(): Promise<void> {
    const now = await this.#container.inspect().catch((error) => {
      if (statusOf(error) !== 404) throw engineFailure(error, `find "${this.name}"`);
    });
    if (now && now.State.StartedAt === this.#startedAt && (now.State.Running || !this.running)) return;
    throw new TaskwrightError(
      'broken',
      `The container "${this.name}" stopped or restarted while it was being read. Start it, and capture again.`,
    );
  }
}

/** Its output can end before the engine knows how it went. */
async function statusOfExec(exec: Exec, signal: AbortSignal): Promise<number> {
  for (;;) {
    const { Running, ExitCode } = await exec.inspect();
    if (!Running && ExitCode !== null) return ExitCode;
    await setTimeout(POLL_MS, undefined, { signal });
  }
}

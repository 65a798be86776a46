import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { Report } from '#shared/report.ts';
import { liveAmong } from '#shared/sandbox.ts';
import { assetPath } from '../environments/assets.ts';
import { ENVIRONMENTS, environmentOf } from '../environments/registry.ts';
import { type Probed, probeServers } from '../sandboxes/probe.ts';
import { sha256 } from '../support/hash.ts';
import type { Job } from '../support/job.ts';
import { packagePath, VERSION } from '../support/package.ts';
import { ifPresent } from '../support/system-errors.ts';
import type { Runtime } from '../verifiers/python/program.ts';
import { LOCAL } from '../workspace/layout.ts';
import { stateOf, type TaskFolder } from '../workspace/task-folder.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { GATES } from './gates/gates.ts';
import { describeConfinement } from './validate.ts';

const Kept = z.object({ conditions: z.string(), report: Report });

const pathOf = (id: string): string => `${LOCAL}/validated/${sha256(id).slice(0, 32)}.json`;

/** What validation found on this machine. A task's own report may have come from anywhere, so it is never reused. */
export class LocalResults {
  readonly #workspace: Workspace;
  readonly #job: Job;
  /** By environment, and by state's digest. Many tasks share each. */
  readonly #probes = new Map<string, Promise<Probed>>();
  readonly #whole = new Map<string, boolean>();

  constructor(workspace: Workspace, job: Job) {
    this.#workspace = workspace;
    this.#job = job;
  }

  async keep(task: TaskFolder, python: Runtime, report: Report): Promise<void> {
    // A failure may have been a busy machine's, so it is always tried again.
    const content = report.valid
      ? JSON.stringify({ conditions: await conditionsOf(task, python), report })
      : null;
    await this.#workspace.journal.commit(() => [{ path: pathOf(task.id), content }]);
  }

  /** The last report, if nothing that could change it has changed. */
  async find(task: TaskFolder, python: Runtime): Promise<Report | undefined> {
    const kept = this.#read(task.id);
    if (!kept || !task.env || task.problems.length > 0 || task.lacks.length > 0) return undefined;
    if (kept.conditions !== (await conditionsOf(task, python)) || !this.#hasState(task)) return undefined;
    const probe = this.#probes.get(task.env) ?? probeServers(task.env, this.#workspace, this.#job);
    this.#probes.set(task.env, probe);
    const { servers, system } = await probe;
    const { report } = kept;
    const same =
      // A live server may have changed at any time, and a simulated one is part of the state.
      (environmentOf(task.env).traits.ownServers
        ? liveAmong(report.servers).length === 0
        : isDeepStrictEqual(report.servers, servers)) &&
      report.confinement === describeConfinement(python, system);
    return same ? report : undefined;
  }

  #read(id: string): z.infer<typeof Kept> | undefined {
    try {
      return Kept.parse(JSON.parse(readFileSync(join(this.#workspace.root, pathOf(id)), 'utf8')));
    } catch {
      return undefined;
    }
  }

  /** A digest names content that a checkout may lack. Validation then says what is wrong. */
  #hasState(task: TaskFolder): boolean {
    const pin = stateOf(task);
    if (!this.#whole.has(pin.digest)) {
      const { states, objects } = this.#workspace;
      try {
        const references = Object.values(states.load(states.get(pin)).parts).flatMap((part) => [
          ...part.references(),
        ]);
        this.#whole.set(
          pin.digest,
          references.every(({ hash }) => objects.has(hash)),
        );
      } catch {
        this.#whole.set(pin.digest, false);
      }
    }
    return this.#whole.get(pin.digest) === true;
  }
}

async function conditionsOf(task: TaskFolder, python: Runtime): Promise<string> {
  const clock = task.env && (await environmentOf(task.env).clock?.());
  return sha256(
    JSON.stringify([
      [task.digest, task.verifierTimeoutSeconds],
      [VERSION, build(), GATES.map(({ name }) => name)],
      [python.version, python.executable, python.image, process.platform, process.env.TZ, clock],
    ]),
  );
}

let built: string | undefined;

/** Two builds from source can share a version, and differ in their gates. */
function build(): string {
  built ??= sha256(
    [
      packagePath('dist/cli'),
      packagePath('templates'),
      ...ENVIRONMENTS.map(({ kind }) => assetPath(kind, '')),
    ]
      .flatMap(
        (folder) => ifPresent(() => readdirSync(folder, { recursive: true, withFileTypes: true })) ?? [],
      )
      .filter((entry) => entry.isFile() && !entry.name.endsWith('.pyc'))
      .map((entry) => sha256(readFileSync(join(entry.parentPath, entry.name))))
      .sort()
      .join(),
  );
  return built;
}

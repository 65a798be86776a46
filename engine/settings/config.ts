import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import envPaths from 'env-paths';
import { z } from 'zod';
import { Settings } from '#shared/settings.ts';
import { toJson } from '../support/json.ts';
import { findOnPath } from '../support/programs.ts';
import { rename } from '../support/rename.ts';
import { errnoOf } from '../support/system-errors.ts';
import { readTyped } from '../support/text.ts';
import { readYaml } from '../support/yaml.ts';

const RECENT_KEPT = 10;
const PYTHON_IMAGE = 'python:3.12-slim';

/** What is kept in the user's config folder. Read each time, since several engines may share it. */
export class Config {
  readonly folder = process.env.TASKWRIGHT_CONFIG_DIR || envPaths('taskwright', { suffix: '' }).config;
  #defaultAuthor: string | undefined;

  saved(): Settings {
    return this.#read('settings.json', Settings) ?? Settings.parse({});
  }

  /** The saved settings, with the environment and the defaults where they are silent. */
  effective(): Settings {
    const saved = this.saved();
    const { env } = process;
    this.#defaultAuthor ??= defaultAuthor();
    return {
      ...saved,
      author: saved.author || this.#defaultAuthor,
      ...this.machine(saved),
      pythonImage: env.TASKWRIGHT_PYTHON_IMAGE || saved.pythonImage || PYTHON_IMAGE,
      chromium: env.TASKWRIGHT_CHROMIUM || saved.chromium,
      browserRunsUnconfined: env.TASKWRIGHT_UNCONFINED_BROWSER === '1' || saved.browserRunsUnconfined,
      baseUrl: saved.baseUrl || env.OPENAI_BASE_URL || '',
      model: saved.model || env.OPENAI_MODEL || '',
      solversSeeImages: env.TASKWRIGHT_SOLVER_IMAGES === '1' || saved.solversSeeImages,
    };
  }

  /** The part of `effective` that says which programs run, and how. */
  machine(saved = this.saved()): Pick<Settings, 'python' | 'postgres' | 'postgresMcp' | 'sqlRunsUnconfined'> {
    const { env } = process;
    return {
      python: env.TASKWRIGHT_PYTHON || saved.python,
      postgres: env.TASKWRIGHT_POSTGRES || saved.postgres,
      postgresMcp: env.TASKWRIGHT_POSTGRES_MCP || saved.postgresMcp,
      sqlRunsUnconfined: env.TASKWRIGHT_UNCONFINED_SQL === '1' || saved.sqlRunsUnconfined,
    };
  }

  save(settings: Settings): void {
    this.#write('settings.json', settings);
  }

  recentWorkspaces(): string[] {
    return this.#read('recent.json', z.array(z.string())) ?? [];
  }

  /** A full disk must not keep a workspace shut. */
  noteRecent(path: string): void {
    try {
      this.#write('recent.json', [...new Set([path, ...this.recentWorkspaces()])].slice(0, RECENT_KEPT));
    } catch (error) {
      if (!errnoOf(error)) throw error;
    }
  }

  forgetRecent(path: string): void {
    this.#write(
      'recent.json',
      this.recentWorkspaces().filter((other) => other !== path),
    );
  }

  #read<T>(name: string, schema: z.ZodType<T>): T | undefined {
    const path = join(this.folder, name);
    return existsSync(path) ? readYaml(readTyped(path), path, schema) : undefined;
  }

  #write(name: string, value: unknown): void {
    mkdirSync(this.folder, { recursive: true });
    const incoming = join(this.folder, `${name}.${process.pid}`);
    writeFileSync(incoming, toJson(value), { flush: true });
    rename(incoming, join(this.folder, name));
  }
}

function defaultAuthor(): string {
  const sources = [
    () =>
      execFileSync(findOnPath('git') ?? '', ['config', 'user.name'], {
        encoding: 'utf8',
        stdio: 'pipe',
        windowsHide: true,
      }).trim(),
    () => userInfo().username,
  ];
  for (const source of sources) {
    try {
      return source();
    } catch {
      // No git, no name in it, or no account behind the user id.
    }
  }
  return '';
}

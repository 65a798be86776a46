import { type Command, InvalidArgumentError } from 'commander';
import { apiFor, asPerson } from '#engine/api/router.ts';
import { Engine } from '#engine/engine.ts';
import { userPath } from '#engine/support/paths.ts';
import { findWorkspace } from '#engine/workspace/workspace.ts';
import type { Api } from '#shared/api/contract.ts';
import { type ErrorCode, EXIT_STATUS, TaskwrightError } from '#shared/errors.ts';
import { finish, type Running } from '#shared/job.ts';
import { askOnTerminal, tellOnce } from './consent.ts';
import { type FilterOptions, queryOf } from './filters.ts';
import { ProgressLine, printJson, printLines } from './output.ts';

export const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export interface CommonOptions {
  workspace?: string;
  json?: boolean;
  trust?: boolean;
}

/** What a command has to say, for programs and for people. */
export interface Result {
  json: unknown;
  lines: string[];
  /** A negative verdict, which is exit status 1. */
  negative?: boolean;
  /** Why part of the work could not be done, which decides the exit status. */
  failure?: ErrorCode;
}

export interface Session {
  api: Api;
  /** For a command that an outside agent runs. */
  asAgent(name: string): Api;
  /** Shows a long operation's progress, and returns its result. */
  wait<T>(operation: Running<T>): Promise<T>;
}

/** Adds a command with the options that every command takes. */
export function command(parent: Command, usage: string, description: string): Command {
  return parent
    .command(usage)
    .description(description)
    .option('--workspace <dir>', 'the workspace (default: the one that the current folder is in)')
    .option('--json', 'print one JSON document')
    .option('--trust', "run other people's servers, and their code even where there is no confinement")
    .hook('preAction', refuseEmptyPlaces);
}

/** An unset shell variable gives an empty path, which must not stand for the current folder or for nothing. */
function refuseEmptyPlaces(command: Command): void {
  for (const option of command.options) {
    const given: unknown = command.getOptionValue(option.attributeName());
    if (/<(dir|dest|file|source)\b/.test(option.flags) && [given].flat().includes('')) {
      throw new TaskwrightError('bad-input', `${option.long} is empty. Give it a path.`);
    }
  }
}

/** Runs a command on an engine of its own, with no workspace open, and prints its result if it has one. */
export async function withEngine(
  options: CommonOptions,
  work: (session: Session) => Promise<Result | undefined>,
): Promise<void> {
  const engine = new Engine({ trusting: options.trust, ask: askOnTerminal(), tell: tellOnce() });
  const wait = async <T>(operation: Running<T>): Promise<T> => {
    using line = new ProgressLine();
    return await finish(operation, line.show);
  };
  // Closing stops the work, so the command ends as "cancelled" and leaves nothing behind.
  const stop = (): void => void engine.close();
  for (const signal of SIGNALS) process.once(signal, stop);
  try {
    const asAgent = (name: string): Api => apiFor(engine, { kind: 'agent', name });
    const result = await work({ api: apiFor(engine, asPerson(engine).actor), asAgent, wait });
    if (!result) return;
    const { json, lines, negative, failure } = result;
    if (options.json) printJson(json);
    else printLines(lines);
    if (failure) process.exitCode = EXIT_STATUS[failure];
    else if (negative) process.exitCode = 1;
  } finally {
    await engine.close();
    for (const signal of SIGNALS) process.off(signal, stop);
  }
}

export function withWorkspace(
  options: CommonOptions,
  work: (session: Session) => Promise<Result | undefined>,
): Promise<void> {
  return withEngine(options, async (session) => {
    await session.api.workspace.open({ path: namedWorkspace(options) ?? process.cwd() });
    return work(session);
  });
}

/** The workspace that the options name, or else the one that the current folder is in. */
export function namedWorkspace({ workspace }: CommonOptions): string | undefined {
  return workspace ? userPath(workspace) : findWorkspace(process.cwd());
}

/** For commands that take `ID... | --all`. A filter narrows `--all`, and implies it. */
export async function chooseTasks(
  api: Api,
  ids: string[],
  all: boolean | undefined,
  filters: FilterOptions = {},
): Promise<string[]> {
  const query = queryOf(filters);
  if (query) {
    if (ids.length > 0)
      throw new TaskwrightError('bad-input', 'Name the tasks, or filter them, but not both.');
    const { tasks } = await api.task.list(query);
    // A mistyped filter must not pass in CI.
    if (tasks.length === 0)
      throw new TaskwrightError('not-found', 'No task matches. "taskwright task list" shows them all.');
    return tasks.map((task) => task.id);
  }
  if (ids.length > 0 === Boolean(all))
    throw new TaskwrightError('bad-input', 'Name the tasks, or give --all, but not both.');
  return all ? (await api.task.list()).tasks.map((task) => task.id) : ids;
}

export function wholeNumberWithin(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

export function numberWithin(least: number, most: number): (text: string) => number {
  return (text) => {
    if (text.trim() !== '' && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a number from ${least} to ${most}.`);
  };
}

#!/usr/bin/env node
import { CommanderError } from 'commander';
import { explain } from '#engine/support/system-errors.ts';
import { describeError, type ErrorDescription, EXIT_STATUS } from '#shared/errors.ts';
import { printError, printJson } from './output.ts';
import { buildProgram } from './program.ts';

// A reader such as `head` may leave early, and a terminal may be closed.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

try {
  await buildProgram().parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError && error.exitCode === 0)) fail(describe(error));
}

function describe(error: unknown): ErrorDescription {
  if (!(error instanceof CommanderError)) return describeError(explain(error));
  const cause =
    error.code === 'commander.help' ? 'a command is needed' : error.message.replace(/^error: /, '');
  return { code: 'bad-input', message: `${cause}\nSee "taskwright --help".` };
}

function fail(error: ErrorDescription): void {
  // Read from the arguments, since bad usage is found before they are parsed.
  if (process.argv.includes('--json')) printJson({ error });
  else printError(error.message);
  process.exitCode = EXIT_STATUS[error.code];
}

import { CommanderError } from 'commander';
import { explain } from '#engine/support/system-errors.ts';
import { describeError, type ErrorDescription, EXIT_STATUS } from '#shared/errors.ts';
import { printError, printJson } from './output.ts';
import { buildProgram } from './program.ts';

/** Runs one command. Whatever goes wrong is printed, and sets the exit status. */
export async function run(args: readonly string[]): Promise<void> {
  try {
    await buildProgram().parseAsync(args, { from: 'user' });
  } catch (thrown) {
    if (thrown instanceof CommanderError && thrown.exitCode === 0) return;
    const error = describe(thrown);
    // Read from the arguments, since bad usage is found before they are parsed.
    if (args.includes('--json')) printJson({ error });
    else printError(error.message);
    process.exitCode = EXIT_STATUS[error.code];
  }
}

function describe(error: unknown): ErrorDescription {
  if (!(error instanceof CommanderError)) return describeError(explain(error));
  const cause =
    error.code === 'commander.help' ? 'a command is needed' : error.message.replace(/^error: /, '');
  return { code: 'bad-input', message: `${cause}\nSee "taskwright --help".` };
}

import { type Command, CommanderError } from 'commander';
import { explain } from '#engine/support/system-errors.ts';
import { describeError, type ErrorDescription, EXIT_STATUS } from '#shared/errors.ts';
import { printError, printJson } from './output.ts';
import { buildProgram } from './program.ts';

/** Runs one command. Whatever goes wrong is printed, and sets the exit status. */
export async function run(args: readonly string[]): Promise<void> {
  const program = buildProgram();
  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (thrown) {
    if (thrown instanceof CommanderError && thrown.exitCode === 0) return;
    const error = describe(thrown, program);
    // Read from the arguments, since bad usage is found before they are parsed.
    if (args.includes('--json')) printJson({ error });
    else printError(error.message);
    process.exitCode = EXIT_STATUS[error.code];
  }
}

function describe(error: unknown, program: Command): ErrorDescription {
  if (!(error instanceof CommanderError)) return describeError(explain(error));
  const cause =
    error.code === 'commander.help' ? 'a command is needed' : error.message.replace(/^error: /, '');
  return { code: 'bad-input', message: `${cause}\nSee "${reached(program)} --help".` };
}

/** The words of the command that parsing got as far as, such as "taskwright task new". */
function reached(command: Command): string {
  const next = command.commands.find((each) => each.name() === command.args[0]);
  return next ? `${command.name()} ${reached(next)}` : command.name();
}

import { buildProgram } from '../../cli/program.ts';

function* leaves(command, path = []) {
  if (command.commands.length === 0) yield [path.join(' '), command];
  for (const child of command.commands) yield* leaves(child, [...path, child.name()]);
}

/** Each command of the command line by its full name, such as `state capture`. */
export const commands = () => new Map(leaves(buildProgram()));

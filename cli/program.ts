import { Command } from 'commander';
import { VERSION } from '#engine/support/package.ts';
import { addAuthor } from './commands/author.ts';
import { addBehaviour } from './commands/behaviour.ts';
import { addContainers } from './commands/containers.ts';
import { addDoctor } from './commands/doctor.ts';
import { addDrift } from './commands/drift.ts';
import { addExample } from './commands/example.ts';
import { addExport } from './commands/export.ts';
import { addImport } from './commands/import.ts';
import { addInit } from './commands/init.ts';
import { addLibrary } from './commands/library.ts';
import { addMcp } from './commands/mcp.ts';
import { addPersona } from './commands/persona.ts';
import { addReview } from './commands/review.ts';
import { addServer } from './commands/server.ts';
import { addSimulate } from './commands/simulate.ts';
import { addState } from './commands/state.ts';
import { addStudio } from './commands/studio.ts';
import { addTask } from './commands/task.ts';
import { addTrash } from './commands/trash.ts';
import { addTrial } from './commands/trial.ts';
import { addValidate } from './commands/validate.ts';
import { addVerifier } from './commands/verifier.ts';
import { addVerify } from './commands/verify.ts';
import { addWaive } from './commands/waive.ts';

const COMMANDS = [
  addInit,
  addDoctor,
  addStudio,
  addState,
  addServer,
  addSimulate,
  addContainers,
  addTask,
  addTrash,
  addLibrary,
  addVerifier,
  addBehaviour,
  addVerify,
  addExample,
  addValidate,
  addDrift,
  addWaive,
  addTrial,
  addAuthor,
  addPersona,
  addReview,
  addImport,
  addExport,
  addMcp,
];

/** Every command, in the order that the help lists them. Bad usage is thrown, and not printed. */
export function buildProgram(): Command {
  const program = new Command('taskwright')
    .description('Write benchmark tasks for MCP agents, and prove that they are graded correctly.')
    .version(VERSION)
    // Or else --version, or a value that starts with -V, would be taken from any command.
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ outputError: () => {} });
  for (const add of COMMANDS) add(program);
  return program;
}

import type { Command } from 'commander';
import { TaskwrightError } from '#shared/errors.ts';
import { type CommonOptions, command, withWorkspace } from '../command.ts';

export function addWaive(program: Command): void {
  command(program, 'waive <id>', 'dismiss a group of survivors, or a warning, in the latest report')
    .requiredOption('--cause <cause>', 'as validate names it')
    .option('--place <place>', 'needed if the cause was found in several places')
    .requiredOption('--reason <text>', 'why it does not matter')
    .action((id: string, options: CommonOptions & { cause: string; place?: string; reason: string }) =>
      withWorkspace(options, async ({ api }) => {
        const { report } = await api.task.show({ id });
        const [fault, ...others] = (report?.gates ?? [])
          .flatMap(({ name, faults }) => faults.map(({ cause, place }) => ({ gate: name, cause, place })))
          .filter(({ cause, place }) => cause === options.cause && place === (options.place ?? place));
        if (!fault)
          throw new TaskwrightError(
            'not-found',
            `The latest report has no such "${options.cause}". Validate the task.`,
          );
        if (others.length > 0) {
          const places = [fault, ...others].map(({ place }) => `"${place}"`).join(', ');
          throw new TaskwrightError(
            'bad-input',
            `"${options.cause}" was found at ${places}. Choose one with --place.`,
          );
        }
        const { waivers } = await api.waiver.add({ task: id, fault, reason: options.reason });
        return {
          json: { id, waivers },
          lines: [`Waived ${fault.cause} at ${fault.place}. Next: taskwright validate ${id}`],
        };
      }),
    );
}

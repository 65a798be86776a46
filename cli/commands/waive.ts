import type { Command } from 'commander';
import { TaskwrightError } from '#shared/errors.ts';
import type { Fault } from '#shared/report.ts';
import type { Waiver } from '#shared/waiver.ts';
import { type CommonOptions, command, withWorkspace } from '../command.ts';

interface Options extends CommonOptions {
  cause: string[];
  place?: string[];
  reason: string;
}

type Found = Fault & { gate: string };

const another = (value: string, earlier: string[] = []): string[] => [...new Set([...earlier, value])];

export function addWaive(program: Command): void {
  command(program, 'waive <id>', 'dismiss groups of survivors, or warnings, in the latest report')
    .requiredOption('--cause <cause>', 'as validate names it; give it again for another', another)
    .option('--place <place>', 'needed if a cause was found in several; give it again for another', another)
    .requiredOption('--reason <text>', 'why it does not matter')
    .action((id: string, { cause: causes, place: places = [], reason, ...options }: Options) =>
      withWorkspace(options, async ({ api }) => {
        const { report } = await api.task.show({ id });
        const found = (report?.gates ?? []).flatMap(({ name, faults }) =>
          faults.map((fault) => ({ ...fault, gate: name })),
        );
        const chosen = causes.flatMap((cause) => choose(found, cause, places));
        const stray = places.find((place) => !chosen.some((fault) => fault.place === place));
        if (stray !== undefined) throw notInReport(`${causes.join('" or "')}" at "${stray}`);

        // One that cannot be waived is refused before any other is written.
        const refused = chosen.filter(({ kind }) => kind === 'failure');
        let waivers: Waiver[] = [];
        for (const { gate, cause, place } of [...refused, ...chosen])
          ({ waivers } = await api.waiver.add({ task: id, fault: { gate, cause, place }, reason }));
        const waived = chosen.map(({ cause, place }) => `${cause} at ${place}`).join(', ');
        return { json: { id, waivers }, lines: [`Waived ${waived}. Next: taskwright validate ${id}`] };
      }),
    );
}

function choose(found: Found[], cause: string, places: string[]): Found[] {
  const all = found.filter((fault) => fault.cause === cause);
  const placed = all.filter(({ place }) => places.includes(place));
  if (placed.length > 0) return placed;
  if (all.length === 0) throw notInReport(cause);
  if (all.length === 1) return all;
  const where = all.map(({ place }) => `"${place}"`).join(', ');
  throw new TaskwrightError('bad-input', `"${cause}" was found at ${where}. Choose with --place.`);
}

const notInReport = (what: string): TaskwrightError =>
  new TaskwrightError('not-found', `The latest report has no such "${what}". Validate the task.`);

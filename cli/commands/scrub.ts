import { type Command, Option } from 'commander';
import { describeFound, Sensitive, type Unsearched } from '#shared/scrub.ts';
import { parseStateRef } from '#shared/state.ts';
import { type CommonOptions, command, withWorkspace } from '../command.ts';
import { colours, indent, table } from '../output.ts';

interface Options extends CommonOptions {
  text?: string[];
  only?: Sensitive[];
  keep?: string[];
  spare?: string[];
  all?: boolean;
}

const SHOWN = 10;
const MISSED =
  'A scan misses street addresses, birth dates and names that occur only in prose. Give those to --text.';
const TEXT = ['--text <texts...>', 'more to look for, such as a company name'] as const;

export function addScrub(state: Command): void {
  command(state, 'scan <name>', 'look for secrets and personal data; NAME@N is version N')
    .option(...TEXT)
    .option('--all', `list up to 1,000 values of each kind, and not ${SHOWN}`)
    .action((name: string, options: Options) =>
      withWorkspace(options, async ({ api, wait }) => {
        const json = await wait(api.state.scan({ state: parseStateRef(name), texts: options.text }));
        const most = options.all ? Number.POSITIVE_INFINITY : SHOWN;
        const lines = json.found.flatMap((found) => {
          const rows = found.values
            .slice(0, most)
            .map(({ id, shown, count: times, places }) => [
              colours.dim(id),
              shown,
              `${times}×`,
              places[0] ?? '',
            ]);
          return [
            `${colours.bold(describeFound(found))} (${found.kind})`,
            ...indent([...table(rows), ...more(found.distinct - rows.length)]),
          ];
        });
        const cut = json.found.some(({ values }) => values.length > most) || json.unsearched.length > most;
        const texts = (options.text ?? []).length > 0 ? ', with the same --text,' : '';
        const next =
          lines.length > 0
            ? `"taskwright state scrub ${name}"${texts} replaces them wherever they are written. Its --keep leaves a value.`
            : 'Nothing was found.';
        const rest = cut ? ['Give --all to list more.'] : [];
        return {
          json,
          lines: [
            ...lines,
            ...describeUnsearched(json.unsearched, most),
            ...describeNamesakes(json.namesakes),
            ...json.notes,
            ...rest,
            next,
            MISSED,
          ],
        };
      }),
    );

  command(state, 'scrub <name>', 'replace what a scan finds, as a new version; NAME@N is version N')
    .option(...TEXT)
    .addOption(new Option('--only <kinds...>', 'replace only these kinds').choices(Sensitive.options))
    .option('--keep <values...>', 'leave these values, each as it is written or by its id')
    .option('--spare <columns...>', "in these, leave a name that is part of something else's name")
    .action((name: string, options: Options) =>
      withWorkspace(options, async ({ api, wait }) => {
        const { text: texts, only: kinds, keep, spare } = options;
        const json = await wait(api.state.scrub({ state: parseStateRef(name), texts, kinds, keep, spare }));
        const done = json.unchanged
          ? 'Nothing was replaced, so no version was added.'
          : `Stored ${json.name}@${json.version}, with stand-ins for:`;
        const replaced = indent(json.replaced.map(describeFound));
        return { json, lines: [done, ...replaced, ...describeUnsearched(json.unsearched), ...json.notes] };
      }),
    );
}

const more = (left: number): string[] => (left > 0 ? [`and ${left} more`] : []);

function describeNamesakes(columns: string[]): string[] {
  if (columns.length === 0) return [];
  return [
    `In ${columns.join(', ')}, a name may be part of something else's, as in "Speed King". A scrub replaces it there too, unless you give the column to --spare.`,
  ];
}

function describeUnsearched(all: Unsearched[], most = SHOWN): string[] {
  if (all.length === 0) return [];
  const shown = all.slice(0, most).map(({ path, reason }) => (path ? `${path}: ${reason}` : reason));
  return [
    colours.yellow('Could not be searched:'),
    ...indent([...shown, ...more(all.length - shown.length)]),
  ];
}

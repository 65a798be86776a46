import { handlerFile, type Recording, type Setup } from '#shared/servers.ts';
import { COMMON, START } from '#shared/simulating.ts';
import { readAsset } from '../../assets.ts';

const MOST_RECORDINGS = 12;
const MOST_CHARS = 600;

/** What a server says must stay a comment, whatever it holds. */
const comment = (text: string): string =>
  text
    .split(/\r\n?|\n/)
    .map((line) => `# ${line.replace(/\p{Cc}/gu, ' ')}`.trimEnd())
    .join('\n');

const cut = (text: string): string =>
  text.length > MOST_CHARS ? `${[...text].slice(0, MOST_CHARS).join('')} [cut]` : text;

/** One of each kind, before a second of any. */
function describe(recordings: readonly Recording[]): string {
  const kindOf = ({ corruption, result }: Recording): string => `${corruption} ${result.failed}`;
  const rankOf = (each: Recording, at: number): number =>
    recordings.slice(0, at).filter((other) => kindOf(other) === kindOf(each)).length;
  const shown = recordings
    .map((each, at) => ({ ...each, rank: rankOf(each, at) }))
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MOST_RECORDINGS)
    .map(
      ({ arguments: args, corruption = 'valid', result: { failed, text } }) =>
        `${corruption}: ${cut(JSON.stringify(args))}\n  ${failed ? 'fails' : 'gives'} ${cut(JSON.stringify(text))}`,
    );
  const left = recordings.length - shown.length;
  return comment([...shown, ...(left > 0 ? [`and ${left} more`] : [])].join('\n') || 'None.');
}

/** For each file that is not written. `shown` are the recordings that are not held out. */
export function skeletonsOf(
  { servers, handlers }: Setup,
  shown: readonly Recording[],
): Record<string, string> {
  const all = servers.flatMap(({ name: server, tools }) => {
    const own = shown.filter((each) => each.server === server);
    const looks = own
      .filter(({ opening }) => opening)
      .map((each) => `${comment(each.tool)}\n${describe([each])}`);
    return [
      [handlerFile(server, COMMON), readAsset('mcp', 'skeletons/common.txt')],
      [
        handlerFile(server, START),
        readAsset('mcp', 'skeletons/start.txt', { recordings: looks.join('\n') || describe([]) }),
      ],
      ...tools.map(({ name, description, inputSchema: { $schema, ...schema } }) => [
        handlerFile(server, name),
        readAsset('mcp', 'skeletons/handler.txt', {
          about: comment(`${name}: ${description}`),
          schema: comment(JSON.stringify(schema, null, 2)),
          recordings: describe(own.filter(({ tool }) => tool === name)),
        }),
      ]),
    ];
  });
  return Object.fromEntries(all.filter(([name = '']) => !Object.hasOwn(handlers, name)));
}

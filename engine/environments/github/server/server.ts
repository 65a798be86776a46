import { z } from 'zod';
import type { Arguments, Tool } from '#shared/calls.ts';
import { VERSION } from '../../../support/package.ts';
import type { BuiltInServer, Outcome } from '../../server-spec.ts';
import type { TwinInstance } from '../../twin/instance.ts';
import { Client, ToolFailure } from './client.ts';
import type { GithubTool } from './tool.ts';
import { LACKING, TOOLS } from './tools.ts';

let listed: Tool[] | undefined;

/** The names, arguments and results of github-mcp-server v0.15.0, as a client of the twin's API. */
export function githubServer(api: TwinInstance): BuiltInServer {
  const github = new Client(api);
  return {
    name: 'taskwright-github',
    version: VERSION,
    get tools() {
      listed ??= [...TOOLS.values()].map(describe);
      return listed;
    },
    lacks(name) {
      const [what] = Object.entries(LACKING).find(([, names]) => names.split(/\s+/).includes(name)) ?? [];
      return what && `The GitHub twin does not cover ${what}.`;
    },
    async call(name, args) {
      const tool = TOOLS.get(name);
      if (!tool) return failure(`There is no tool "${name}".`);
      try {
        const result = await tool.call(parse(tool, args), github);
        return {
          failed: false,
          text: typeof result === 'string' ? result : JSON.stringify(result),
          media: [],
        };
      } catch (error) {
        if (error instanceof ToolFailure) return failure(`${name} failed: ${error.message}`);
        throw error;
      }
    },
  };
}

const failure = (text: string): Outcome => ({ failed: true, text, media: [] });

const describe = ({ name, description, input, does }: GithubTool): Tool => ({
  name,
  description,
  inputSchema: z.toJSONSchema(z.object(input), { io: 'input' }),
  readOnly: does === 'read',
});

function parse({ input, mayBeEmpty = [], refuses = {} }: GithubTool, args: Arguments): Arguments {
  for (const [name, why] of Object.entries(refuses)) if (name in args) throw new ToolFailure(why);
  const given = Object.entries(args).filter(
    ([name, value]) => value !== null && ((value !== '' && value !== 0) || mayBeEmpty.includes(name)),
  );
  const parsed = z.object(input).safeParse(Object.fromEntries(given), {
    error: (issue) => (issue.input === undefined ? 'It is required, and cannot be empty' : undefined),
  });
  if (!parsed.success) throw new ToolFailure(`Invalid arguments.\n${z.prettifyError(parsed.error)}`);
  return parsed.data;
}

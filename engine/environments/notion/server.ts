import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import pLimit from 'p-limit';
import type { Connection } from '../../sandboxes/connection.ts';
import type { Scratch } from '../../workspace/scratch.ts';
import type { StartContext } from '../environment.ts';
import type { ServerProgram, SharedServer } from '../server-spec.ts';
import type { TwinInstance } from '../twin/instance.ts';
import { Front } from './front.ts';
import { API_VERSION } from './twin/protocol.ts';

const PACKAGE = '@notionhq/notion-mcp-server';
/** The server marks none of its tools. */
const READS = /^API-(get-|retrieve-|post-search$|post-database-query$)/;

/** The front has one twin behind it at a time. */
const inTurn = pLimit(1);
let front: Front | undefined;
let connection: Connection | undefined;

/**
 * The real server, at the version that MCPMark pins. It keeps no state, so one process serves all of the
 * engine's sandboxes, and ends when the engine does.
 */
export function notionServer(api: TwinInstance, { scratch }: StartContext): SharedServer {
  const { name, version } = installed();
  return {
    name,
    version,
    async connect() {
      const { tools } = connection ?? (await inTurn(() => running(scratch))).connection;
      return {
        tools: tools.map((tool) => ({ ...tool, readOnly: READS.test(tool.name), takesMore: true })),
        call: (tool, args, signal) =>
          inTurn(async () => {
            const { front, connection } = await running(scratch);
            signal.throwIfAborted();
            using visit = front.leadTo(api);
            // Never abandoned halfway, or its request could reach the next sandbox's twin.
            const result = await connection.call(tool, args, new AbortController().signal);
            // The server reports Notion's errors as ordinary results.
            return { ...result, failed: result.failed || visit.refused };
          }),
      };
    },
  };
}

function installed(): Pick<ServerProgram, 'name' | 'version' | 'args' | 'cwd'> {
  const manifest = createRequire(import.meta.url).resolve(`${PACKAGE}/package.json`);
  const { version, bin } = JSON.parse(readFileSync(manifest, 'utf8'));
  const cwd = dirname(manifest);
  return { name: PACKAGE, version, args: [join(cwd, bin['notion-mcp-server'])], cwd };
}

/** Starts the server when it is first needed, and again if it has died. */
async function running(scratch: Scratch): Promise<{ front: Front; connection: Connection }> {
  front ??= await Front.open();
  if (connection?.closed !== false) {
    // Loaded late: most commands never start a server.
    const { Connection } = await import('../../sandboxes/connection.ts');
    const headers = { Authorization: front.authorization, 'Notion-Version': API_VERSION };
    const env = {
      // Without it the server would call the live service.
      BASE_URL: front.url,
      OPENAPI_MCP_HEADERS: JSON.stringify(headers),
      ELECTRON_RUN_AS_NODE: '1',
      ELECTRON_NO_ASAR: '1',
    };
    connection = await Connection.open({ ...installed(), command: process.execPath, env }, scratch);
    connection.unref();
  }
  return { front, connection };
}

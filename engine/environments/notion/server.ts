import pLimit from 'p-limit';
import type { Connection } from '../../sandboxes/connection.ts';
import type { Scratch } from '../../workspace/scratch.ts';
import { AS_NODE, installed } from '../bundled-server.ts';
import type { StartContext } from '../environment.ts';
import type { SharedServer } from '../server-spec.ts';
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
  const { name, version } = installed(PACKAGE);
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
      ...AS_NODE,
    };
    const { name, program, folder: cwd } = installed(PACKAGE);
    connection = await Connection.open(
      { name, command: process.execPath, args: [program], env, cwd },
      scratch,
    );
    connection.unref();
  }
  return { front, connection };
}

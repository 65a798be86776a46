import type { Arguments } from '#shared/calls.ts';
import type { Bubblewrap } from '../../../verifiers/confinement/bubblewrap.ts';
import { readAsset } from '../../assets.ts';
import type { BuiltInServer, Outcome, ServerProgram } from '../../server-spec.ts';
import type { Cluster } from '../cluster/cluster.ts';
import type { Session } from '../cluster/session.ts';
import { urlAt } from '../contract.ts';
import type { PostgresMcp } from './find-postgres-mcp.ts';
import { endBackends, LIMITS, ranTooLong } from './solver-session.ts';

const NAME = 'postgres-mcp';
/** Just before the MCP client gives the server up. */
const SECONDS = LIMITS.seconds - 2;
const LOOKING_TOOLS = new Set(['list_schemas', 'list_objects', 'get_object_details']);
const ONE_QUERY = /^[\s(]*(select|with|table|values|show|explain)\b[^;]*;?\s*$/i;
const MOVES_SEQUENCE = /\b(nextval|setval)\b/i;

type Server = Pick<BuiltInServer, 'call'>;

/** The real postgres-mcp, started as MCPMark starts it. All that it can reach is this cluster's socket. */
export function postgresMcpServer(
  { program, version, python }: PostgresMcp,
  cluster: Cluster,
  confinement: Bubblewrap | undefined,
): ServerProgram {
  const line = [python.executable, '-I', program, '--access-mode=unrestricted'];
  const access = {
    readable: [...python.folders, program],
    writable: [],
    sockets: [cluster.sockets],
    cwd: '/tmp',
  };
  const [command = '', ...args] = confinement?.wrap(line, access) ?? line;
  const env = {
    DATABASE_URI: `${urlAt(cluster.endpoint)}?application_name=${NAME}`,
  };
  const minder = new Minder(cluster);
  return { name: NAME, version, command, args, env, cwd: '/', mediate: (...call) => minder.call(...call) };
}

/** postgres-mcp knows nothing of resets, never stops a query, and reports a failure as a success. */
class Minder {
  readonly #cluster: Cluster;
  /** While this is open, so are the server's own connections. */
  #witness: Session | undefined;

  constructor(cluster: Cluster) {
    this.#cluster = cluster;
  }

  async call(server: Server, tool: string, args: Arguments, signal: AbortSignal): Promise<Outcome> {
    const witness = await this.#reconnect(server, signal);
    const before = await transactions(witness);
    let stopping: Promise<unknown> | undefined;
    // Whatever is wrong with the cluster is found again below.
    const timer = setTimeout(() => (stopping = this.#cutOff().catch(() => {})), SECONDS * 1000);
    try {
      const result = await server.call(tool, args, signal);
      await stopping;
      if (!result.failed && !result.text.startsWith('Error: '))
        return { ...result, readOnly: !stopping && (await onlyRead(tool, args, before, witness)) };
      await this.#cutOff();
      const text = stopping ? `Error: ${ranTooLong(SECONDS)}` : result.text;
      return { ...result, failed: true, text, readOnly: LOOKING_TOOLS.has(tool) };
    } catch (error) {
      await this.#cutOff();
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  /** It learns that its connections are gone only from a call that fails. Starting it anew would take seconds. */
  async #reconnect(server: Server, signal: AbortSignal): Promise<Session> {
    if (this.#witness?.closed === false) return this.#witness;
    const witness = await this.#cluster.connect();
    await server.call('execute_sql', { sql: 'SELECT 1' }, signal);
    this.#witness = witness;
    return witness;
  }

  /** Throws if the cluster has died. */
  async #cutOff(): Promise<void> {
    await this.#witness?.[Symbol.asyncDispose]();
    this.#witness = undefined;
    await endBackends(this.#cluster, 'application_name', NAME);
  }
}

/** It moves on whenever a transaction that wrote has ended. */
async function transactions(session: Session): Promise<string | undefined> {
  return (await session.rows<{ seen: string }>('SELECT pg_current_snapshot()::text AS seen'))[0]?.seen;
}

/** Judged from outside its session, so a doubtful call counts as a write. */
async function onlyRead(
  tool: string,
  { sql }: Arguments,
  before: string | undefined,
  witness: Session,
): Promise<boolean> {
  if (LOOKING_TOOLS.has(tool)) return true;
  if (witness.closed || (await transactions(witness)) !== before) return false;
  if (typeof sql !== 'string') return true;
  if (!ONE_QUERY.test(sql) || MOVES_SEQUENCE.test(sql)) return false;
  const [row] = await witness.rows<{ only_read: boolean }>(readAsset('postgres', 'only-read.sql'), [sql]);
  return row?.only_read === true;
}

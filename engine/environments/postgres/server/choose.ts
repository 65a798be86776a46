import { TaskwrightError } from '#shared/errors.ts';
import { Config } from '../../../settings/config.ts';
import { hasUnixSockets } from '../../../support/door.ts';
import { findBubblewrap } from '../../../verifiers/confinement/bubblewrap.ts';
import type { ServerSpec } from '../../server-spec.ts';
import type { Cluster } from '../cluster/cluster.ts';
import { builtInServer } from './built-in.ts';
import { findPostgresMcp } from './find-postgres-mcp.ts';
import { postgresMcpServer } from './postgres-mcp.ts';

export interface ServerChoice {
  serverFor(cluster: Cluster): ServerSpec;
  /** The libraries that some of its tools need PostgreSQL to start with. */
  preload: string[];
}

/** The real postgres-mcp if the settings name it, and otherwise our own. */
export async function chooseServer(): Promise<ServerChoice> {
  const { postgresMcp } = new Config().machine();
  if (!postgresMcp) return { serverFor: builtInServer, preload: [] };
  if (!hasUnixSockets()) {
    throw new TaskwrightError(
      'missing',
      'The real postgres-mcp needs Unix sockets. Clear it in Settings, for the built-in server.',
    );
  }
  const [installation, found] = await Promise.all([findPostgresMcp(postgresMcp), findBubblewrap()]);
  // With none, there is a cluster only if the user has let SQL run unconfined.
  const confinement = 'wrap' in found ? found : undefined;
  return {
    serverFor: (cluster) => postgresMcpServer(installation, cluster, confinement),
    preload: ['pg_stat_statements'],
  };
}

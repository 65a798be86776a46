import { Config } from '../../../settings/config.ts';
import { findBubblewrap } from '../../../verifiers/confinement/bubblewrap.ts';
import type { ServerSpec } from '../../environment.ts';
import type { Cluster } from '../cluster/cluster.ts';
import { builtInServer } from './built-in.ts';
import { findPostgresMcp } from './find-postgres-mcp.ts';
import { postgresMcpServer } from './postgres-mcp.ts';

export type ServerFor = (cluster: Cluster) => ServerSpec;

/** The real postgres-mcp if the settings name it, and otherwise our own. */
export async function chooseServer(): Promise<ServerFor> {
  const { postgresMcp } = new Config().machine();
  if (!postgresMcp) return builtInServer;
  const [installation, found] = await Promise.all([findPostgresMcp(postgresMcp), findBubblewrap()]);
  // With none, there is a cluster only if the user has let SQL run unconfined.
  return (cluster) => postgresMcpServer(installation, cluster, 'wrap' in found ? found : undefined);
}

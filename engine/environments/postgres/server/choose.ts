import { Config } from '../../../settings/config.ts';
import { findConfinement } from '../../../verifiers/confinement/find.ts';
import type { ServerSpec } from '../../environment.ts';
import type { Cluster } from '../cluster/cluster.ts';
import { builtInServer } from './built-in.ts';
import { findPostgresMcp } from './find-postgres-mcp.ts';
import { postgresMcpServer } from './postgres-mcp.ts';

export type ServerFor = (cluster: Cluster) => ServerSpec;

/** The real postgres-mcp if the settings name it, and otherwise our own. */
export async function chooseServer(): Promise<ServerFor> {
  const chosen = new Config().postgresMcp();
  const confinement = await findConfinement();
  // With no confinement the cluster does not start, and says why.
  if (!chosen || !('wrap' in confinement)) return builtInServer;
  const installation = await findPostgresMcp(chosen);
  return (cluster) => postgresMcpServer(installation, cluster, confinement);
}

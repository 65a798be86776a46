import { DATABASE, type Endpoint, SUPERUSER } from './cluster/session.ts';

/** The sandbox's database, in that cluster. */
export const urlAt = ({ host, port }: Endpoint): string =>
  `postgresql://${SUPERUSER}@${encodeURIComponent(host)}:${port}/${DATABASE}`;

/** How MCPMark's contract tells a verifier of that database. */
export const contractAt = (endpoint: Endpoint): { args: string[]; env: Record<string, string> } => ({
  args: [DATABASE],
  env: {
    ...endpoint.env,
    POSTGRES_HOST: endpoint.host,
    POSTGRES_PORT: String(endpoint.port),
    POSTGRES_DATABASE: DATABASE,
    POSTGRES_USERNAME: SUPERUSER,
    POSTGRES_PASSWORD: 'unused',
    DATABASE_URL: urlAt(endpoint),
  },
});

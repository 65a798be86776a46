import { describeError } from '#shared/errors.ts';
import { VERSION } from '../../../support/package.ts';
import type { BuiltInServer } from '../../environment.ts';
import type { Cluster } from '../cluster/cluster.ts';

export function builtInServer(cluster: Cluster): BuiltInServer {
  return {
    name: 'taskwright-postgres',
    version: VERSION,
    tools: [
      {
        name: 'execute_sql',
        description: 'Runs any SQL.',
        inputSchema: { type: 'object', properties: { sql: { type: 'string' } } },
        readOnly: false,
      },
    ],
    async call(_, { sql }) {
      await using session = await cluster.connect('');
      return await session.rows(String(sql)).then(
        (rows) => ({ failed: false, text: JSON.stringify(rows), media: [] }),
        (error: unknown) => ({ failed: true, text: `Error: ${describeError(error).message}`, media: [] }),
      );
    },
  };
}

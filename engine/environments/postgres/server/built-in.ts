import { z } from 'zod';
import { VERSION } from '../../../support/package.ts';
import type { BuiltInServer, Outcome } from '../../server-spec.ts';
import type { Cluster } from '../cluster/cluster.ts';
import { getObjectDetails, listObjects, listSchemas } from './describe.ts';
import { executeSql } from './execute.ts';
import { explainQuery } from './explain.ts';
import { LIMITS, QueryFailure, SolverSession } from './solver-session.ts';

const TOOLS = [listSchemas, listObjects, getObjectDetails, explainQuery, executeSql];

const failure = (why: string): Outcome => ({ failed: true, text: `Error: ${why}`, media: [] });

/** postgres-mcp's five everyday tools, with its names, arguments and results, and nothing to install. */
export function builtInServer(cluster: Cluster, limits = LIMITS): BuiltInServer {
  const session = new SolverSession(cluster, limits);
  return {
    name: 'taskwright-postgres',
    version: VERSION,
    tools: TOOLS.map(({ name, description, input, readOnly }) => ({
      name,
      description,
      inputSchema: z.toJSONSchema(input, { io: 'input' }),
      readOnly,
    })),
    async call(name, args, signal) {
      const tool = TOOLS.find((each) => each.name === name);
      if (!tool) return failure(`There is no tool "${name}".`);
      const input = tool.input.safeParse(args);
      if (!input.success) return failure(`Invalid arguments for ${name}.\n${z.prettifyError(input.error)}`);
      try {
        const outcome = await tool.call(input.data, (sql, options) => session.run(sql, signal, options));
        return { failed: false, media: [], ...outcome };
      } catch (error) {
        if (error instanceof QueryFailure) return failure(error.message);
        throw error;
      }
    },
  };
}

import type { Instance, StartContext } from '../environment.ts';
import { RecordTree } from '../shapes/records/record-tree.ts';
import type { Snapshot } from '../snapshot.ts';
import { TwinInstance, VERIFIER_TOKEN } from '../twin/instance.ts';
import { findGit } from './git/program.ts';
import { githubServer } from './server/server.ts';
import { errorBody, OWNER } from './twin/protocol.ts';
import { openTwin } from './twin/twin.ts';

export const PACKAGES = ['requests==2.32.5', 'python-dotenv==1.1.1'];

export async function startGithub(snapshot: Snapshot, context: StartContext): Promise<Instance> {
  // Found missing later, it would pass for a fault of the twin or of a verifier.
  findGit();
  const tree = RecordTree.of(snapshot);
  return TwinInstance.start(
    await openTwin(tree, context),
    {
      name: 'GitHub',
      hosts: ['api.github.com', 'raw.githubusercontent.com'],
      unauthorised: errorBody(401, 'Bad credentials'),
      errorBody,
      variables: { owner: OWNER },
      aliases: { repo: String(tree.records.root.meta?.name) },
      verifier: {
        args: [],
        env: { MCP_GITHUB_TOKEN: VERIFIER_TOKEN, GITHUB_EVAL_ORG: OWNER },
        packages: PACKAGES,
      },
      servers: (api) => [githubServer(api)],
    },
    context.scratch,
  );
}

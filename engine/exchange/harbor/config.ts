import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse, stringify } from 'smol-toml';
import { z } from 'zod';
import { LIMITS } from '../../agents/solver/session.ts';
import type { HarborImage } from '../../environments/harnesses.ts';
import { VERSION } from '../../support/package.ts';
import { conform } from '../../support/yaml.ts';
import { stateOf, type TaskFolder } from '../../workspace/task-folder.ts';
import { CONFIG, harborName, inImage } from './layout.ts';

/** MCPMark's limit. A busy cluster is slower than the machine on which the task's own was chosen. */
const VERIFIER_SECONDS = 300;
const START_SECONDS = 300;
const BUILD_SECONDS = 1800;

/** What `reader` needs of our own metadata. */
const Own = z.object({
  env: z.string(),
  state_file: z.string(),
  variables: z.record(z.string(), z.string()),
});
type Own = z.infer<typeof Own>;

export function formatConfig(task: TaskFolder, env: string, image: HarborImage): string {
  const [command, ...args] = inImage('server');
  const state = stateOf(task);
  const own: Own = { env, state_file: image.stateFile, variables: image.variables };
  return stringify({
    schema_version: '1.4',
    task: {
      name: `taskwright/${harborName(task.id)}`,
      description: task.title,
      authors: task.author ? [{ name: task.author }] : [],
      keywords: task.tags,
    },
    metadata: {
      category: task.category,
      difficulty: task.difficulty,
      tags: task.tags,
      taskwright: {
        version: VERSION,
        id: task.id,
        digest: task.digest,
        state: `${state.name}@${state.version}`,
        server: `${image.server.name}@${image.server.version}`,
        ...own,
      },
    },
    agent: { user: 'solver', timeout_sec: LIMITS.ms / 1000 },
    verifier: { timeout_sec: Math.max(VERIFIER_SECONDS, task.verifierTimeoutSeconds ?? 0) },
    environment: {
      build_timeout_sec: BUILD_SECONDS,
      // The one hook that every provider runs between starting a container and starting the agent.
      healthcheck: { command: inImage('start').join(' '), timeout_sec: START_SECONDS },
      mcp_servers: [{ name: env, transport: 'stdio', command, args }],
    },
  });
}

export function readConfig(folder: string): Own {
  const path = join(folder, CONFIG);
  const schema = z.object({ metadata: z.object({ taskwright: Own }) });
  return conform(parse(readFileSync(path, 'utf8')), path, schema).metadata.taskwright;
}

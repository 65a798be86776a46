import { TaskwrightError } from '#shared/errors.ts';
import type { Environment } from './environment.ts';
import { filesystem } from './filesystem/filesystem.ts';
import { github } from './github/github.ts';
import type { McpmarkLayout } from './harnesses.ts';
import { mcp } from './mcp/mcp.ts';
import { notion } from './notion/notion.ts';
import { playwright } from './playwright/playwright.ts';
import { postgres } from './postgres/postgres.ts';

export const ENVIRONMENTS: readonly Environment[] = [filesystem, postgres, github, notion, playwright, mcp];

/** Refuses an environment that MCPMark does not have. */
export function mcpmarkLayoutOf(kind: string): McpmarkLayout {
  const { mcpmark, traits } = environmentOf(kind);
  if (mcpmark) return mcpmark;
  throw new TaskwrightError('refused', `MCPMark cannot run tasks on ${traits.label}. Export a bundle.`);
}

export const findEnvironment = (kind: string | undefined): Environment | undefined =>
  ENVIRONMENTS.find((candidate) => candidate.kind === kind);

export function environmentOf(kind: string): Environment {
  const environment = findEnvironment(kind);
  if (environment) return environment;
  const kinds = ENVIRONMENTS.map((candidate) => candidate.kind).join(', ');
  throw new TaskwrightError('bad-input', `There is no environment "${kind}". This Taskwright has: ${kinds}.`);
}

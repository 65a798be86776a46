import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { Actor } from '#shared/actor.ts';
import { apiFor } from '../api/router.ts';
import type { Engine } from '../engine.ts';
import { authoringOffer } from './authoring.ts';
import type { Offer } from './offer.ts';
import { serve } from './server.ts';
import { solvingOffer } from './solving.ts';

export interface McpOptions {
  /** The task to attempt. Without one, the authoring tools are served. */
  solve?: string;
  /** The agent's name, in place of the one that its client gives. */
  model?: string;
}

/** Whoever connects is an agent, whatever it calls itself. */
export async function offerFor(
  engine: Engine,
  { solve, model }: McpOptions,
  client: () => string,
): Promise<Offer> {
  const agent: Actor = {
    kind: 'agent',
    get name() {
      return model?.trim() || client();
    },
  };
  const api = apiFor(engine, agent);
  return solve === undefined
    ? authoringOffer(api, agent, engine.workspace.scratch)
    : solvingOffer(api, solve);
}

/** Serves the open workspace until the client leaves, or the process is asked to end. */
export function serveStdio(engine: Engine, options: McpOptions): Promise<void> {
  const left = new AbortController();
  const leave = (): void => left.abort();
  process.stdin.once('end', leave).once('close', leave);
  process.stdout.once('error', leave);
  // Not once: a client that tires of waiting sends more, while a trial is still being graded.
  process.on('SIGINT', leave).on('SIGTERM', leave).on('SIGHUP', leave);
  return serve((client) => offerFor(engine, options, client), new StdioServerTransport(), left.signal);
}

import { createRouterClient } from '@orpc/server';
import type { Actor } from '#shared/actor.ts';
import type { Api } from '#shared/api/contract.ts';
import type { Engine } from '../engine.ts';
import { persona } from '../environments/mcp/api/persona.ts';
import { servers } from '../environments/mcp/api/servers.ts';
import { simulationOperations } from '../environments/mcp/api/simulation.ts';
import { type CallContext, os } from './implementer.ts';
import { agentOperations } from './operations/agent.ts';
import { authorOperations } from './operations/author.ts';
import { behaviour } from './operations/behaviour.ts';
import { browse } from './operations/browse.ts';
import { consent } from './operations/consent.ts';
import { draft } from './operations/draft.ts';
import { example } from './operations/example.ts';
import { exchange } from './operations/exchange.ts';
import { grading } from './operations/grading.ts';
import { library } from './operations/library.ts';
import { note, profile } from './operations/profile.ts';
import { proposal } from './operations/proposal.ts';
import { requirement } from './operations/requirement.ts';
import { review } from './operations/review.ts';
import { rule } from './operations/rule.ts';
import { sandbox } from './operations/sandbox.ts';
import { script } from './operations/script.ts';
import { settings } from './operations/settings.ts';
import { solver } from './operations/solver.ts';
import { environment, state } from './operations/state.ts';
import { system } from './operations/system.ts';
import { task } from './operations/task.ts';
import { trash } from './operations/trash.ts';
import { trial } from './operations/trial.ts';
import { drift, upgrade } from './operations/upgrade.ts';
import { validation } from './operations/validation.ts';
import { verifier } from './operations/verifier.ts';
import { waiver } from './operations/waiver.ts';
import { workspace } from './operations/workspace.ts';

export const router = os.router({
  system,
  settings,
  workspace,
  environment,
  state,
  trash,
  browse,
  profile,
  note,
  sandbox,
  simulation: simulationOperations(apiFor),
  servers,
  consent,
  task,
  library,
  requirement,
  script,
  verifier,
  grading,
  validation,
  upgrade,
  drift,
  example,
  waiver,
  rule,
  behaviour,
  review,
  exchange,
  agent: agentOperations(apiFor),
  proposal,
  draft,
  persona,
  author: authorOperations(apiFor),
  trial,
  solver,
});

/** The API inside this process, as `actor` may use it. */
export function apiFor(engine: Engine, actor: Actor): Api {
  return createRouterClient(router, { context: { engine, actor } });
}

/** The context of whoever is at the keyboard, under the name that the settings give at each call. */
export function asPerson(engine: Engine): CallContext {
  const actor: Actor = {
    kind: 'person',
    get name() {
      return engine.config.effective().author;
    },
  };
  return { engine, actor };
}

import type { Api } from '#shared/api/contract.ts';
import type { Budget } from '#shared/budget.ts';
import type { ActionRequest, UserMessage } from '#shared/chat.ts';
import type { Stage } from '#shared/task.ts';
import { readAsset } from '../../environments/assets.ts';
import { readTemplate } from '../../support/package.ts';
import type { Role } from '../loop.ts';
import { userSays } from '../messages.ts';
import { sandboxTools } from '../sandbox-tools.ts';
import { authoringTools } from './authoring-tools.ts';
import { brief } from './briefing.ts';
import { type Desk, openDesk } from './desk.ts';
import { describeMoves } from './moves.ts';

/** The share of a request that the task's files, the diff and the outline may take. */
const BRIEFING_SHARE = 0.25;

export interface Assignment extends Pick<Desk, 'unattended'> {
  stage: Stage;
  budget: Budget;
}

/** The agent that writes a task with the expert. It reaches the workspace only through `api`. */
export function creator(api: Api, task: string, { stage, budget, unattended }: Assignment): Role {
  return {
    budget,
    async prepare(room) {
      const desk = { ...(await openDesk(api, task)), unattended };
      const { sandbox } = desk;
      // What never changes comes first, where an endpoint can cache it.
      const system = [
        readTemplate('prompts/creator.md'),
        ...(sandbox ? [readAsset(sandbox.env, 'creator.md')] : []),
        await brief(desk, stage, Math.floor(room * BRIEFING_SHARE)),
      ];
      const tools = [...(sandbox ? await sandboxTools(api, sandbox.id) : []), ...authoringTools(desk)];
      return { system: system.join('\n'), tools };
    },
  };
}

export function askFor(request: ActionRequest): UserMessage {
  const { action, moves = [], topic } = request;
  const parts = [
    readTemplate(`prompts/actions/${action}.md`),
    ...(action === 'evolve' ? [describeMoves(moves)] : []),
    ...(topic ? [readTemplate('prompts/topic.md', { topic })] : []),
  ];
  return { ...userSays(parts.join('\n')), ...request };
}

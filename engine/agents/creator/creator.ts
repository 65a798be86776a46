import type { Api } from '#shared/api/contract.ts';
import type { Action, UserMessage } from '#shared/chat.ts';
import type { Stage } from '#shared/task.ts';
import { readTemplate } from '../../support/package.ts';
import type { Role } from '../loop.ts';
import { userSays } from '../messages.ts';
import { sandboxTools } from '../sandbox-tools.ts';
import { authoringTools } from './authoring-tools.ts';
import { brief } from './briefing.ts';
import { openDesk } from './desk.ts';

const MAX_TURNS = 40;

/** The share of a request that the task's files, the diff and the outline may take. */
const BRIEFING_SHARE = 0.25;

/** The agent that writes a task with the expert. It reaches the workspace only through `api`. */
export function creator(api: Api, task: string, stage: Stage): Role {
  return {
    maxTurns: MAX_TURNS,
    async prepare(room) {
      const desk = await openDesk(api, task);
      const { sandbox } = desk;
      // What never changes comes first, where an endpoint can cache it.
      const system = [
        readTemplate('prompts/creator.md'),
        ...(sandbox ? [readTemplate(`prompts/environments/${sandbox.env}.md`)] : []),
        await brief(desk, stage, Math.floor(room * BRIEFING_SHARE)),
      ];
      const tools = [...(sandbox ? await sandboxTools(api, sandbox.id) : []), ...authoringTools(desk)];
      return { system: system.join('\n'), tools };
    },
  };
}

export function askFor(action: Action): UserMessage {
  return { ...userSays(readTemplate(`prompts/actions/${action}.md`)), action };
}

import type { Api } from '#shared/api/contract.ts';
import { describeError, TaskwrightError } from '#shared/errors.ts';
import type { Progress } from '#shared/job.ts';
import type { SandboxInfo } from '#shared/sandbox.ts';
import type { Task } from '#shared/task.ts';
import type { AgentTool } from '../tool.ts';

/** What the agent has before it for one turn. */
export interface Desk {
  api: Api;
  /** As the agent is shown it. Proposals apply to this, whatever the expert has typed since. */
  task: Task;
  /** The one that it shares with the expert. */
  sandbox?: SandboxInfo;
  /** Why there is none. */
  lack?: string;
  /** No expert is there to decide, so what it proposes for a draft of its own is applied at once. */
  unattended?: boolean;
  /** Is told how a validation goes. */
  onProgress?(progress: Progress): void;
}

export type ToolAt = (desk: Desk) => AgentTool;

export async function openDesk(api: Api, id: string): Promise<Desk> {
  const task = await api.task.show({ id });
  try {
    return { api, task, sandbox: await api.sandbox.open({ task: id }) };
  } catch (error) {
    // Without a state, the agent can still talk, and work on the instruction.
    return { api, task, lack: describeError(error).message };
  }
}

export function sandboxOf({ sandbox, lack }: Desk): { sandbox: string } {
  if (!sandbox) throw new TaskwrightError('not-found', `There is no sandbox. ${lack}`);
  return { sandbox: sandbox.id };
}

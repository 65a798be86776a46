import { useEffect, useState } from 'react';
import { type ActionRequest, advance, type Chat, EMPTY_CHAT } from '#shared/chat.ts';
import type { Proposal } from '#shared/proposal.ts';
import type { FileWrite, Stage } from '#shared/task.ts';
import { api } from '../api/client.ts';
import { showError } from '../api/errors.ts';
import { useEngineEvent } from '../api/events.ts';
import { useQuery } from '../api/query.ts';
import { useNavigation } from '../app/navigation.ts';
import { flush } from '../editor/unsaved.ts';
import { useSettings } from '../settings/store.ts';
import { changeTask } from '../tasks/store.ts';

/** The chat lives in the engine, and this follows it. Undefined until the engine has answered. */
export function useChat(task: string): Chat | undefined {
  const [chat, setChat] = useState<Chat>();
  useEffect(() => {
    const unmounted = new AbortController();
    const follow = async (): Promise<void> => {
      for await (const event of await api.agent.watch({ task }, { signal: unmounted.signal })) {
        setChat((before) => advance(before ?? EMPTY_CHAT, event));
      }
    };
    follow().catch((error) => unmounted.signal.aborted || showError(error));
    return () => unmounted.abort();
  }, [task]);
  return chat;
}

export function useProposals(task: string): Proposal[] | undefined {
  const { data, reload } = useQuery(() => api.proposal.list({ task }), [task]);
  useEngineEvent('proposals', (event) => event.task === task && reload());
  return data;
}

/** The model's name: empty if none is set, and undefined until the settings are known. */
export const useModel = (): string | undefined => useSettings(({ settings }) => settings?.effective.model);

/** The agent reads the task from disk, so what was typed is saved first. */
async function whereExpertIs(task: string): Promise<{ task: string; stage: Stage }> {
  await flush(task);
  return { task, stage: useNavigation.getState().stage };
}

export async function ask(task: string, message: string | ActionRequest): Promise<void> {
  await api.agent.send({ ...(await whereExpertIs(task)), message });
}

export async function resume(task: string): Promise<void> {
  await api.agent.resume(await whereExpertIs(task));
}

/** Unsaved text is saved first, so that it makes the proposal stale and is not overwritten. */
export async function accept(task: string, id: string, edits: FileWrite[] = []): Promise<void> {
  await flush(task);
  await changeTask(() => api.proposal.accept({ task, id, edits }));
}

import { create } from 'zustand';
import type { Tool } from '#shared/calls.ts';
import { api } from '../api/client.ts';
import { createJob } from '../api/job.ts';
import { type Query, useQuery } from '../api/query.ts';
import { inSandbox, useSandbox } from '../sandbox/store.ts';
import { type CallDraft, stepOf } from './draft.ts';

/** The console's form. It outlives a stage. */
export const useCallDraft = create<CallDraft>(() => ({ tool: '', arguments: {} }));

export const useConsoleJob = createJob();

export function setCallDraft(draft: CallDraft): void {
  useCallDraft.setState(draft, true);
  useConsoleJob.getState().clearError();
}

export function runConsole(): void {
  void useConsoleJob.getState().run(({ signal }) => {
    const step = stepOf(useCallDraft.getState());
    return inSandbox((sandbox) => api.sandbox.call({ sandbox, ...step }, { signal }));
  });
}

export function useTools(): Query<Tool[]> {
  const sandbox = useSandbox(({ info }) => info?.id);
  return useQuery(async () => (sandbox ? api.sandbox.tools({ sandbox }) : []), [sandbox]);
}

useSandbox.subscribe(
  ({ tree }, before) => tree !== before.tree && setCallDraft(useCallDraft.getInitialState()),
);

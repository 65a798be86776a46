import { notifications } from '@mantine/notifications';
import { type Call, stepsOf } from '#shared/calls.ts';
import { NOT_A_SANDBOX } from '#shared/consent.ts';
import { count, sample } from '#shared/format.ts';
import { liveAmong } from '#shared/sandbox.ts';
import { api } from '../api/client.ts';
import { showError } from '../api/errors.ts';
import { offerUndo } from '../ui/undo.tsx';
import { inSandbox, useSandbox } from './store.ts';

/** Offers to bring back calls that the sandbox has dropped, until newer work would be lost by that. */
export function offerToRestore(done: string, calls: readonly Call[]): void {
  const steps = stepsOf(calls, { withReads: true });
  const endOffer = offerUndo(done, async ({ follow, signal }) => {
    try {
      await inSandbox((sandbox) => follow(api.sandbox.replay({ sandbox, steps }, { signal })));
    } finally {
      if (signal.aborted)
        offerToRestore('Stopped part of the way. Undo brings back all of the calls.', calls);
    }
  });
  const then = useSandbox.getState();
  const stopWatching = useSandbox.subscribe((now) => {
    if (now.tree === then.tree && stepsOf(now.calls).length === stepsOf(then.calls).length) return;
    endOffer();
    stopWatching();
  });
}

async function reset(): Promise<void> {
  const calls = await inSandbox(async (sandbox) => {
    const made = await api.sandbox.calls({ sandbox });
    await api.sandbox.reset({ sandbox });
    return made;
  });
  const undone = stepsOf(calls).length;
  const live = liveAmong(useSandbox.getState().info?.servers);
  // To undo this would be to make the calls once more.
  if (live.length > 0) {
    const message = `The calls are cleared, but nothing on ${sample(live)} is taken back. ${NOT_A_SANDBOX}`;
    notifications.show({ id: 'reset', color: 'yellow', message });
  } else if (undone > 0) offerToRestore(`Sandbox reset: ${count(undone, 'call')} taken back.`, calls);
  else notifications.show({ id: 'reset', message: 'The sandbox is at its initial state.', autoClose: 2000 });
}

export const resetSandbox = (): void => void reset().catch(showError);

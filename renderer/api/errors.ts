import { notifications } from '@mantine/notifications';
import { describeError } from '#shared/errors.ts';
import { useConnection } from './client.ts';

/** Shows a failure that has no place of its own. Forms and dialogs use `ErrorAlert` instead. */
export function showError(error: unknown): void {
  const { code, message } = describeError(error);
  // Without an engine everything fails, and the whole window says why.
  if (code === 'cancelled' || useConnection.getState() !== 'open') return;
  notifications.show({ id: message, color: 'red', message, autoClose: 12_000 });
}

/** For `catch`: what is not there is undefined. */
export function ifMissing(error: unknown): undefined {
  if (describeError(error).code === 'not-found') return undefined;
  throw error;
}

import { Button, Group } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { showError } from '../api/errors.ts';

let shown: string | undefined;

/** Says what was just done, and offers to undo it for a while. Returns a function that ends the offer. */
export function offerUndo(done: string, undo: () => Promise<unknown>): () => void {
  if (shown) notifications.hide(shown);
  const id = notifications.show({
    autoClose: 15_000,
    message: (
      <Group justify="space-between" wrap="nowrap" c="var(--mantine-color-text)">
        {done}
        <Button
          variant="default"
          flex="none"
          onClick={() => {
            notifications.hide(id);
            undo().catch(showError);
          }}
        >
          Undo
        </Button>
      </Group>
    ),
  });
  shown = id;
  return () => void notifications.hide(id);
}

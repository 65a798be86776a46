import { Button, Group, Modal, type ModalProps } from '@mantine/core';
import { type ReactNode, useEffect, useState } from 'react';

/** Open dialogs, the topmost last. */
const stack: object[] = [];

/** A menu's item is gone by the time that its dialog closes, so the menu's button stands for it. */
function findOpener(): Element | null {
  const button = document.activeElement?.closest('[role=menu]')?.getAttribute('aria-labelledby');
  return button ? document.getElementById(button) : document.activeElement;
}

/** A modal dialog that is open while it is mounted. Dialogs may nest: Escape closes the topmost only. */
export function Dialog({ onClose, ...props }: Omit<ModalProps, 'opened'>): ReactNode {
  const [self] = useState(() => ({ opener: findOpener() }));
  useEffect(() => {
    stack.push(self);
    return () => {
      stack.splice(stack.indexOf(self), 1);
      if (self.opener instanceof HTMLElement) self.opener.focus();
    };
  }, [self]);
  return (
    <Modal
      opened
      returnFocus={false}
      closeOnClickOutside={false}
      onClose={() => stack.at(-1) === self && onClose()}
      // React passes events up through portals, so an inner form would submit the outer one too.
      onSubmit={(event) => event.stopPropagation()}
      {...props}
    />
  );
}

/** Cancel, and the dialog's own buttons, in the order that this system puts them. */
export function DialogButtons({ onCancel, children }: { onCancel(): void; children: ReactNode }): ReactNode {
  const cancel = (
    <Button variant="default" onClick={onCancel}>
      Cancel
    </Button>
  );
  const cancelLast = navigator.userAgent.includes('Windows');
  return (
    <Group justify="flex-end" gap="xs" mt={4}>
      {!cancelLast && cancel}
      {children}
      {cancelLast && cancel}
    </Group>
  );
}

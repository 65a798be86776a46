import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { Dialog, DialogButtons } from '../ui/dialog.tsx';
import { WorkspaceForm } from './workspace-form.tsx';

export function NewWorkspaceDialog({ onClose }: { onClose(): void }): ReactNode {
  return (
    <Dialog title="New workspace" size={540} onClose={onClose}>
      <WorkspaceForm
        onCreated={onClose}
        buttons={(creating) => (
          <DialogButtons onCancel={onClose}>
            <Button type="submit" loading={creating}>
              Create workspace
            </Button>
          </DialogButtons>
        )}
      />
    </Dialog>
  );
}

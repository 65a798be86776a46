import type { ReactNode } from 'react';
import { count } from '#shared/format.ts';
import { Dialog } from '../ui/dialog.tsx';
import { ExportForm } from './export-form.tsx';

export function ExportDialog({ tasks, onClose }: { tasks: string[]; onClose(): void }): ReactNode {
  return (
    <Dialog title={`Export ${count(tasks.length, 'task')}`} size="lg" onClose={onClose}>
      <ExportForm tasks={tasks} action="Export" transient />
    </Dialog>
  );
}

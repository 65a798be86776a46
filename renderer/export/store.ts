import { create } from 'zustand';
import { useWorkspaces } from '../workspace/store.ts';

export const FORMATS = [
  {
    value: 'mcpmark',
    label: 'MCPMark',
    about: "The task and its state, laid out as MCPMark's harness reads them.",
  },
] as const;

interface ExportChoices {
  format: string;
  out: string;
}

/** Kept from task to task, since a set of tasks goes to one place. */
export const useExportChoices = create<ExportChoices>(() => ({ format: FORMATS[0].value, out: '' }));

// Beside the workspace, and not in it, where it would end up in git.
useWorkspaces.subscribe((now, before) => {
  const path = now?.workspace?.path;
  if (path && path !== before?.workspace?.path) useExportChoices.setState({ out: `${path}-export` });
});

import { useMemo, useState } from 'react';
import { shownStatusOf } from '#shared/library.ts';
import { COMMANDS, type Command, commandsIn } from '#shared/shell.ts';
import { api } from '../api/client.ts';
import { showError } from '../api/errors.ts';
import { useQuery } from '../api/query.ts';
import { availableCommands, runCommand, shortcutOf } from '../app/commands.ts';
import { showReview, showTask, showView, useNavigation } from '../app/navigation.ts';
import { useLibrary } from '../library/store.ts';
import { showState } from '../states/store.ts';
import { describeRecent, openRecent, otherWorkspaces, useWorkspaces } from '../workspace/store.ts';

export interface Entry {
  /** No other entry has it. */
  id: string;
  kind: 'Command' | 'Stage' | 'Workspace' | 'State' | 'Task';
  label: string;
  about?: string;
  shortcut?: string;
  run(): void;
}

function entryOf(command: Command): Entry {
  const { label, about } = COMMANDS[command];
  const kind = commandsIn('stage').includes(command) ? 'Stage' : 'Command';
  return { id: command, kind, label, about, shortcut: shortcutOf(command), run: () => runCommand(command) };
}

/** What needs no workspace: the commands that apply now, and the recent workspaces. */
export function useWindowEntries(): Entry[] {
  const [commands] = useState(availableCommands);
  const workspaces = useWorkspaces();
  return useMemo(
    () => [
      ...commands.filter((command) => command !== 'palette').map(entryOf),
      ...(workspaces ? otherWorkspaces(workspaces) : []).map(
        (recent): Entry => ({
          id: `workspace:${recent.path}`,
          kind: 'Workspace',
          label: recent.name,
          about: describeRecent(recent),
          run: () => openRecent(recent.path).catch(showError),
        }),
      ),
    ],
    [commands, workspaces],
  );
}

/** The states and tasks of the open workspace. */
export function useWorkspaceEntries(): { entries: Entry[]; loading: boolean } {
  const { rows, error } = useLibrary();
  const { data, loading } = useQuery(() => api.state.list(), []);
  const entries = useMemo(
    () => [
      ...(data?.states ?? []).map(
        ({ name, env, version }): Entry => ({
          id: `state:${name}`,
          kind: 'State',
          label: name,
          about: `${env} · v${version}`,
          run() {
            showState({ name });
            showView('states');
          },
        }),
      ),
      ...(rows ?? []).map(
        (row): Entry => ({
          id: `task:${row.id}`,
          kind: 'Task',
          label: row.title,
          about: `${row.id} · ${shownStatusOf(row)}`,
          // A reviewer stays in the Review view.
          run: () => (useNavigation.getState().view === 'review' ? showReview : showTask)(row.id),
        }),
      ),
    ],
    [data, rows],
  );
  return { entries, loading: loading || (!rows && !error) };
}

import { Button } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import type { Note, NoteContent } from '#shared/profile.ts';
import type { StatePin } from '#shared/state.ts';
import { api } from '../api/client.ts';
import { useEngineEvent } from '../api/events.ts';
import { useJobQuery } from '../api/job-query.ts';
import { useQuery } from '../api/query.ts';
import type { Tree } from '../tree/store.ts';
import type { PanelTab } from '../ui/panel-tabs.tsx';
import { NoteDialog } from './note-dialog.tsx';
import { NotesPanel } from './notes-panel.tsx';
import { ProfilePanel } from './profile-panel.tsx';

export type ProfileTabId = 'profile' | 'notes';

/** The tabs of a state's profile and of its notes, whose citations open in `tree`. */
export function useProfileTabs(
  state: StatePin,
  tree: Tree,
  ideaActions: (idea: Note) => ReactNode,
): PanelTab<ProfileTabId>[] {
  const version = [state.name, state.digest];
  const profile = useJobQuery((signal) => api.profile.show({ state }, { signal }), version);
  const notes = useQuery((signal) => api.note.list({ state }, { signal }), version);
  useEngineEvent('states', notes.reload);
  const actions = <AddNote state={state} tree={tree} />;
  return [
    {
      id: 'profile',
      label: 'Profile',
      count: profile.data?.findings.length,
      actions,
      content: <ProfilePanel profile={profile} tree={tree} />,
    },
    {
      id: 'notes',
      label: 'Notes',
      count: notes.data?.notes.length,
      actions,
      content: <NotesPanel state={state} notes={notes} tree={tree} ideaActions={ideaActions} />,
    },
  ];
}

/** The new note cites what is selected in the tree. */
function AddNote({ state, tree }: { state: StatePin; tree: Tree }): ReactNode {
  const [start, setStart] = useState<NoteContent>();
  const begin = (): void => setStart({ kind: 'note', text: '', items: [...tree.getState().selected] });
  return (
    <>
      <Button
        size="compact-xs"
        variant="subtle"
        color="gray"
        leftSection={<IconPlus size={14} />}
        onClick={begin}
      >
        Add a note…
      </Button>
      {start && <NoteDialog state={state} start={start} onClose={() => setStart(undefined)} />}
    </>
  );
}

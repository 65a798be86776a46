import { Badge, Group, Text } from '@mantine/core';
import { IconNotes, IconPencil, IconTrash } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { describeOrigin, type Note, type Notes } from '#shared/profile.ts';
import type { StatePin } from '#shared/state.ts';
import { api } from '../api/client.ts';
import type { Query } from '../api/query.ts';
import type { Tree } from '../tree/store.ts';
import { EmptyState } from '../ui/empty-state.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { IconButton } from '../ui/icon-button.tsx';
import { ConfirmDialog } from '../ui/job-dialog.tsx';
import { TimeAgo } from '../ui/time-ago.tsx';
import { Citations } from './citations.tsx';
import { NoteDialog } from './note-dialog.tsx';
import classes from './profile.module.css';

interface NotesPanelProps {
  state: StatePin;
  notes: Query<Notes>;
  tree: Tree;
  ideaActions(idea: Note): ReactNode;
}

/** Ideas first, since they are what a task starts from. */
export function NotesPanel({ state, notes: { data, error }, tree, ideaActions }: NotesPanelProps): ReactNode {
  const [editing, setEditing] = useState<Note>();
  const [removing, setRemoving] = useState<Note>();
  const notes = ['idea', 'note'].flatMap((kind) => data?.notes.filter((note) => note.kind === kind) ?? []);
  return (
    <>
      <ErrorAlert error={error} m="xs" />
      {data?.problems.map((problem) => (
        <ErrorAlert key={problem.subject} error={problem} m="xs" />
      ))}
      {data && notes.length === 0 && (
        <EmptyState icon={IconNotes} title="No notes or ideas yet">
          What you and the agent note here is kept with the state, for every task on it.
        </EmptyState>
      )}
      <ul className={classes.list} aria-label="Notes and ideas">
        {notes.map((note) => (
          <li key={`${note.state}/${note.id}`} className={classes.entry}>
            <Group gap={6} wrap="nowrap">
              <Badge color={note.kind === 'idea' ? 'blue' : 'gray'} flex="none">
                {note.kind === 'idea' ? 'Idea' : 'Note'}
              </Badge>
              <Text size="xs" c="dimmed" flex={1}>
                {describeOrigin(note, state.name)}, <TimeAgo at={note.at} />
              </Text>
              <IconButton
                icon={IconPencil}
                label={`Edit the ${note.kind}`}
                onClick={() => setEditing(note)}
              />
              <IconButton
                icon={IconTrash}
                label={`Remove the ${note.kind}`}
                onClick={() => setRemoving(note)}
              />
            </Group>
            <Text style={{ whiteSpace: 'pre-wrap' }}>{note.text}</Text>
            <Citations tree={tree} items={note.items} gone={note.gone} />
            {note.kind === 'idea' && (
              <Group gap={6} mt={6} mb={2}>
                {ideaActions(note)}
              </Group>
            )}
          </li>
        ))}
      </ul>
      {editing && <NoteDialog state={state} start={editing} onClose={() => setEditing(undefined)} />}
      {removing && (
        <ConfirmDialog
          title={`Remove this ${removing.kind}?`}
          action="Remove"
          onConfirm={() => api.note.remove({ state, ids: [removing.id] })}
          onClose={() => setRemoving(undefined)}
        >
          <Text lineClamp={3}>{removing.text}</Text>
          <Text c="dimmed">It will be gone for every task on {removing.state}.</Text>
        </ConfirmDialog>
      )}
    </>
  );
}

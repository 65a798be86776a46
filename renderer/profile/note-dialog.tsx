import { SegmentedControl, TagsInput, Textarea, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { type ReactNode, useState } from 'react';
import type { Note, NoteContent } from '#shared/profile.ts';
import type { StatePin } from '#shared/state.ts';
import { api } from '../api/client.ts';
import { useJob } from '../api/job.ts';
import { useQuery } from '../api/query.ts';
import { JobDialog } from '../ui/job-dialog.tsx';

const KINDS = [
  { value: 'note', label: 'Note' },
  { value: 'idea', label: 'Task idea' },
];
const SUGGESTIONS = 8;

interface NoteDialogProps {
  state: StatePin;
  /** A note to edit, or what a new one starts with. */
  start: Note | NoteContent;
  onClose(): void;
}

export function NoteDialog({ state, start, onClose }: NoteDialogProps): ReactNode {
  const [note, setNote] = useState<NoteContent>(start);
  const [typed, setTyped] = useState('');
  const [query] = useDebouncedValue(typed.trim(), 150);
  const found = useQuery(
    async (signal) =>
      query
        ? (await api.browse.search({ at: { state }, query, limit: SUGGESTIONS }, { signal })).matches
        : [],
    [query],
  );
  const job = useJob();
  const change = (part: Partial<NoteContent>): void => setNote({ ...note, ...part });

  function save(): void {
    void job.run(async () => {
      if ('id' in start) await api.note.edit({ state, id: start.id, replaces: start.hash, note });
      else await api.note.add({ state, notes: [note] });
      onClose();
    });
  }

  return (
    <JobDialog
      title={'id' in start ? `Edit the ${start.kind}` : `New note on ${state.name}`}
      job={job}
      action="Save"
      onSubmit={save}
      onClose={onClose}
    >
      <SegmentedControl
        aria-label="Kind"
        data={KINDS}
        value={note.kind}
        onChange={(kind) => change({ kind: kind as Note['kind'] })}
      />
      <Textarea
        label={note.kind === 'idea' ? 'What could be asked' : 'What you found'}
        data-autofocus
        autosize
        minRows={3}
        maxRows={10}
        value={note.text}
        onChange={(event) => change({ text: event.target.value })}
      />
      <TagsInput
        label="Items that it cites"
        placeholder="Search the state"
        // A name may hold a comma, and may differ from another only in case.
        splitChars={[]}
        isDuplicate={(path, paths) => paths.includes(path)}
        data={found.data?.map(({ item }) => item.path)}
        filter={({ options }) => options}
        searchValue={typed}
        onSearchChange={setTyped}
        value={note.items}
        onChange={(items) => change({ items })}
      />
      <TextInput
        label="Topic"
        placeholder="Optional"
        value={note.topic ?? ''}
        onChange={(event) => change({ topic: event.target.value })}
      />
    </JobDialog>
  );
}

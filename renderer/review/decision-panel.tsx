import { Button, Checkbox, Group, Stack, Text, Textarea } from '@mantine/core';
import { IconPencil, IconX } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { isJustBroken } from '#shared/cautions.ts';
import { latestBy } from '#shared/people.ts';
import { CHECKLIST, type Decision } from '#shared/review.ts';
import { api } from '../api/client.ts';
import { useJob } from '../api/job.ts';
import { showQueue } from '../app/navigation.ts';
import { useSettings } from '../settings/store.ts';
import { changeTask } from '../tasks/store.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { IconButton } from '../ui/icon-button.tsx';
import { Pane } from '../ui/pane.tsx';
import { CommentDialog } from './comment-dialog.tsx';
import { CommentList } from './comment-list.tsx';
import { changeDraft, isBegun, placeComments, showOnPage, UNWRITTEN, useDraft } from './draft.ts';
import classes from './review.module.css';
import type { PageProps } from './review-page.tsx';
import { SendDialog } from './send-dialog.tsx';

/** The review that is being written, and the buttons that send it. */
export function DecisionPanel({ task, dossier: { cannotApprove } }: PageProps): ReactNode {
  const draft = useDraft(task);
  const { checked, note, read } = draft;
  const comments = placeComments(task, draft);
  const reviewer = useSettings(({ settings }) => settings?.effective.author ?? '');
  const latest = latestBy(task.reviews, reviewer);
  const sent = latest?.digest === task.digest && !isBegun(draft) ? latest : undefined;
  const job = useJob();
  const [editing, setEditing] = useState(-1);
  const [saving, setSaving] = useState(false);
  const edited = comments[editing];
  const isSilent = !note.trim() && comments.length === 0;

  const submit = (decision: Decision): Promise<void> =>
    job.run(async () => {
      const review = { decision, digest: read?.digest, note: note.trim() || undefined, checked, comments };
      await changeTask(() => api.review.submit({ task: task.id, ...review }));
      changeDraft(task, UNWRITTEN);
    });

  return (
    <div className={classes.decision}>
      <Pane title="Your review" note={reviewer && `as ${reviewer}`}>
        <Stack gap="md" p="sm">
          <Checkbox.Group
            label="What no gate can prove"
            value={checked}
            onChange={(now) => changeDraft(task, { checked: now })}
          >
            <Stack gap={6} mt={2}>
              {Object.entries(CHECKLIST).map(([key, label]) => (
                <Checkbox key={key} value={key} label={label} />
              ))}
            </Stack>
          </Checkbox.Group>
          <Textarea
            label="Note"
            autosize
            minRows={3}
            value={note}
            onChange={(event) => changeDraft(task, { note: event.currentTarget.value })}
          />
          <CommentList
            comments={comments}
            onShow={(place) => showOnPage(task, place)}
            actionsOf={(comment) => {
              const index = comments.indexOf(comment);
              const remove = (): void => changeDraft(task, { comments: draft.comments.toSpliced(index, 1) });
              return (
                <>
                  <IconButton
                    size={22}
                    icon={IconPencil}
                    label="Edit the comment"
                    onClick={() => setEditing(index)}
                  />
                  <IconButton size={22} icon={IconX} label="Remove the comment" onClick={remove} />
                </>
              );
            }}
          />
        </Stack>
      </Pane>
      <footer>
        {sent && (
          <div className={classes.sent}>
            <Text role="status">
              <b>{sent.decision === 'approve' ? 'You approved it.' : 'You asked for changes.'}</b> The author
              sees it once you send it as a file, or push it if you share a repository.
            </Text>
            <Group gap="xs" grow>
              <Button variant="default" onClick={() => setSaving(true)}>
                Save as a file…
              </Button>
              <Button variant="default" onClick={showQueue}>
                Back to the queue
              </Button>
            </Group>
          </div>
        )}
        <ErrorAlert error={job.error} />
        {cannotApprove && (
          <Text size="xs" c="dimmed">
            {isJustBroken(task, reviewer)
              ? 'You cannot approve it until the verifier rejects your wrong example.'
              : `You cannot approve it. ${cannotApprove}`}
          </Text>
        )}
        {isSilent && !sent && (
          <Text size="xs" c="dimmed">
            To request changes, write a note or a comment.
          </Text>
        )}
        <Group gap="xs" grow>
          <Button
            variant="default"
            disabled={job.running || isSilent}
            onClick={() => submit('request-changes')}
          >
            Request changes
          </Button>
          <Button
            color="green"
            disabled={job.running || !!cannotApprove || sent?.decision === 'approve'}
            onClick={() => submit('approve')}
          >
            Approve
          </Button>
        </Group>
      </footer>
      {edited && <CommentDialog task={task} place={edited} index={editing} onClose={() => setEditing(-1)} />}
      {saving && <SendDialog task={task.id} onClose={() => setSaving(false)} />}
    </div>
  );
}

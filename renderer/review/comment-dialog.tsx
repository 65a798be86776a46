import { Button, Code, Textarea, Tooltip } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { Task } from '#shared/task.ts';
import { formatKeys, matchesKeys } from '../app/keys.ts';
import { Dialog, DialogButtons } from '../ui/dialog.tsx';
import { Form } from '../ui/form.tsx';
import { nameOfPlace, type Place } from './comments.ts';
import { changeDraft, draftOf, linesOf } from './draft.ts';

const KEYS = 'CmdOrCtrl+ENTER';

interface CommentDialogProps {
  task: Task;
  place: Place;
  /** Which of the unsent comments to rewrite. */
  index?: number;
  onClose(): void;
}

export function CommentDialog({ task, place, index, onClose }: CommentDialogProps): ReactNode {
  const { comments } = draftOf(task);
  const [quote] = useState(linesOf(task, place.file)[place.line - 1] ?? '');
  const [text, setText] = useState(index === undefined ? '' : (comments[index]?.text ?? ''));

  function keep(): void {
    if (!text.trim()) return;
    const comment = { file: place.file, line: place.line, quote, text: text.trim() };
    changeDraft(task, { comments: comments.toSpliced(index ?? comments.length, 1, comment) });
    onClose();
  }

  return (
    <Dialog title={nameOfPlace(place)} onClose={onClose}>
      <Form onSubmit={keep}>
        {quote.trim() && (
          <Code block mah={120} style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
            {quote.trim()}
          </Code>
        )}
        <Textarea
          label="Comment"
          description="The author sees it at this line, once you send your review."
          data-autofocus
          autosize
          minRows={3}
          maxRows={10}
          value={text}
          onChange={(event) => setText(event.currentTarget.value)}
          onKeyDown={(event) => matchesKeys(event.nativeEvent, KEYS) && keep()}
        />
        <DialogButtons onCancel={onClose}>
          <Tooltip label={formatKeys('CmdOrCtrl+Enter')}>
            <Button type="submit" disabled={!text.trim()}>
              {index === undefined ? 'Add comment' : 'Save comment'}
            </Button>
          </Tooltip>
        </DialogButtons>
      </Form>
    </Dialog>
  );
}

import { Button, Code, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { wordsFor } from '#shared/consent.ts';
import { api } from '../api/client.ts';
import { showError } from '../api/errors.ts';
import { useEngineEvent } from '../api/events.ts';
import { useQuery } from '../api/query.ts';
import { Dialog, DialogButtons } from '../ui/dialog.tsx';
import classes from './servers.module.css';

/** Whatever waits for the expert's word, whoever started it. Enter never allows it. */
export function ConsentDialog(): ReactNode {
  const { data, reload } = useQuery(() => api.consent.pending(), []);
  useEngineEvent('consent', reload);
  const [question] = data ?? [];
  if (!question) return null;
  const { id, consent } = question;
  const { title, before, shown, after, yes } = wordsFor(consent);
  const answer = (allowed: boolean): void => void api.consent.answer({ id, allowed }).catch(showError);
  return (
    <Dialog key={id} title={title} size="lg" zIndex={300} onClose={() => answer(false)}>
      <Stack gap="sm">
        <Text>{before}</Text>
        <Code block className={classes.verbatim} tabIndex={0} data-autofocus>
          {shown}
        </Code>
        {after.map((line) => (
          <Text key={line}>{line}</Text>
        ))}
        <DialogButtons onCancel={() => answer(false)}>
          <Button color="yellow" onClick={() => answer(true)}>
            {yes}
          </Button>
        </DialogButtons>
      </Stack>
    </Dialog>
  );
}

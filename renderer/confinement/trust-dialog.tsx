import { Box, Button, Code, SegmentedControl, Stack, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { Dialog, DialogButtons } from '../ui/dialog.tsx';
import { useConfinement } from './confinement-status.tsx';
import { type Question, useQuestion } from './trust.ts';

export function TrustDialog(): ReactNode {
  const question = useQuestion();
  return question && <Confirmation key={question.task.digest} {...question} />;
}

function Confirmation({ task, names, answer }: Question): ReactNode {
  const finding = useConfinement();
  const [name = '', setName] = useState(names[0]);
  const text = task.files[name]?.text ?? 'This file is not text, or is too large to show.';
  const refuse = (): void => answer(false);
  return (
    <Dialog title="Run this code without confinement?" size="xl" onClose={refuse}>
      <Stack gap="sm">
        <Text>
          This code came from someone else. It would run as you, with your files and your network, so read it
          first.
        </Text>
        <Text c="dimmed" size="xs">
          {finding?.detail} {finding?.remedy}
        </Text>
        <Box style={{ overflowX: 'auto' }}>
          <SegmentedControl aria-label="Files that would run" data={names} value={name} onChange={setName} />
        </Box>
        <Code
          block
          key={name}
          h="min(40vh, 420px)"
          tabIndex={0}
          style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}
        >
          {text}
        </Code>
        <DialogButtons onCancel={refuse}>
          <Button color="yellow" onClick={() => answer(true)}>
            Trust and run
          </Button>
        </DialogButtons>
      </Stack>
    </Dialog>
  );
}

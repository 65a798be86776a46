import { Text, UnstyledButton } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Requirement } from '#shared/requirement.ts';
import { Dialog } from '../ui/dialog.tsx';
import classes from './requirements.module.css';

interface SplitDialogProps {
  requirement: Requirement;
  onSplit(at: number): void;
  onClose(): void;
}

export function SplitDialog({ requirement: { id, text }, onSplit, onClose }: SplitDialogProps): ReactNode {
  const splitAt = (at: number): void => {
    onSplit(at);
    onClose();
  };
  return (
    <Dialog title={`Split ${id}`} onClose={onClose}>
      <Text c="dimmed" mb="xs">
        Choose the word that the second requirement starts with. The instruction stays as it is.
      </Text>
      <div className={classes.words}>
        {Array.from(text.matchAll(/\S+/g), ({ index, 0: word }) => (
          <UnstyledButton key={index} disabled={index === 0} onClick={() => splitAt(index)}>
            {word}
          </UnstyledButton>
        ))}
      </div>
    </Dialog>
  );
}

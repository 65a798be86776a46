import { useClipboard } from '@mantine/hooks';
import { IconCheck, IconCopy } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { IconButton } from './icon-button.tsx';

/** Copies `text`. `what` completes "Copy …". */
export function CopyIcon({ text, what }: { text: string; what: string }): ReactNode {
  const { copied, copy } = useClipboard({ timeout: 1500 });
  return (
    <IconButton
      icon={copied ? IconCheck : IconCopy}
      label={copied ? 'Copied' : `Copy ${what}`}
      onClick={() => copy(text)}
    />
  );
}

import { EmptyState as Empty } from '@mantine/core';
import type { Icon } from '@tabler/icons-react';
import type { ReactNode } from 'react';

interface EmptyStateProps {
  icon: Icon;
  title: string;
  /** Why it is empty, and what fills it. */
  children?: ReactNode;
  /** The next step, as buttons. */
  actions?: ReactNode;
}

/** Centres itself in a flex column. */
export function EmptyState({ icon: Picture, title, children, actions }: EmptyStateProps): ReactNode {
  return (
    <Empty
      size="sm"
      m="auto"
      p="md"
      maw={440}
      icon={<Picture style={{ width: 28, height: 28, strokeWidth: 1.4 }} />}
      title={title}
      description={children}
      styles={{ root: { gap: 8 }, body: { gap: 4 }, description: { overflowWrap: 'anywhere' } }}
    >
      {actions && (
        <Empty.Actions mt="xs" style={{ gap: 8, justifyContent: 'center' }}>
          {actions}
        </Empty.Actions>
      )}
    </Empty>
  );
}

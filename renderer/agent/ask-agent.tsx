import { Button } from '@mantine/core';
import { IconSparkles } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { showAgent } from '../app/navigation.ts';

interface AskAgentButtonProps {
  /** The name of a prompt, such as `first-instruction` or `harder-instruction`. */
  action: string;
  children: ReactNode;
}

export function AskAgentButton({ action, children }: AskAgentButtonProps): ReactNode {
  return (
    <Button
      variant="default"
      name={action}
      leftSection={<IconSparkles size={14} />}
      onClick={() => showAgent()}
    >
      {children}
    </Button>
  );
}

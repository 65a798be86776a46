import type { ButtonProps } from '@mantine/core';
import { IconRoute } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { JobButton } from '../ui/job.tsx';
import { startGuide, useStarting } from './store.ts';

export function StartGuideButton(props: ButtonProps): ReactNode {
  const job = useStarting();
  return (
    <JobButton job={job} onStart={startGuide} leftSection={<IconRoute size={14} />} {...props}>
      Guide me through one
    </JobButton>
  );
}

import { IconPlayerPlayFilled } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Task } from '#shared/task.ts';
import { shortcutOf } from '../app/commands.ts';
import { JobButton } from '../ui/job.tsx';
import { runVerifier, useResults, useRunJob } from './store.ts';

/** It is the main button while the two verdicts are not known. */
export function RunButton({ task }: { task: Task }): ReactNode {
  const { results, stale, proven } = useResults(task);
  return (
    <JobButton
      size="compact-xs"
      w={68}
      job={useRunJob(task)}
      onStart={() => runVerifier(task)}
      shortcut={shortcutOf('run')}
      variant={proven || (results && !stale) ? 'default' : 'filled'}
      leftSection={<IconPlayerPlayFilled size={14} />}
    >
      Run
    </JobButton>
  );
}

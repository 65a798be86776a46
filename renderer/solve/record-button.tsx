import { Button, Menu } from '@mantine/core';
import { IconChevronDown, IconPlayerRecordFilled } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { stepsOf } from '#shared/calls.ts';
import { count } from '#shared/format.ts';
import type { Task } from '#shared/task.ts';
import { showError } from '../api/errors.ts';
import { useCommand } from '../app/commands.ts';
import { useSandbox } from '../sandbox/store.ts';
import { record, solutionOf } from './solution.ts';
import { showTab } from './store.ts';

/** `fresh` is how many of the sandbox's calls the solution lacks. */
export function RecordButton({ task, fresh }: { task: Task; fresh: number }): ReactNode {
  const calls = useSandbox(({ calls }) => calls);
  const keep = (how: 'replace' | 'append'): void =>
    void record(task, calls, how).then(() => showTab('solution'), showError);
  const icon = <IconPlayerRecordFilled size={14} />;
  const first = solutionOf(task.solution).steps.length === 0;
  // Of the two ways, appending loses nothing.
  useCommand('record', () => keep(first ? 'replace' : 'append'));
  if (first) {
    return (
      <Button leftSection={icon} onClick={() => keep('replace')}>
        Record {count(fresh, 'call')}
      </Button>
    );
  }
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <Button leftSection={icon} rightSection={<IconChevronDown size={14} />}>
          Record
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item onClick={() => keep('append')}>Append {count(fresh, 'call')} to the solution</Menu.Item>
        <Menu.Item onClick={() => keep('replace')}>
          Replace the solution with the sandbox's {count(stepsOf(calls).length, 'call')}
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}

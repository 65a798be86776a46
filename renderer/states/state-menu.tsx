import { ActionIcon, Menu } from '@mantine/core';
import { IconDots } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import type { State, StateVersion } from '#shared/state.ts';
import { showError } from '../api/errors.ts';
import { openDialog } from '../app/navigation.ts';
import { deleteState } from '../trash/actions.ts';
import { CompareDialog } from './compare-dialog.tsx';
import { LicenceDialog } from './licence-dialog.tsx';
import { ScrubDialog } from './scrub-dialog.tsx';

/** What a maintainer does with a version. */
export function StateMenu({ state, version }: { state: State; version: StateVersion }): ReactNode {
  const [shown, show] = useState<'compare' | 'scrub' | 'licence'>();
  const close = (): void => show(undefined);
  const ref = { name: state.name, version: version.version };
  return (
    <>
      <Menu position="bottom-end">
        <Menu.Target>
          <ActionIcon variant="default" size={30} aria-label="More for this version">
            <IconDots size={16} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item onClick={() => show('compare')}>Compare with…</Menu.Item>
          <Menu.Item onClick={() => show('scrub')}>Scan for secrets and personal data…</Menu.Item>
          <Menu.Item onClick={() => show('licence')}>Set the licence…</Menu.Item>
          <Menu.Item onClick={() => openDialog({ name: 'move-tasks', state: ref })}>
            Move tasks to v{ref.version}…
          </Menu.Item>
          <Menu.Divider />
          {state.versions.length > 1 && (
            <Menu.Item c="red" onClick={() => deleteState(ref).catch(showError)}>
              Delete v{ref.version}
            </Menu.Item>
          )}
          <Menu.Item c="red" onClick={() => deleteState({ name: state.name }).catch(showError)}>
            Delete the whole state
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {shown === 'compare' && <CompareDialog state={state} version={ref.version} onClose={close} />}
      {shown === 'scrub' && <ScrubDialog state={ref} onClose={close} />}
      {shown === 'licence' && <LicenceDialog state={ref} licence={version.licence} onClose={close} />}
    </>
  );
}

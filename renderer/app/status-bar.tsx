import { Box } from '@mantine/core';
import {
  IconBrandPython,
  IconCircleHalf2,
  IconCommand,
  IconMoon,
  IconSparkles,
  IconSun,
} from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Settings } from '#shared/settings.ts';
import { showError } from '../api/errors.ts';
import { ConfinementStatus } from '../confinement/confinement-status.tsx';
import { GuideStatus } from '../first-task/guide-status.tsx';
import { SandboxStatus } from '../sandbox/sandbox-status.tsx';
import { saveSettings, useSettings } from '../settings/store.ts';
import { StatusItem } from '../ui/status-item.tsx';
import { runCommand, shortcutOf, useCommand } from './commands.ts';
import { showView } from './navigation.ts';
import classes from './studio.module.css';

const THEMES = {
  system: { icon: IconCircleHalf2, label: 'System', next: 'light' },
  light: { icon: IconSun, label: 'Light', next: 'dark' },
  dark: { icon: IconMoon, label: 'Dark', next: 'system' },
} as const;

export function StatusBar(): ReactNode {
  const { settings, findings } = useSettings();
  const python = findings?.find(({ name }) => name === 'Python');
  const showSettings = (): void => showView('settings');
  return (
    <footer className={classes.statusBar} data-pane>
      <SandboxStatus />
      <GuideStatus />
      <Box flex={1} />
      <StatusItem
        icon={IconCommand}
        tooltip="Run a command, or go to a task"
        onClick={() => runCommand('palette')}
      >
        Commands ({shortcutOf('palette')})
      </StatusItem>
      <ConfinementStatus />
      {python && (
        <StatusItem
          icon={IconBrandPython}
          tooltip={python.detail}
          warning={!python.ok}
          onClick={showSettings}
        >
          {python.ok ? `Python ${python.version ?? ''}` : 'No Python'}
        </StatusItem>
      )}
      {settings && (
        <>
          <StatusItem icon={IconSparkles} tooltip="The agent's model" onClick={showSettings}>
            {settings.effective.model || 'No model'}
          </StatusItem>
          <ThemeSwitch theme={settings.saved.theme} />
        </>
      )}
    </footer>
  );
}

function ThemeSwitch({ theme }: Pick<Settings, 'theme'>): ReactNode {
  const { icon, label, next } = THEMES[theme];
  const change = (): void => void saveSettings({ theme: next }).catch(showError);
  useCommand('switch-theme', change);
  return (
    <StatusItem icon={icon} tooltip={`Switch to the ${next} theme`} onClick={change}>
      {label} theme
    </StatusItem>
  );
}

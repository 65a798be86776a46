import { type BrowserWindow, Menu, type MenuItemConstructorOptions } from 'electron';
import { COMMANDS, type Command } from '#shared/shell.ts';
import { CHANNELS } from './channels.ts';

type Item = MenuItemConstructorOptions;

const SEPARATOR: Item = { type: 'separator' };

export function installMenu(window: BrowserWindow): void {
  const items = (...commands: Command[]): Item[] =>
    commands.map((command) => ({
      label: COMMANDS[command].label,
      accelerator: COMMANDS[command].keys,
      click: () => window.webContents.send(CHANNELS.command, command),
    }));
  const onMac = process.platform === 'darwin';

  const application: Item = {
    role: 'appMenu',
    submenu: [
      { role: 'about' },
      SEPARATOR,
      ...items('settings'),
      SEPARATOR,
      { role: 'services' },
      SEPARATOR,
      { role: 'hide' },
      { role: 'hideOthers' },
      { role: 'unhide' },
      SEPARATOR,
      { role: 'quit' },
    ],
  };
  const endOfFile: Item[] = onMac ? [{ role: 'close' }] : [...items('settings'), SEPARATOR, { role: 'quit' }];
  const common: Item[] = [
    {
      label: '&File',
      submenu: [...items('new-task', 'capture-state', 'open-workspace'), SEPARATOR, ...endOfFile],
    },
    { role: 'editMenu' },
    {
      label: '&View',
      submenu: [
        ...items(
          'stage-explore',
          'stage-evolve',
          'stage-solve',
          'stage-verify',
          'stage-trials',
          'stage-export',
        ),
        SEPARATOR,
        ...items('toggle-agent'),
        SEPARATOR,
        { role: 'resetZoom' },
        { role: 'zoomIn' },
        { role: 'zoomOut' },
        { role: 'togglefullscreen' },
        SEPARATOR,
        { role: 'reload' },
        { role: 'toggleDevTools' },
      ],
    },
    { label: '&Task', submenu: [...items('run', 'validate'), SEPARATOR, ...items('reset-sandbox')] },
    { role: 'windowMenu' },
  ];
  const help: Item = { role: 'help', submenu: [{ role: 'about' }] };

  Menu.setApplicationMenu(Menu.buildFromTemplate(onMac ? [application, ...common] : [...common, help]));
}

import { type BrowserWindow, Menu, type MenuItemConstructorOptions } from 'electron';
import { COMMANDS, type CommandGroup, commandsIn } from '#shared/shell.ts';
import { CHANNELS } from './channels.ts';

type Item = MenuItemConstructorOptions;

const SEPARATOR: Item = { type: 'separator' };

export function installMenu(window: BrowserWindow): void {
  const items = (group: CommandGroup): Item[] =>
    commandsIn(group).map((command) => ({
      label: COMMANDS[command].label,
      accelerator: COMMANDS[command].keys,
      // The page takes the keys itself. macOS ignores this, but gives the menu only those that the page left.
      registerAccelerator: false,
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
      submenu: [...items('create'), SEPARATOR, ...items('workspace'), SEPARATOR, ...endOfFile],
    },
    { role: 'editMenu' },
    {
      label: '&View',
      submenu: [
        ...items('view'),
        SEPARATOR,
        ...items('stage'),
        SEPARATOR,
        ...items('window'),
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
    { label: '&Task', submenu: items('task') },
    { role: 'windowMenu' },
  ];
  const help: Item = {
    role: 'help',
    submenu: onMac ? items('help') : [...items('help'), SEPARATOR, { role: 'about' }],
  };

  Menu.setApplicationMenu(Menu.buildFromTemplate([...(onMac ? [application] : []), ...common, help]));
}

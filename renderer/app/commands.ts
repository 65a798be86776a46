import { notifications } from '@mantine/notifications';
import { useEffect, useEffectEvent } from 'react';
import { COMMANDS, type Command } from '#shared/shell.ts';
import { formatKeys, matchesKeys } from './keys.ts';
import { shell } from './shell.ts';

const ALL = Object.keys(COMMANDS) as Command[];

const handlers: { command: Command; run: () => void }[] = [];

/** Handles a command while the component is mounted, if it is `enabled`. Of several handlers, the newest wins. */
export function useCommand(command: Command, handler: () => void, enabled = true): void {
  const handle = useEffectEvent(handler);
  useEffect(() => {
    if (!enabled) return;
    const entry = { command, run: () => handle() };
    handlers.unshift(entry);
    return () => void handlers.splice(handlers.indexOf(entry), 1);
  }, [command, enabled]);
}

/** A command's keys, as this system writes them. Empty if it has none. */
export const shortcutOf = (command: Command): string => formatKeys(COMMANDS[command].keys ?? '');

/** Those that something on the screen handles, in the table's order. */
export const availableCommands = (): Command[] =>
  ALL.filter((command) => handlers.some((entry) => entry.command === command));

export const isDialogOpen = (): boolean => !!document.querySelector('[aria-modal="true"]');

export function runCommand(command: Command): void {
  // A dialog is modal for the menu and its keys too.
  if (isDialogOpen()) return;
  const entry = handlers.find((each) => each.command === command);
  if (entry) entry.run();
  else {
    const message = `"${COMMANDS[command].label}" does not apply here. ${shortcutOf('palette')} lists what does.`;
    notifications.show({ id: message, color: 'gray', message });
  }
}

function onKeyDown(event: KeyboardEvent): void {
  const command = availableCommands().find((each) => {
    const { keys } = COMMANDS[each];
    return keys && matchesKeys(event, keys);
  });
  if (!command) return;
  event.preventDefault();
  event.stopPropagation();
  if (!event.repeat) runCommand(command);
}

shell?.onCommand(runCommand);
// On the way down, before Monaco, which would keep some keys from the shell's menu too.
window.addEventListener('keydown', onKeyDown, { capture: true });

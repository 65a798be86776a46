import { useEffect, useEffectEvent } from 'react';
import { COMMANDS, type Command } from '#shared/shell.ts';
import { formatKeys, matchesKeys } from './keys.ts';
import { shell } from './shell.ts';

const handlers: { command: Command; run: () => void }[] = [];

/** Handles a command while the component is mounted. Of several handlers, the newest wins. */
export function useCommand(command: Command, handler: () => void): void {
  const handle = useEffectEvent(handler);
  useEffect(() => {
    const entry = { command, run: () => handle() };
    handlers.unshift(entry);
    return () => void handlers.splice(handlers.indexOf(entry), 1);
  }, [command]);
}

/** A command's keys, as this system writes them. */
export const shortcutOf = (command: Command): string => formatKeys(COMMANDS[command].keys);

function dispatch(command: Command): void {
  // A dialog is modal for the menu and its keys too.
  if (document.querySelector('[aria-modal="true"]')) return;
  handlers.find((entry) => entry.command === command)?.run();
}

function onKeyDown(event: KeyboardEvent): void {
  const entry = handlers.find(({ command }) => matchesKeys(event, COMMANDS[command].keys));
  if (!entry) return;
  event.preventDefault();
  event.stopPropagation();
  if (!event.repeat) dispatch(entry.command);
}

// The shell's menu owns the keys if there is one. Otherwise they are caught on the way down, before Monaco.
if (shell) shell.onCommand(dispatch);
else window.addEventListener('keydown', onKeyDown, { capture: true });

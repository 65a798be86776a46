/** Keys are written as the shell's menu writes them, such as `CmdOrCtrl+Alt+N`. */

const onMac = navigator.userAgent.includes('Mac');

const SHOWN: Record<string, string> = onMac
  ? { CmdOrCtrl: '⌘', Alt: '⌥', Shift: '⇧' }
  : { CmdOrCtrl: 'Ctrl' };

export function formatKeys(keys: string): string {
  return keys
    .split('+')
    .map((part) => SHOWN[part] ?? part)
    .join(onMac ? '' : '+');
}

export function matchesKeys(event: KeyboardEvent, keys: string): boolean {
  const parts = keys.split('+');
  const key = parts.at(-1)?.toUpperCase();
  // Option changes the character on a Mac, and some layouts put digits behind Shift.
  const isKey =
    event.key?.toUpperCase() === key ||
    event.code === `Digit${key}` ||
    (event.altKey && event.code === `Key${key}`);
  return (
    isKey &&
    (onMac ? event.metaKey : event.ctrlKey) === parts.includes('CmdOrCtrl') &&
    event.altKey === parts.includes('Alt') &&
    event.shiftKey === parts.includes('Shift') &&
    // Windows reports AltGr, which types letters, as Ctrl+Alt.
    (onMac || !event.getModifierState('AltGraph'))
  );
}

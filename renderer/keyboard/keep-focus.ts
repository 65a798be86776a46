import { isDialogOpen } from '../app/commands.ts';
import { focusPane, PANE } from './panes.ts';

function panesAround(element: Element | null): HTMLElement[] {
  const pane = element?.closest<HTMLElement>(PANE);
  return pane ? [pane, ...panesAround(pane.parentElement)] : [];
}

/**
 * When what had the focus goes, as a button does once its work is done, the nearest pane that is left takes it.
 * Only for someone who is using the keyboard. Returns a function that stops this.
 */
export function keepFocus(): () => void {
  let last: Element | undefined;
  let around: HTMLElement[] = [];
  let byKeyboard = false;
  const stopped = new AbortController();
  const options = { capture: true, signal: stopped.signal };
  const note = ({ target }: FocusEvent): void => {
    last = target as Element;
    const panes = panesAround(last);
    if (panes.length > 0) around = panes;
  };
  window.addEventListener('focusin', note, options);
  window.addEventListener('keydown', () => (byKeyboard = true), options);
  window.addEventListener('pointerdown', () => (byKeyboard = false), options);

  const observer = new MutationObserver(() => {
    if (!byKeyboard || document.activeElement !== document.body || isDialogOpen()) return;
    // If it is still there, the focus was moved on purpose, as by Tab to the browser's own bar.
    if (!last || (last.checkVisibility() && !last.matches(':disabled'))) return;
    const pane = around.find(({ isConnected }) => isConnected) ?? document.querySelector('main');
    if (pane) focusPane(pane);
  });
  observer.observe(document.body, { childList: true, subtree: true });
  return () => {
    stopped.abort();
    observer.disconnect();
  };
}

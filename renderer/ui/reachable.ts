const TAB_STOPS =
  ':is(a[href], button, input, select, textarea, summary, [tabindex]):not(:disabled, [tabindex="-1"])';

/**
 * A `ref` for a box that may scroll. While it holds nothing to focus, it is a tab stop itself, so that the
 * keyboard can scroll it. A fixed `tabIndex` would add a stop before every list and editor.
 */
export function reachable(box: HTMLElement | null): (() => void) | undefined {
  if (!box) return undefined;
  // Both observers only ask for a look, since a look at once would force a layout for each change.
  let frame = 0;
  const look = (): void => {
    const scrolls = box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth;
    if (scrolls && !box.querySelector(TAB_STOPS)) box.tabIndex = 0;
    else if (document.activeElement !== box) box.removeAttribute('tabindex');
  };
  const ask = (): void => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(look);
  };
  const [resizing, changing] = [new ResizeObserver(ask), new MutationObserver(ask)];
  resizing.observe(box);
  changing.observe(box, { childList: true, characterData: true, subtree: true });
  return () => {
    cancelAnimationFrame(frame);
    resizing.disconnect();
    changing.disconnect();
  };
}

const TAB_STOPS =
  ':is(a[href], button, input, select, textarea, summary, [tabindex]):not(:disabled, [tabindex="-1"])';
/** These see to their own keys, and replace their rows at every frame of a scroll. */
const VIRTUAL = '.monaco-editor, [role="listbox"], [role="tree"]';
/** The others hold nothing that scrolls. */
const SKIPPED = `${VIRTUAL}, [role="menu"], svg, table, button, textarea`;

/**
 * Makes each box that scrolls and holds nothing to focus a tab stop, so that the keyboard can scroll it in any
 * browser. Whether a box does depends on what is in it, and a fixed `tabIndex` would add stops everywhere.
 */
export function keepScrollersReachable(root: HTMLElement): void {
  const stops = new WeakSet<Element>();

  function visit(box: Element): void {
    if (box.matches(SKIPPED)) return;
    for (const child of box.children) visit(child);
    const needed = scrolls(box) && !box.querySelector(TAB_STOPS);
    if (needed && !box.hasAttribute('tabindex')) {
      box.setAttribute('tabindex', '0');
      stops.add(box);
    } else if (!needed && box !== document.activeElement && stops.delete(box))
      box.removeAttribute('tabindex');
  }

  let frame = 0;
  const look = (): void => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => visit(root));
  };
  new MutationObserver((changes) => {
    if (changes.some(({ target }) => !(target instanceof Element && target.closest(VIRTUAL)))) look();
  }).observe(root, { childList: true, subtree: true });
  // A panel may have been resized, or a hidden tab shown.
  for (const event of ['resize', 'pointerup', 'keyup']) addEventListener(event, look, { capture: true });
}

const scrolls = (box: Element): boolean =>
  (box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth) &&
  /auto|scroll/.test(getComputedStyle(box).overflow);

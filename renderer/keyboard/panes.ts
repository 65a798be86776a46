/** The parts of the window that one key jumps between. Every panel of a `Split` is one. */
export const PANE = 'main, main > header, aside, [data-panel], [data-pane]';

const FOCUSABLE = 'a[href], button, input, select, textarea, summary, [tabindex]';

/** What a pane is for, as against its toolbar. */
const CONTENT = '[role=tree], [role=listbox], .monaco-editor [role=textbox], form input, textarea';

const isStop = (element: HTMLElement): boolean =>
  element.tabIndex >= 0 &&
  !element.matches(':disabled, [role=separator], [aria-hidden=true]') &&
  element.checkVisibility({ visibilityProperty: true });

/** Where Tab stops in each pane, leaving out the panes inside it. */
function stopsByPane(): Map<Element, HTMLElement[]> {
  const panes = new Map<Element, HTMLElement[]>();
  for (const stop of Array.from(document.querySelectorAll<HTMLElement>(FOCUSABLE)).filter(isStop)) {
    const pane = stop.closest(PANE);
    if (pane)
      panes
        .set(pane, panes.get(pane) ?? [])
        .get(pane)
        ?.push(stop);
  }
  return panes;
}

/** Where the keyboard was when it jumped out of each pane. */
const left = new WeakMap<Element, Element>();

export function focusNextPane(step: 1 | -1): void {
  const focused = document.activeElement ?? document.body;
  const panes = [...stopsByPane()];
  const here = panes.findIndex(([pane]) => pane === focused.closest(PANE));
  const [from] = panes[here] ?? [];
  if (from) left.set(from, focused);
  // A pane that holds only other panes is entered at the first of them.
  const inside = Math.max(
    0,
    panes.findIndex(([pane]) => focused.contains(pane)),
  );
  const [pane, stops = []] = panes.at((from ? here + step : inside + Math.min(0, step)) % panes.length) ?? [];
  const target =
    // A checklist has moved on since the keyboard left it.
    stops.find((stop) => stop.matches('li[aria-current=step] button')) ??
    stops.find((stop) => pane && stop === left.get(pane)) ??
    stops.find((stop) => stop.matches(CONTENT)) ??
    stops.find((stop) => stop.matches('[aria-current]')) ??
    stops[0];
  target?.focus();
}

/** Focuses the pane itself, where no key does anything by accident, and from where Tab goes on. */
export function focusPane(pane: HTMLElement): void {
  pane.tabIndex = -1;
  pane.dataset.focusedPane = '';
  pane.addEventListener('blur', () => pane.removeAttribute('tabindex'), { once: true });
  pane.focus({ preventScroll: true });
}

import { AxeBuilder } from '@axe-core/playwright';
import type { Page } from '@playwright/test';

const DIALOG = '[aria-modal="true"]';

/** What axe finds serious or critical: every rule in the light theme, and then contrast in the dark one. */
export async function findBarriers(page: Page): Promise<string[]> {
  const found: string[] = [];
  for (const scheme of ['light', 'dark'] as const) {
    await showScheme(page, scheme);
    // The window has no frames, so axe needs no second page to join their results in.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
    // Behind a dialog, nothing can be reached.
    if (await page.locator(DIALOG).count()) axe.include(DIALOG);
    if (scheme === 'dark') axe.withRules(['color-contrast', 'link-in-text-block']);
    for (const { id, impact, nodes } of (await axe.analyze()).violations) {
      if (impact !== 'serious' && impact !== 'critical') continue;
      found.push(...nodes.map((node) => `${id} (${scheme}): ${node.html} ${node.failureSummary}`));
    }
  }
  return found;
}

/** Changes the system's theme, and waits for the colours to arrive. */
export async function showScheme(page: Page, colorScheme: 'light' | 'dark'): Promise<void> {
  await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
  await page.locator(`html[data-mantine-color-scheme="${colorScheme}"]`).waitFor();
  await page.waitForFunction(() =>
    document
      .getAnimations()
      .every((each) => !(each instanceof CSSTransition) || each.playState !== 'running'),
  );
}

/** Text and controls that are cut off with no ellipsis and no way to scroll to them, or that lie on each other. */
export function findClipping(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const SLACK = 2;
    const CONTROLS = 'button, input, select, textarea, a[href]';
    const root = [...document.querySelectorAll('[role="dialog"]')].at(-1) ?? document.body;
    const faults = new Set<string>();
    const shown: { element: Element; name: string; box: Record<string, number> }[] = [];

    function look(element: Element, { left, right, top, bottom }: DOMRect, name: string): void {
      const apart = '.monaco-editor, .monaco-aria-container, svg, [aria-hidden="true"], [role="tooltip"]';
      if (
        element.closest(apart) ||
        !element.checkVisibility({ opacityProperty: true, visibilityProperty: true })
      )
        return;
      if (right - left <= SLACK || bottom - top <= SLACK) return;
      const box = { left, right, top, bottom };
      const excused = { x: false, y: false };
      for (let outer: Element | null = element; outer; outer = outer.parentElement) {
        const style = getComputedStyle(outer);
        const edge = outer.getBoundingClientRect();
        // Kept for screen readers only.
        if (edge.width === 1 && edge.height === 1) return;
        for (const [axis, overflow, from, to] of [
          ['x', style.overflowX, 'left', 'right'],
          ['y', style.overflowY, 'top', 'bottom'],
        ] as const) {
          if (overflow === 'visible') continue;
          const abridged =
            axis === 'x' ? style.textOverflow === 'ellipsis' : style.webkitLineClamp !== 'none';
          // A row of tabs that scrolls sideways hides some of them.
          const scrolls = /auto|scroll/.test(overflow) && !(axis === 'x' && element.closest('[role="tab"]'));
          excused[axis] ||= abridged || scrolls;
          const cut = box[from] < edge[from] - SLACK || box[to] > edge[to] + SLACK;
          if (cut && !excused[axis]) faults.add(`cut off (${axis}): ${name}`);
          box[from] = Math.max(box[from], edge[from]);
          box[to] = Math.min(box[to], edge[to]);
        }
        if (style.position === 'fixed') break;
      }
      // A field's own buttons lie on it, and what floats or sticks is meant to cover the rest.
      const above =
        '.mantine-Input-section, .mantine-Notification-root, [data-portal] [data-position], thead';
      if (!element.closest(above)) shown.push({ element, name, box });
    }

    for (const control of root.querySelectorAll(CONTROLS)) {
      look(
        control,
        control.getBoundingClientRect(),
        control.ariaLabel ?? (control.textContent || control.tagName),
      );
    }
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let text = texts.nextNode(); text; text = texts.nextNode()) {
      const name = text.textContent?.trim().slice(0, 60);
      if (!name || !text.parentElement) continue;
      const range = document.createRange();
      range.selectNode(text);
      for (const line of range.getClientRects()) look(text.parentElement, line, name);
    }

    for (const [index, a] of shown.entries()) {
      for (const b of shown.slice(index + 1)) {
        const across = Math.min(a.box.right, b.box.right) - Math.max(a.box.left, b.box.left);
        const down = Math.min(a.box.bottom, b.box.bottom) - Math.max(a.box.top, b.box.top);
        if (across <= 2 * SLACK || down <= 2 * SLACK) continue;
        if (!a.element.contains(b.element) && !b.element.contains(a.element))
          faults.add(`${a.name} lies on ${b.name}`);
      }
    }
    return [...faults];
  });
}

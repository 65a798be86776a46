import type { Locator, Page } from '@playwright/test';
import { expect } from './studio.ts';

const MOST_PRESSES = 60;

/** Works the studio with keys alone. Nothing here moves the pointer, or calls `focus` or `fill`. */
export function keyboardOf(page: Page) {
  const { keyboard } = page;
  const palette = page.getByRole('dialog', { name: 'Command palette' });

  /** Presses a key until the focus is on the target or in it. A trap on the way fails. */
  async function reach(target: Locator, key = 'Tab'): Promise<void> {
    await expect(target).toBeEnabled();
    for (let presses = 0; presses < MOST_PRESSES; presses++) {
      if (await target.evaluate((element) => element.contains(document.activeElement))) return;
      await keyboard.press(key);
    }
    throw new Error(`${key} does not lead to ${target}.`);
  }

  return {
    reach,
    jumpTo: (target: Locator) => reach(target, 'ControlOrMeta+F6'),
    async keys(...keys: string[]): Promise<void> {
      for (const key of keys) await keyboard.press(key);
    },
    async press(button: Locator, key = 'Tab'): Promise<void> {
      await reach(button, key);
      await expect(button).toHaveCSS('outline-style', 'solid');
      await keyboard.press('Enter');
    },
    async enter(field: Locator, text: string): Promise<void> {
      await reach(field);
      await keyboard.press('ControlOrMeta+A');
      await keyboard.insertText(text);
    },
    /** Runs the palette's first match, which must be `expected`. */
    async command(query: string, expected = query): Promise<void> {
      await keyboard.press('ControlOrMeta+K');
      await keyboard.insertText(query);
      await expect(palette.getByRole('option', { selected: true })).toContainText(expected);
      await keyboard.press('Enter');
    },
  };
}

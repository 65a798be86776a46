import { startWithTask } from './engine.ts';
import { expect, openStudio, openTask } from './studio.ts';

/** The studio on the Explore stage of the task `job`, whose state is made of `files`. */
export async function openSandbox(files, options = {}) {
  const started = await startWithTask(files, options);
  const { page } = await openStudio({ workspace: started.root });
  await openTask(page, 'job');
  const status = page.getByRole('button', { name: /^Sandbox:/ });
  await expect(status).toHaveText('Sandbox: live, no changes');
  return { ...started, ...partsOf(page), page, status };
}

export function partsOf(page) {
  const form = page.getByRole('form', { name: 'Tool call' });
  return {
    form,
    row: (name) => page.getByRole('tree', { name: 'Files' }).getByRole('treeitem', { name, exact: true }),
    button: (name) => page.getByRole('button', { name, exact: true }),
    tab: (name) => page.getByRole('tab', { name }),
    cards: page.getByRole('log', { name: 'Calls' }).getByRole('article'),
    async choose(field, option) {
      await form.getByRole('combobox', { name: field, exact: true }).click();
      await page.getByRole('option', { name: option, exact: true }).click();
    },
  };
}

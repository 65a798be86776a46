import { describe, test } from 'vitest';
import { startEngine } from '../support/engine.ts';
import { folderWith } from '../support/folders.ts';
import { lacksPodman, usePodman } from '../support/podman.ts';
import { expect, openStudio } from '../support/studio.ts';

describe.skipIf(lacksPodman())('the capture dialog', () => {
  const podman = usePodman();

  test("offers the running containers' folders, and captures the one that is picked", async () => {
    const { root, api } = await startEngine();
    await podman.run('web', 'exec sleep 99', { Binds: [`${folderWith({ 'a.txt': 'a' })}:/srv/uploads:ro`] });
    const { page } = await openStudio({ workspace: root });
    const dialog = page.getByRole('dialog');

    await page.getByRole('button', { name: 'States' }).click();
    await page.getByRole('button', { name: 'Capture the first state' }).click();
    await dialog.getByText('Container', { exact: true }).click();
    const option = page.getByRole('option', { name: 'docker:web:/srv/uploads' });
    await expect(option).toContainText('localhost/busybox');
    await option.click();
    await expect(dialog.getByRole('textbox', { name: 'Name' })).toHaveValue('uploads');
    await dialog.getByRole('button', { name: 'Capture', exact: true }).click();
    await expect(dialog).toBeHidden();
    expect((await api.state.list()).states).toMatchObject([{ source: 'docker:web:/srv/uploads', items: 1 }]);
  });
});

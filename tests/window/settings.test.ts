import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'vitest';
import { startEngine } from '../support/engine.ts';
import { describeFolder, folderWith } from '../support/folders.ts';
import { call, startScriptedModel } from '../support/scripted-model.ts';
import { expect, openStudio } from '../support/studio.ts';

describe('Settings', () => {
  test('are saved as they are made, apart from the key, and bad values are explained', async () => {
    const config = folderWith();
    const { root } = await startEngine();
    const { page, home } = await openStudio({ workspace: root, env: { TASKWRIGHT_CONFIG_DIR: config } });
    await page.getByRole('navigation', { name: 'Views' }).getByRole('button', { name: 'Settings' }).click();
    const enter = async (name, text) => {
      const field = page.getByLabel(name, { exact: true }).and(page.locator('input'));
      await field.fill(text);
      await field.press('Enter');
    };

    await enter('Endpoint', 'no address');
    await expect(page.getByText('Give a whole address')).toBeVisible();
    await enter('Context size in tokens', '12');
    await expect(page.getByText('2,048 or more')).toBeVisible();
    await enter('Python', join(home, 'no-python'));
    await expect(page.getByRole('contentinfo')).toContainText('No Python');
    await expect(page.getByRole('list', { name: 'Findings' })).toContainText('no-python');

    await enter('API key', 'not-a-real-key');
    await expect(page.getByText('Kept in memory')).toBeVisible();
    await enter('Model', 'tiny-model');
    await expect(page.getByRole('contentinfo')).toContainText('tiny-model');
    await enter('Turns', '');
    await expect(page.getByText('Give a whole number, 1 or more.')).toBeVisible();
    await enter('Turns', '12');
    await enter('Tokens', '250,000');
    await enter('Dollars', '0,5');
    await expect(page.getByText('Give an amount above 0')).toBeVisible();
    await enter('Dollars', '$0.50');
    const unpriced = page.getByText('needs a price for tiny-model');
    await expect(unpriced).toBeVisible();
    await enter('Input price', '2.5');
    await expect(page.getByRole('alert')).toContainText('Give the output price');
    await enter('Output price', '10');
    await expect(unpriced).toBeHidden();
    await enter('tiny-model: input price', '0');

    await page.getByRole('radiogroup', { name: 'Theme' }).getByText('Dark').click();
    await expect(page.locator('html')).toHaveAttribute('data-mantine-color-scheme', 'dark');

    const stored = JSON.stringify(describeFolder(config));
    expect(JSON.parse(readFileSync(join(config, 'settings.json'), 'utf8'))).toMatchObject({
      model: 'tiny-model',
      budget: { turns: 12, tokens: 250_000, dollars: 0.5 },
      prices: { 'tiny-model': { input: 0, output: 10 } },
    });
    expect(stored).not.toContain('not-a-real-key');
  });

  test('the connection test uses what was just typed, and explains a wrong key', async () => {
    const model = await startScriptedModel([({ tools }) => call(tools[0].function.name)], {
      key: 'right-key',
    });
    const { root } = await startEngine();
    const { page } = await openStudio({
      workspace: root,
      env: { ...model.env, OPENAI_API_KEY: 'wrong-key' },
    });
    await page.getByRole('navigation', { name: 'Views' }).getByRole('button', { name: 'Settings' }).click();
    await page.getByRole('button', { name: 'Test connection' }).click();
    await expect(page.getByRole('alert')).toContainText('key');

    await page.getByLabel('API key').fill('right-key');
    await page.getByRole('button', { name: 'Test connection' }).click();
    await expect(page.getByText('scripted answers, and calls tools.')).toBeVisible();
    await expect(page.getByRole('alert')).toBeHidden();
  });
});

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'vitest';
import { move, startWithTask } from '../support/engine.ts';
import { call, calls, drops, stalls, startScriptedModel } from '../support/scripted-model.ts';
import { editorOf, expect, fillEditor, goToStage, openStudio, openTask } from '../support/studio.ts';

const proposes = (instruction) => call('propose', { reason: `Says "${instruction}"`, instruction });

async function openAgent(turns, { instruction = '', server, env } = {}) {
  const model = await startScriptedModel(turns, server);
  const { root, task } = await startWithTask({ 'inbox/a.txt': 'alpha' }, { instruction });
  const { page } = await openStudio({ workspace: root, env: { ...model.env, ...env } });
  await openTask(page, 'job');
  const panel = page.getByRole('complementary', { name: 'Agent panel' });
  const input = panel.getByRole('textbox', { name: 'Message to the agent' });
  const file = join(task.path, 'description.md');
  return {
    page,
    panel,
    model,
    input,
    file,
    log: panel.getByRole('log'),
    proposal: panel.getByRole('article', { name: 'Proposal' }).last(),
    onDisk: () => readFileSync(file, 'utf8'),
    press: (name, within = panel) => within.getByRole('button', { name, exact: true }).click(),
    async say(text) {
      await expect(panel.getByRole('button', { name: 'Send' })).toBeVisible();
      await input.fill(text);
      await input.press('Enter');
    },
  };
}

describe('the agent panel', () => {
  test('says how to connect a model, and then shows a wrong key and retries', async () => {
    const key = 'sk-scripted-0123456789abcdef';
    const { page, panel, log, model, say, press } = await openAgent(['Connected.'], {
      server: { key },
      env: { OPENAI_MODEL: '', OPENAI_API_KEY: 'sk-wrong-0123456789abcdef' },
    });
    const setInSettings = async (label, text) => {
      await press('Open Settings');
      await page.getByLabel(label, { exact: true }).fill(text);
      await page.keyboard.press('Enter');
      await page.getByRole('button', { name: 'Tasks', exact: true }).click();
    };
    await expect(panel).toContainText('Connect a model');
    expect(model.requests).toEqual([]);
    await setInSettings('Model', 'scripted');

    await say('Hello');
    await expect(log.getByRole('alert')).toContainText('refused the API key');
    await setInSettings('API key', key);
    await press('Retry');
    await expect(log).toHaveText('HelloConnected.');
    expect(await page.content()).not.toContain('0123456789abcdef');
  });

  test('streams safe Markdown and calls, through a reload, a wait and a stop', async () => {
    const { page, panel, log, input, model, say, press } = await openAgent([
      calls({ tool: 'read_text_file', arguments: { path: '{{root}}/inbox/a.txt' } }, move('none', 'x')),
      drops('This half is lost'),
      stalls('It says **alpha**. <img src=x onerror="document.title=1"> [Go](javascript:alert(1))'),
    ]);
    await press('Explore the state');
    await expect(log.locator('strong')).toHaveText('alpha');
    await expect(log).not.toContainText('This half');
    await expect(log.locator('img, a')).toHaveCount(0);
    await expect(log.getByRole('button', { name: 'Failed move_file' })).toBeVisible();
    await log.getByRole('button', { name: 'Succeeded read_text_file' }).click();
    await expect(log.getByRole('region', { name: 'Result' })).toHaveText('alpha');

    await input.fill('Not sent yet');
    await page.reload();
    await expect(log.locator('strong')).toHaveText('alpha');
    await expect(input).toHaveValue('Not sent yet');
    await expect(panel).toContainText('1.1K tokens');
    await press('Stop the agent');
    await expect(log.getByRole('status')).toContainText('Stopped.');

    model.script({ status: 429, headers: { 'retry-after': '200' } }, 'At last.');
    await say('More');
    await expect(log.getByRole('status')).toContainText(/429.*Trying again in \d+ s/);
    await input.press('Escape');
    await press('Continue');
    await expect(log).toContainText('At last.');

    await press('Clear the chat');
    await press('Clear', page.getByRole('dialog'));
    await expect(panel).toContainText('Write this task together');
  });

  test('lets the expert accept, edit and reject proposals, and never overwrites silently', async () => {
    const { page, model, proposal, file, onDisk, say, press } = await openAgent([
      proposes('First.'),
      'Look.',
    ]);
    const dialog = page.getByRole('dialog');
    await goToStage(page, 'Evolve');
    await press('Propose an instruction', page.getByRole('region', { name: 'Next step' }));
    await expect(proposal.getByRole('insertion')).toHaveText('First.');
    expect(onDisk()).toBe('');
    await press('Accept', proposal);
    await expect(editorOf(page, 'Instruction')).toHaveText('First.');
    await expect(page.getByRole('listbox', { name: 'Revisions' })).toContainText('Says "First."');

    model.script(proposes('Second.'), 'Look.');
    await fillEditor(page, 'Instruction', 'Only just typed.');
    await say('Harder');
    await expect(proposal.getByRole('deletion')).toHaveText('Only just typed.');
    await press('Edit', proposal);
    await dialog.locator('.editor.modified .view-line', { hasText: 'Second.' }).click();
    await page.keyboard.press('ControlOrMeta+End');
    await page.keyboard.type('Mine');
    await press('Accept with edits', dialog);
    await expect(proposal).toContainText('Accepted with edits');
    expect(onDisk()).toBe('Second.\nMine');

    model.script(proposes('Third.'), 'Look.', proposes('Fourth.'), 'Look.');
    await say('Again');
    await expect(proposal).toContainText('Third.');
    await press('Reject', proposal);
    await expect(proposal).toContainText('Rejected');

    await say('Once more');
    await expect(proposal).toContainText('Fourth.');
    writeFileSync(file, 'From outside.');
    await expect(proposal).toContainText('Stale');
    await expect(proposal.getByRole('button', { name: 'Accept' })).toHaveCount(0);
    await press('Compare', proposal);
    await expect(dialog).toContainText('From outside.');
    await press('Replace and accept', dialog);
    await expect(editorOf(page, 'Instruction')).toHaveText('Fourth.');
  });
});

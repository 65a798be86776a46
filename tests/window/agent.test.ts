import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'vitest';
import { apiFor } from '#engine/api/router.ts';
import { NO_USAGE } from '#shared/chat.ts';
import { move, startWithTask } from '../support/engine.ts';
import { folderWith, writeFiles } from '../support/folders.ts';
import { call, calls, drops, stalls, startScriptedModel } from '../support/scripted-model.ts';
import { editorOf, expect, fillEditor, goToStage, openStudio, openTask } from '../support/studio.ts';

const proposes = (instruction) => call('propose', { reason: `Says "${instruction}"`, instruction });

async function openAgent(turns, { instruction = '', server, env, chat } = {}) {
  const model = await startScriptedModel(turns, server);
  const { engine, root, task } = await startWithTask({ 'inbox/a.txt': 'alpha' }, { instruction });
  if (chat) writeFiles(engine.workspace.scratch.path('agent'), { 'job/chat.json': JSON.stringify(chat) });
  const { page } = await openStudio({ workspace: root, env: { ...model.env, ...env } });
  await openTask(page, 'job');
  const panel = page.getByRole('complementary', { name: 'Agent panel' });
  const input = panel.getByRole('textbox', { name: 'Message to the agent' });
  const file = join(task.path, 'description.md');
  return {
    engine,
    task,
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
  test("lets another agent's proposal be decided with no model, says how to connect one, and then shows a wrong key and retries", async () => {
    const key = 'sk-scripted-0123456789abcdef';
    const { engine, task, page, panel, log, model, proposal, say, press } = await openAgent(['Connected.'], {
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

    await press('Agent panel', page);
    const example = { name: 'examples/guess.yaml', text: 'label: wrong\nanswer: a guess\n', replaces: null };
    await apiFor(engine, { kind: 'agent', name: 'other-client' }).proposal.create({
      task: 'job',
      digest: task.digest,
      reason: 'A guess passes.',
      files: [example],
    });
    await press('1 proposal', page);
    await expect(proposal).toContainText(/by other-client.*Do you agree that it is wrong\?/);
    await press('It is wrong', proposal);
    await expect(panel).toContainText('Connect a model');
    expect(readFileSync(join(task.path, example.name), 'utf8')).toBe(example.text);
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

  test('draws only the end of a long chat, marks its summary, and stops at the budget', async () => {
    const at = new Date(0).toISOString();
    const messages = Array.from({ length: 200 }, (_, index) =>
      index % 2
        ? { role: 'assistant', at, model: 'scripted', text: `Reply ${index}.`, calls: [] }
        : { role: 'user', at, text: `Question ${index}.` },
    );
    const settings = {
      budget: { turns: 9, dollars: 0.01 },
      prices: { scripted: { input: 10, output: 100 } },
    };
    const { panel, log, say, press } = await openAgent([call('list_allowed_directories'), 'Done.'], {
      chat: { messages, usage: NO_USAGE, summary: { text: 'Much was asked.', covers: 198 } },
      env: { TASKWRIGHT_CONFIG_DIR: folderWith({ 'settings.json': JSON.stringify(settings) }) },
    });
    await expect(log).toContainText(/Reply 197.Compacted.*198 messages.*Much was asked.\s*Question 198/s);
    await expect(log).not.toContainText('Reply 99.');
    await press('Show earlier messages (140)');
    await expect(log).toContainText('Reply 99.');

    await say('Go on');
    await expect(log.getByRole('status')).toContainText('budget of $0.01');
    await expect(panel).toContainText('1.1K tokens · $0.02');
    await press('Continue');
    await expect(log).toContainText('Done.');
    await expect(panel).toContainText('2.1K tokens · $0.03');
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

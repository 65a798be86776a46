import { describe, expect, test, vi } from 'vitest';
import { Browser } from '#engine/environments/playwright/browser/server.ts';
import { isSignIn } from '#engine/environments/playwright/verifying/application.ts';
import { changedLines } from '#engine/environments/playwright/verifying/changed-lines.ts';
import { trailOf } from '#engine/environments/playwright/verifying/survey.ts';
import { parseExample } from '#engine/workspace/examples.ts';
import { finish } from '#shared/job.ts';
import { startEngine } from '../support/engine.ts';
import { folderWith } from '../support/folders.ts';
import { GUESTBOOK, importGuestbook } from '../support/guestbook.ts';
import { startListener } from '../support/listener.ts';
import { lacksPodman, usePodman } from '../support/podman.ts';
import { lacks } from '../support/programs.ts';
import { call, startScriptedModel } from '../support/scripted-model.ts';

async function websiteTask(from, instruction, steps) {
  const { api, capture } = await startEngine();
  await capture(from, 'site', { env: 'playwright' });
  const files = [{ name: 'description.md', text: instruction }];
  await api.task.create({ id: 'job', state: { name: 'site' }, files, solution: { steps } });
  const save = (texts) =>
    api.task.update({ id: 'job', files: Object.entries(texts).map(([name, text]) => ({ name, text })) });
  const draft = async () => {
    const { files } = await finish(api.verifier.draft({ task: 'job' }));
    await save(files);
    return files['verify.py'];
  };
  const run = async (source, ...attempts) =>
    (await finish(api.verifier.run({ task: 'job', attempts, asIf: { files: { 'verify.py': source } } })))
      .results;
  const validate = async () => (await finish(api.validation.run({ tasks: ['job'] }))).tasks[0];
  const exportIt = () =>
    finish(api.exchange.export({ tasks: ['job'], format: 'mcpmark', out: folderWith() }));
  return { api, draft, run, validate, exportIt };
}

const driver = (outside) => `
import os, urllib.error, urllib.request
from playwright.sync_api import sync_playwright
base = os.environ["WEBARENA_BASE_URL"]
print(os.listdir(os.environ["PLAYWRIGHT_WORK_DIR"]), b"script" in urllib.request.urlopen(base).read())
with sync_playwright() as driver:
    page = driver.chromium.launch().new_page()
    page.goto(base)
    print(page.inner_text("body"), page.goto("${outside}/").status)`;

test('a line is checked without what varies in it', () => {
  const page = (id, ...lines) => [`Request ${id}`, 'Orders', ...lines];
  expect(
    changedLines({
      before: [page('a', 'Tea open'), page('b', 'Tea open')],
      after: ['c', 'd'].map((id) => page(id, `Tea ${id} due 2031-05-02 paid 3 Jan 2027, 09:15`)),
      given: 'Make it due on 2031-05-02.',
    }),
  ).toEqual([
    { line: 'Tea … due 2031-05-02 paid …, …', times: 1 },
    { line: 'Tea open', times: 0 },
  ]);
});

test('a word that begins like a month or a day is no date', () => {
  const drafted = (line) => changedLines({ before: [[]], after: [[line]], given: '' })[0]?.line;
  const plain = ['Decaf 5 Shipped', 'Marketing 12', '3 Novels', 'Jan 45 points'];
  expect(plain.map(drafted)).toEqual(plain);
  const dated = ['Monitor 5 May', 'Due Tues, Sept. 3rd, 2027', 'Due Wednesday 03 February 2027'];
  expect(dated.map(drafted)).toEqual(['Monitor …', 'Due …', 'Due …']);
});

test('a page that is only named like a sign-in page is none', () => {
  const call = (path, args = {}) => ({
    tool: 'browser_type',
    arguments: args,
    result: { text: `- Page URL: {{root}}${path}` },
  });
  const fill = (path, label, text) => [call(path), call('/', { ref: `the textbox "${label}"`, text })];
  for (const entry of ['/login', '/sessions/new'])
    for (const other of [
      '/authors/new',
      '/admin/sessions/4/edit',
      '/sessions/new',
      '/admin/auth/user/add/',
    ]) {
      const calls = [...fill(entry, 'Password', 'horse'), ...fill(other, 'Name', 'Bo')];
      expect(trailOf(calls).account).toEqual([entry, 'horse']);
    }
  const entries = [
    '/users/sign_in',
    '/account/loginPost/',
    '/?do=login',
    '/api/auth/token',
    '/wp-login.php',
    '/v1/authn',
    '/login2',
  ];
  expect(entries.filter((path) => !isSignIn(path, ''))).toEqual([]);
  expect(['/authors/3', '/sessions', '/signings'].filter((path) => isSignIn(path, 'name=Bo'))).toEqual([]);
  expect(isSignIn('/session', 'user%5Bpassword%5D=horse')).toBe(true);
});

test('a mutant of the steps can be kept as an example', () => {
  expect(parseExample('label: wrong\nsteps: []\n', 'examples/idle.yaml')).toMatchObject({ steps: [] });
});

describe.skipIf(lacks('python', 'chromium'))('a folder of pages', () => {
  const pages = () =>
    folderWith({
      'index.html': '<body><script>document.write(6 * 7)</script>',
      'taskwright-site.json': '{"kind": "pages", "url": "https://shop.invalid"}',
    });

  test('gets answer mutants only, which start no browser', async () => {
    const instruction = 'Find the stock. Reply with `<answer>Stock|number</answer>`.';
    const { draft, validate, exportIt } = await websiteTask(pages(), instruction, [
      { answer: '<answer>Stock|42</answer>' },
    ]);
    await draft();
    using calls = vi.spyOn(Browser.prototype, 'call');
    const { gates, mutants } = await validate();
    expect(gates.filter(({ status }) => status !== 'pass')).toEqual([]);
    expect(gates.find(({ name }) => name === 'rejects-wrong').message).toMatch(
      /no state to diff.*only the final/,
    );
    expect(mutants.results.filter(({ cause }) => !cause.startsWith('answer-'))).toEqual([]);
    expect(calls).not.toHaveBeenCalled();
    expect((await exportIt()).exported).toMatchObject([{ check: { status: 'pass' } }]);
  });

  test("is all that a verifier's client and browser can reach", { timeout: 300_000 }, async () => {
    const { run } = await websiteTask(pages(), 'Look.', [{ answer: '42' }]);
    const { heard, url } = await startListener();
    expect(await run(driver(url), [])).toMatchObject([
      { verdict: 'pass', stdout: "['messages.json'] True\n42 502\n" },
    ]);
    expect(heard).toEqual([]);
  });
});

describe.skipIf(lacksPodman() || lacks('python', 'chromium'))('an application', () => {
  const podman = usePodman();
  const type = (label, text, more = {}) => ({
    tool: 'browser_type',
    arguments: { ref: `the textbox "${label}"`, text, ...more },
  });

  test('is read back, and its steps are dropped and altered', { timeout: 300_000 }, async () => {
    await importGuestbook(podman);
    const { api, draft, validate, exportIt } = await websiteTask(
      `docker:${GUESTBOOK}`,
      'Sign the guestbook with the message "Table 12".',
      [
        { tool: 'browser_navigate', arguments: { url: '{{root}}/' } },
        type('Message', 'Table 12', { submit: true }),
      ],
    );
    expect(await draft()).toContain('    expect_line("/", ": Table 12")\n');
    const { gates, mutants } = await validate();
    expect(gates.filter(({ status }) => status !== 'pass')).toEqual([]);
    expect(gates.find(({ name }) => name === 'rejects-wrong').message).toMatch(
      /drop or alter recorded steps/,
    );
    // Without the first step nothing is written either, so that is no further mutant.
    expect(mutants.results).toMatchObject([
      { cause: 'step-dropped', outcome: 'rejected', caughtBy: ['page_home'] },
      { cause: 'step-altered', outcome: 'rejected', description: expect.stringContaining('"Table 13"') },
    ]);
    await expect(exportIt()).rejects.toThrow('MCPMark cannot feed the check page_home of "job"');

    // A solver takes its references from the page, and its trial is graded from a replay.
    const signs = (text) => [
      (request) =>
        call('browser_navigate', { url: /http:\/\/\S+\w/.exec(request.messages.at(-1).content)[0] }),
      (request) => {
        const [, ref] = /textbox "Message".*?ref=(\w+)/.exec(request.messages.at(-1).content);
        return call('browser_type', { ref, text, submit: true });
      },
      'Signed.',
    ];
    // The receipt's name is another in the replay.
    const clicksReceipt = (request) =>
      call('browser_click', { ref: /link "Receipt.*?ref=(\w+)/.exec(request.messages.at(-1).content)[1] });
    const astray = [
      call('browser_navigate', { url: 'http://site.invalid/cgi-bin/receipt.cgi' }),
      clicksReceipt,
      ...signs('Table 12').slice(1),
    ];
    const script = [...signs('Table 12'), ...signs('Table 9'), ...astray];
    await api.settings.save((await startScriptedModel(script)).settings);
    const { tasks } = await finish(
      api.trial.run({ tasks: ['job'], models: ['scripted'], k: 3, parallel: 1 }),
    );
    expect(tasks[0].trials.map(({ grade }) => grade?.verdict)).toEqual(['pass', 'fail', 'error']);
    expect(tasks[0].trials[2].grade.error).toMatch(/^Call 2, browser_click, .*the link "Receipt/);
  });
});

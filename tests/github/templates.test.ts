import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { mcpmark } from '#engine/environments/github/mcpmark.ts';
import { idOf } from '#engine/environments/github/twin/tracker/tracker.ts';
import { writeZip } from '#engine/exchange/bundle/zip-writer.ts';
import { finish } from '#shared/job.ts';
import { folderWith, writeFiles } from '../support/folders.ts';
import { lacks } from '../support/programs.ts';
import {
  commit,
  GIT_ENV,
  git,
  shopRepository,
  startBusyShop,
  startForGithub,
} from '../support/repositories.ts';

const MASK = '_[a-z0-9]{4}';
const matching = (pattern) => expect.stringMatching(new RegExp(pattern));
const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

function shopTemplate(folder = join(folderWith(), 'acme-shop')) {
  git(shopRepository(join(folder, 'repo')), 'branch', 'pr/31-bo-patch', 'fix');
  const fork = { is_from_fork: true, fork_owner: 'bo', fork_repo: 'shop', local_branch: 'pr/31-bo-patch' };
  const remarks = {
    comments: [{ user: 'cy', body: 'Thanks' }],
    review_comments: [{ user: 'di', body: 'Why?' }],
  };
  return writeFiles(folder, {
    'meta.json': JSON.stringify({
      owner: 'acme',
      repo: 'shop',
      default_branch: 'main',
      pr_head_refs: ['main'],
    }),
    'issues.json': JSON.stringify([
      { number: 40, title: 'Newer', body: null, state: 'closed', labels: ['ui', 'bug'], comments: [] },
      {
        number: 7,
        title: 'Older',
        body: 'Ask @bo, at bo@example.com',
        state: 'open',
        labels: [],
        comments: [{ user: 'bot[bot]', body: 'Stale' }],
      },
    ]),
    'pulls.json': JSON.stringify([
      { number: 33, title: 'Lost branch', body: '', head: 'gone', base: 'main', is_from_fork: false },
      { number: 31, title: 'Patch', body: null, head: 'patch', base: 'main', ...fork, ...remarks },
    ]),
  });
}

async function zipOf(folder, top) {
  const zip = join(folderWith(), `${top}.zip`);
  const names = readdirSync(folder, { recursive: true }).filter((name) =>
    statSync(join(folder, name)).isFile(),
  );
  const entries = names.map((name) => [`${top}/${name}`, readFileSync(join(folder, name))]);
  await writeZip(
    zip,
    entries.map(([path, bytes]) => ({ path, size: bytes.length, chunks: () => [bytes] })),
  );
  return zip;
}

test("tells a run's owner from other repositories that its replies name", () => {
  const reply = JSON.stringify([
    { url: 'https://github.com/bo/shop' },
    { html_url: 'https://github.com/eval-org/shop/pull/1' },
  ]);
  expect(mcpmark.variablesIn([reply, 'eval-org', 'shop'], 'harmony')).toEqual({ owner: 'eval-org' });
});

describe.skipIf(lacks('git'))('templates', () => {
  test("are altered as MCPMark's set-up alters them, from a folder or its zip", async () => {
    const { capture, fieldsOf, treeOf } = await startForGithub();
    const template = shopTemplate();
    const { digest, notes } = await capture(template);
    expect(notes.slice(1)).toEqual([
      matching('^Removed .github/'),
      matching('^Renumbered 3 items.*: #40 is #1, #7 is #2, #31 is #3'),
      matching('^Skipped 1 item .*"Lost branch"'),
    ]);
    const tree = treeOf('shop');
    expect(['main', 'fix'].map((name) => tree.has(`branches/${name}/code/.github/workflows/ci.yml`))).toEqual(
      [false, true],
    );
    expect(fieldsOf('shop', 'commit')).toContainEqual({ message: 'Remove .github directory' });
    expect(fieldsOf('shop', 'issue')).toMatchObject([
      { title: 'Newer', body: '', state: 'closed', labels: ['bug', 'ui'] },
      { title: 'Older', body: matching(`^Ask @bo${MASK}, at bo@example.com$`) },
    ]);
    expect(fieldsOf('shop', 'pull')).toMatchObject([
      { head: 'pr/31-bo-patch', body: matching('^---\n_This PR was originally from a fork: \\*\\*bo/shop') },
    ]);
    expect(fieldsOf('shop', 'comment').map(({ body }) => body)).toEqual([
      matching(`^\\*Original author: @bot${MASK}\\[bot]\\*\n\nStale$`),
      matching(`^\\*Original author: @cy${MASK}\\*\n\nThanks$`),
      matching(`^\\*Original author: @di${MASK}\\* \\(review\\)\n\nWhy\\?$`),
    ]);
    expect(existsSync(join(template, 'repo/.github'))).toBe(true);
    expect((await capture(await zipOf(template, 'acme-shop'))).digest).toBe(digest);

    writeFiles(template, { 'issues.json': '[{"title": "A", "labels": "bug"}]' });
    await expect(capture(template)).rejects.toThrow(/issues\.json: "0\.labels"/);
    writeFiles(template, { 'issues.json': '\ufeff[\r\n{"title": "A",}\r\n]' });
    await expect(capture(template)).rejects.toThrow(
      'issues.json is not JSON: line 2 has a comma after the last item.',
    );
    const linked = writeFiles(folderWith(), {
      'meta.json': '{"repo": "a"}',
      'issues.json': '[]',
      'pulls.json': '[]',
    });
    writeFiles(linked, { 'repo/.git': `gitdir: ${template}/repo/.git` });
    await expect(capture(linked)).rejects.toThrow('is a link to a repository elsewhere');
    rmSync(join(template, 'issues.json'));
    await expect(capture(template)).rejects.toThrow('It has no issues.json');
  });

  test('come from a checkout or its storage, and go back without being altered twice', async () => {
    const { api, treeOf } = await startForGithub();
    const zip = readFileSync(await zipOf(shopTemplate(), 'codecrafters-io-build-your-own-x'));
    const asked = [];
    const storage = createServer(({ url }, response) => asked.push(url) && response.end(zip));
    await once(storage.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void storage.close().closeAllConnections());
    vi.stubEnv('TASKWRIGHT_MCPMARK_STORAGE', `http://127.0.0.1:${storage.address().port}`);
    onTestFinished(() => vi.unstubAllEnvs());
    const tasks = ['github/easy/build-your-own-x/a', 'github/standard/build_your_own_x/b'];
    const files = tasks.flatMap((id) =>
      ['description.md', 'verify.py'].map((name) => [`tasks/${id}/${name}`, '# It\n']),
    );
    const bring = (path, download) => finish(api.exchange.import({ path, download }));

    expect(await bring(folderWith(Object.fromEntries(files)), true)).toMatchObject({
      states: ['build-your-own-x'],
    });
    expect(asked).toEqual(['/github/codecrafters-io-build-your-own-x.zip']);
    const out = folderWith();
    const send = () => finish(api.exchange.export({ tasks, format: 'mcpmark', out, draft: true }));
    const written = join(out, 'github_state/codecrafters-io-build-your-own-x');
    expect(await send()).toMatchObject({
      notes: [],
      exported: [{ statePath: written }, { statePath: written }],
    });
    expect(readJson(written, 'issues.json')[1]).toMatchObject({
      body: 'Ask @bo, at bo@example.com',
      comments: [{ user: 'bot[bot]', body: 'Stale' }],
    });
    // It refuses if the template that is there would give another state.
    await send();
    const other = await startForGithub();
    await finish(other.api.exchange.import({ path: out }));
    expect(other.treeOf('build-your-own-x').serialise().toString()).toBe(
      treeOf('build-your-own-x').serialise().toString(),
    );
  });

  test('are restored with nothing lost, and later edits are not passed over', async () => {
    const { api, keep, capture, fieldsOf, treeOf } = await startBusyShop();
    const { digest } = await keep();
    const { to } = await finish(
      api.state.restore({ state: { name: 'busy' }, to: join(folderWith(), 'busy') }),
    );
    const clone = join(to, 'repo');
    expect(readdirSync(to).sort()).toEqual([
      'issues.json',
      'meta.json',
      'pulls.json',
      'repo',
      'taskwright.json',
    ]);
    expect([git(clone, 'status', '--short'), git(clone, 'fsck', '--no-dangling')]).toEqual(['', '']);
    expect(await capture(to)).toMatchObject({ digest, notes: [] });

    // MCPMark's two pushes.
    const target = folderWith();
    git(target, 'init', '--bare');
    git(clone, 'push', '--mirror', target);
    commit(clone, 'Add more', { 'more.txt': 'More\n' });
    const later = '2030-01-01T00:00:00Z';
    execFileSync('git', ['commit', '--amend', '--no-edit'], {
      cwd: clone,
      env: {
        ...GIT_ENV,
        GIT_COMMITTER_NAME: 'Bo',
        GIT_COMMITTER_EMAIL: 'bo@example.com',
        GIT_COMMITTER_DATE: later,
      },
    });
    git(clone, 'push', target);
    expect(git(target, 'show', 'main:more.txt')).toBe('More');

    expect((await capture(to)).notes).toEqual([matching('have changed since it was restored')]);
    expect(fieldsOf('shop', 'file')).toContainEqual({ path: 'more.txt', mode: '100644' });
    expect(treeOf('shop').records.now()).toEqual(new Date(later));
    for (const kind of ['issue', 'pull', 'review', 'milestone'])
      expect(fieldsOf('shop', kind)).toEqual(fieldsOf('busy', kind));
    writeFiles(to, { 'issues.json': '[{"title": "Only this"}]' });
    expect((await capture(to)).notes[0]).toMatch('have been edited');
    expect(fieldsOf('shop', 'issue')).toMatchObject([{ title: 'Only this' }]);
  });

  test("a rehearsal gives the solution each issue's new id", async () => {
    const { api, engine, keep, capture, send } = await startBusyShop();
    await keep();
    const { to } = await finish(
      api.state.restore({ state: { name: 'busy' }, to: join(folderWith(), 'busy') }),
    );
    rmSync(join(to, 'taskwright.json'));
    await capture(to);
    const [own, found] = ['busy', 'shop'].map((name) => engine.workspace.states.snapshot({ name }));
    const step = { tool: 'add_sub_issue', arguments: { sub_issue_id: (await send('GET', 'issues/4')).id } };
    const { solution } = mcpmark.rehearse(own, found, [step]);
    const rounding = found.parts.records.visible.find(({ fields }) => fields.title === 'Rounding');
    expect(solution[0].arguments.sub_issue_id).toBe(idOf(rounding));
    expect(idOf(rounding)).not.toBe(step.arguments.sub_issue_id);
  });

  test.skipIf(lacks('python'))(
    "are exported with what they lose, and each check that MCPMark's set-up flips",
    async () => {
      const { api, keep } = await startBusyShop();
      const category = `busy_${(await keep()).digest.slice(0, 8)}`;
      const repository = { owner: '{{owner}}', repo: '{{repo}}' };
      const steps = [
        { tool: 'update_issue', arguments: { ...repository, issue_number: 3, state: 'closed' } },
        { tool: 'add_issue_comment', arguments: { ...repository, issue_number: 2, body: 'Fixes #3' } },
      ];
      const verifier = (checks) => `import sys
import requests
def get(path):
    return requests.get(f"https://api.github.com/repos/sandbox-owner/shop/{path}").json()
items = {item["title"]: item for item in get("issues?state=all")}
issue, pull = items["Wrong total"], items["Fix the total"]
checks = {
    "closes it": issue["state"] == "closed",
    "links it": get(f"issues/{pull['number']}/comments")[-1]["body"] == f"Fixes #{issue['number']}",
    ${checks}
}
for name, holds in checks.items():
    print(f"PASS {name}" if holds else f"FAIL {name}: it does not")
sys.exit(0 if all(checks.values()) else 1)
`;
      const tasks = {
        travels: '"unplans it": issue["milestone"] is None or issue["state"] == "closed",',
        flips:
          '"closes 3": get("issues/3")["state"] == "closed", "keeps the workflow": "sha" in get("contents/.github/workflows/ci.yml"),',
      };
      for (const [id, checks] of Object.entries(tasks)) {
        const files = [
          { name: 'description.md', text: 'Close it.' },
          { name: 'verify.py', text: verifier(checks) },
        ];
        await api.task.create({ id, state: { name: 'busy' }, files, solution: { steps } });
      }
      const send = (format) =>
        finish(api.exchange.export({ tasks: Object.keys(tasks), format, out: folderWith(), draft: true }));

      const { exported, notes } = await send('mcpmark');
      expect(exported.map(({ check }) => check)).toEqual([
        {
          status: 'warn',
          message: matching('"unplans it" now passes with nothing done'),
          flipped: [{ check: 'unplans it', on: 'untouched', now: 'pass' }],
        },
        {
          status: 'fail',
          message: matching(
            'flips 2 checks: "closes 3" now fails with the solution; "keeps the workflow" now fails',
          ),
          flipped: [
            { check: 'closes 3', on: 'solved', now: 'fail' },
            { check: 'keeps the workflow', on: 'solved', now: 'fail' },
            { check: 'keeps the workflow', on: 'untouched', now: 'fail' },
          ],
        },
      ]);
      expect(notes).toEqual([
        matching(`add "${category}": "${category}" to initial_state_mapping`),
        matching('deletes any repository named "shop"'),
        matching(
          'cannot carry: 1 milestone; the parent of 1 sub-issue; 1 closed or merged pull request; 1 review; 1 release; the assignees',
        ),
        matching(
          'will: remove .github/; renumber 3 items; .* 2 comments; .* 1 review comment; .* mentions in 1 text',
        ),
      ]);
      await expect(send('harbor')).rejects.toThrow('"travels" is a github task');
    },
  );
});

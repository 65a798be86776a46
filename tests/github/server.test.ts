import { describe, expect, test } from 'vitest';
import { briefOf } from '#engine/agents/solver/brief.ts';
import { SolverSession } from '#engine/agents/solver/session.ts';
import { github } from '#engine/environments/github/github.ts';
import { quietJob } from '#engine/support/job.ts';
import { EXPERT } from '../support/engine.ts';
import { startTwin } from '../support/twins.ts';

const HERE = { owner: '{{owner}}', repo: '{{repo}}' };

async function start() {
  const twin = await startTwin('github');
  const attempt = (tool, args) => twin.call(tool, { ...HERE, ...args });
  const say = async (tool, args) => {
    const { failed, text } = await attempt(tool, args);
    expect(failed, text).toBe(false);
    return text;
  };
  const call = async (tool, args) => JSON.parse(await say(tool, args));
  const refusal = async (tool, args) => {
    const { failed, text } = await attempt(tool, args);
    expect(failed, text).toBe(true);
    return text;
  };
  const read = async (path, ref) =>
    JSON.parse((await say('get_file_contents', { path, ref })).split('\n')[1]).resource.text;
  const commit = (branch, files) =>
    call('push_files', {
      branch,
      message: `Write ${Object.keys(files)}`,
      files: Object.entries(files).map(([path, content]) => ({ path, content })),
    });
  const first = { branch: 'main', path: 'README.md', content: 'one\n', message: 'Begin' };
  const { content } = await call('create_or_update_file', first);
  return { ...twin, say, call, refusal, read, commit, first, sha: content.sha };
}

describe('the GitHub server', () => {
  test('commits, reads and deletes files', async () => {
    const { call, say, refusal, read, commit, first, sha } = await start();
    expect(await say('get_file_contents', { path: 'README.md' })).toContain(`(SHA: ${sha})`);
    expect(await refusal('create_or_update_file', first)).toMatch(/422.*sha/s);
    await call('create_or_update_file', { ...first, content: 'two\n', sha });
    expect(await call('create_branch', { branch: 'fix/é' })).toMatchObject({ ref: 'refs/heads/fix/é' });
    await commit('fix/é', { 'src/lib/a #1?.txt': 'a', 'src/empty': '' });

    expect(await read('src/lib/a #1?.txt', 'fix/é')).toBe('a');
    expect(await read('/README.md', 'refs/heads/main')).toBe('two\n');
    expect(await call('get_file_contents', {})).toMatchObject([{ path: 'README.md', type: 'file' }]);
    expect(await say('get_file_contents', { path: 'lib/', ref: 'fix/é' })).toContain('["src/lib/"]');
    expect(await refusal('get_file_contents', { path: 'src', ref: 'fix/é' })).toContain('"src/"');
    expect(await refusal('get_file_contents', { ref: 'nowhere' })).toContain('No branch or tag');
    expect(await refusal('list_branches', { repo: 'another' })).toContain('404');

    const gone = await call('delete_file', { branch: 'fix/é', path: 'README.md', message: 'Drop it' });
    expect(gone).toMatchObject({ content: null, commit: { message: 'Drop it' } });
    expect((await call('get_commit', { sha: 'fix/é' })).files).toEqual([
      { filename: 'README.md', status: 'removed', deletions: 1, changes: 1 },
    ]);
    expect(await call('list_commits', { sha: 'fix/é', perPage: 3, page: 2 })).toHaveLength(1);
    expect(await call('list_branches')).toContainEqual({
      name: 'fix/é',
      sha: gone.commit.sha,
      protected: false,
    });
    expect([await call('list_tags'), await call('list_releases')]).toEqual([[], []]);
    expect(await call('search_code', { query: 'two' })).toMatchObject({ items: [{ path: 'README.md' }] });
  });

  test('keeps issues and sub-issues, and lists them by cursor', async () => {
    const { call, refusal } = await start();
    const ids = [];
    for (const label of ['red', 'green', 'blue'])
      ids.push(Number((await call('create_issue', { title: label, labels: [label], milestone: 0 })).id));
    const titles = ({ issues }) => issues.map(({ title }) => title);
    expect(titles(await call('list_issues', { labels: ['red', 'blue'] }))).toEqual(['blue', 'red']);

    const { pageInfo, totalCount } = await call('list_issues', { state: 'OPEN', perPage: 1 });
    expect([totalCount, pageInfo.hasNextPage]).toEqual([3, true]);
    const closing = { issue_number: 3, labels: [], body: '', state: 'closed', state_reason: 'duplicate' };
    expect(await refusal('update_issue', closing)).toContain('give duplicate_of');
    await call('update_issue', { ...closing, duplicate_of: 1 });
    expect(titles(await call('list_issues', { state: 'OPEN', after: pageInfo.endCursor }))).toEqual([
      'green',
      'red',
    ]);
    expect(await call('get_issue', { issue_number: 3 })).toMatchObject({
      state_reason: 'duplicate',
      labels: [{ name: 'blue' }],
    });
    expect(await refusal('list_issues', { page: 2 })).toContain('no page numbers');
    expect(await refusal('create_issue', { title: '' })).toMatch(/required.*title/s);

    for (const id of ids.slice(1)) await call('add_sub_issue', { issue_number: 1, sub_issue_id: id });
    await call('reprioritize_sub_issue', { issue_number: 1, sub_issue_id: ids[2], before_id: ids[1] });
    expect(await call('list_sub_issues', { issue_number: 1 })).toMatchObject([{ number: 3 }, { number: 2 }]);
    await call('remove_sub_issue', { issue_number: 1, sub_issue_id: ids[2] });
    expect(await call('list_sub_issues', { issue_number: 1 })).toHaveLength(1);

    await call('add_issue_comment', { issue_number: 2, body: 'Seen' });
    expect(await call('get_issue_comments', { issue_number: 2 })).toMatchObject([{ body: 'Seen' }]);
    expect(await call('search_issues', { query: 'is:closed' })).toMatchObject({ items: [{ title: 'blue' }] });
    expect(await call('search_orgs', { query: 'sandbox' })).toMatchObject({ total_count: 0 });
    expect(await call('get_me')).toMatchObject({ login: '{{owner}}', details: { followers: 0 } });
    expect((await call('search_repositories', { query: 'project' })).items).toMatchObject([
      { name: 'project' },
    ]);
  });

  test('a cursor keeps its place while the issues of its page are worked through', async () => {
    const { call, refusal } = await start();
    for (const title of ['a', 'b', 'c']) await call('create_issue', { title });
    const order = { orderBy: 'UPDATED_AT', direction: 'ASC', perPage: 1 };
    const { endCursor: after } = (await call('list_issues', order)).pageInfo;
    await call('update_issue', { issue_number: 1, labels: ['seen'] });
    expect((await call('list_issues', { ...order, after })).issues).toMatchObject([{ title: 'b' }]);
    for (const wrong of [{ after: 'é' }, { after, orderBy: 'COMMENTS' }])
      expect(await refusal('list_issues', wrong)).toContain('not a cursor of this list');
  });

  test('reviews and merges pull requests', async () => {
    const { call, say, refusal, read, commit } = await start();
    for (const head of ['two', 'three']) {
      await call('create_branch', { branch: head });
      await commit(head, { 'README.md': `${head}\n` });
      await call('create_pull_request', { title: head, head, base: 'main', draft: head === 'two' });
    }
    const pull = { pullNumber: 1 };
    expect(await say('get_pull_request_diff', pull)).toContain('-one\n+two');
    expect(await call('get_pull_request_files', pull)).toMatchObject([{ filename: 'README.md' }]);
    expect(await call('get_pull_request_status', pull)).toMatchObject({ state: 'pending' });

    const comment = { ...pull, path: 'README.md', body: 'Why?', subjectType: 'LINE', line: 1 };
    expect(await refusal('add_comment_to_pending_review', comment)).toContain('no pending review');
    for (const ending of ['delete', 'submit']) {
      await say('create_pending_pull_request_review', pull);
      await say('add_comment_to_pending_review', comment);
      await say(`${ending}_pending_pull_request_review`, { ...pull, event: 'COMMENT', body: 'A question' });
    }
    expect(await call('get_pull_request_reviews', pull)).toMatchObject([{ state: 'COMMENTED' }]);
    expect(await call('get_pull_request_review_comments', pull)).toMatchObject([{ body: 'Why?', line: 1 }]);
    const approval = { ...pull, event: 'APPROVE', body: '' };
    expect(await refusal('create_and_submit_pull_request_review', approval)).toContain('own pull request');

    expect(await refusal('merge_pull_request', pull)).toContain('405');
    await call('update_pull_request', { ...pull, draft: false });
    await commit('main', { LICENSE: 'Free' });
    await say('update_pull_request_branch', pull);
    expect(await read('LICENSE', 'two')).toBe('Free');
    expect(await call('merge_pull_request', { ...pull, merge_method: 'squash' })).toMatchObject({
      merged: true,
    });
    expect(await read('README.md')).toBe('two\n');
    expect(await refusal('merge_pull_request', { pullNumber: 2 })).toContain('405');
    expect(await refusal('update_issue', { issue_number: 2, state: 'closed' })).toContain('pull request');
    expect(await call('list_pull_requests')).toMatchObject([{ title: 'three' }]);
    expect((await call('list_issues')).totalCount).toBe(0);
    expect((await call('search_pull_requests', { query: 'is:merged' })).items).toMatchObject([
      { title: 'two' },
    ]);
  });

  test('tells a solver where to work, and breaks its trial on a tool that only GitHub has', async () => {
    const { sandbox, refusal, call } = await start();
    const session = new SolverSession(sandbox, briefOf('github', 'Do it.'), 'solver', () => {});
    expect(session.prompt).toContain('sandbox-owner/project');
    const issue = { owner: 'sandbox-owner', repo: 'project', title: 'Fill in {{repo}}' };
    await session.call('create_issue', issue, quietJob().signal);
    expect((await call('get_issue', { issue_number: 1 })).title).toBe('Fill in {{repo}}');

    expect(await refusal('make_tea')).toContain('There is no tool');
    await expect(call('list_workflow_runs')).rejects.toThrow('does not cover Actions');
    expect(() => session.expectCovered('fork_repository')).toThrow('forks');
    expect(await session.end('answered')).toMatchObject({ ending: 'broken' });
  });

  test('makes edits in the tree as calls', async () => {
    const { sandbox, read, initial } = await start();
    const edit = (...edits) => sandbox.edit(edits, EXPERT, quietJob());
    const [main, next] = ['branches/main/code', 'branches/next/one/code'];
    const calls = await edit(
      { type: 'write', path: `${main}/README.md`, text: '{{repo}}' },
      { type: 'write', path: `${main}/README.md`, text: '{{repo}} again' },
      { type: 'drop', path: `${main}/docs/empty`, base64: '' },
      { type: 'copy', from: `${main}/README.md`, to: `${main}/docs/index.md` },
      { type: 'copy', from: 'branches/main', to: 'branches/next/one' },
      { type: 'move', from: `${next}/docs`, to: `${next}/manual` },
    );
    expect(calls.filter(({ result }) => result.failed)).toEqual([]);
    expect(await read('manual/index.md', 'next/one')).toBe('{{repo}} again');
    const { records } = (await sandbox.snapshot()).parts;
    expect([`${main}/docs`, `${next}/docs`].map((path) => records.has(path))).toEqual([true, false]);
    expect(new Set(github.operationsOf(calls, () => initial))).toEqual(
      new Set(['create', 'update', 'delete']),
    );

    for (const [refused, why] of [
      [{ type: 'write', path: 'issues/new', text: 'a' }, "not in a branch's code"],
      [{ type: 'write', path: `${main}/README.md/a`, text: 'a' }, 'is a file'],
      [{ type: 'drop', path: `${main}/a.bin`, base64: 'AA==' }, 'not UTF-8'],
      [{ type: 'move', from: `${main}/README.md`, to: `${main}/docs` }, 'already exists'],
      [{ type: 'make-folder', path: `${main}/new` }, 'no empty folder'],
    ])
      await expect(edit(refused)).rejects.toThrow(why);
  });
});

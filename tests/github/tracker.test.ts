import { readFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { ROUTES } from '#engine/environments/github/twin/requests.ts';
import { TRACKER_ROUTES } from '#engine/environments/github/twin/tracker/routes.ts';
import { Sandbox } from '#engine/sandboxes/sandbox.ts';
import { quietJob } from '#engine/support/job.ts';
import { describedRoutes } from '../support/github-openapi.ts';
import { HERE, startTracker, unseen } from '../support/github-tracker.ts';
import { lacks } from '../support/programs.ts';

const ISSUE = '/issues/{issue_number}';
const [one, two, three] = [1, 2, 3].map((issue_number) => ({ issue_number }));

describe.skipIf(lacks('git'))("the GitHub twin's tracker", () => {
  const seen = new Set();

  test('keeps issues, with their comments, labels, assignees and milestones', async () => {
    const { ask, listed, refusal } = await startTracker(seen);
    const milestone = { milestone_number: 1 };
    await ask('POST /labels', { name: 'Needs/triage', color: 'ff0000' });
    await ask('POST /milestones', { title: 'Spring', due_on: '2025-04-01T10:00:00Z' });
    const planned = { labels: ['needs/TRIAGE', 'new'], assignees: ['Ada-Lovelace'], milestone: 1 };
    expect(await ask('POST /issues', { title: ' Total ', ...planned })).toMatchObject({
      title: 'Total',
      body: null,
      labels: [{ name: 'Needs/triage', color: 'ff0000' }, { name: 'new' }],
      assignee: { login: 'ada-lovelace' },
    });
    await ask('POST /issues', { title: 'Rounding', body: 'Ask @bo', milestone: 1 });
    const closed = await ask(`PATCH ${ISSUE}`, { ...two, state: 'closed', state_reason: 'not_planned' });
    expect(closed).toMatchObject({ state_reason: 'not_planned', closed_at: closed.updated_at });
    expect(await ask('GET /milestones')).toMatchObject([{ open_issues: 1, closed_issues: 1 }]);

    const comment = { comment_id: (await ask(`POST ${ISSUE}/comments`, { ...one, body: 'Seen' })).id };
    const { updated_at } = await ask('PATCH /issues/comments/{comment_id}', { ...comment, body: 'Done' });
    expect(await ask('GET /issues/comments/{comment_id}', comment)).toMatchObject({ body: 'Done' });
    expect(await listed('body', 'GET /issues/comments', { since: updated_at })).toEqual(['Done']);
    for (const [filter, numbers] of [
      [{}, [2, 1]],
      [{ state: 'open' }, [1]],
      [{ sort: 'updated' }, [1, 2]],
      [{ sort: 'comments', direction: 'asc' }, [2, 1]],
      [{ labels: 'new,needs/triage' }, [1]],
      [{ assignee: 'none' }, [2]],
      [{ milestone: 'none' }, []],
      [{ mentioned: 'bo', creator: HERE.owner }, [2]],
    ])
      expect(await listed('number', 'GET /issues', { state: 'all', ...filter })).toEqual(numbers);

    for (const [route, more, reply] of [
      ['POST /issues', {}, /^422.*title.* wasn't supplied/],
      ['POST /issues', { title: 'x'.repeat(257) }, /^422.*too long/],
      ['POST /issues', { title: 'x', labels: ['fine', 'x'.repeat(51)] }, /^422.*too long/],
      ['POST /issues', { title: 'x', labels: ['fine'], assignees: ['nobody'] }, /^422.*assignees/],
      ['POST /issues', { title: 'x', milestone: 9 }, /^422.*milestone/],
      ['POST /issues', { title: 'x', type: 'Bug' }, /^501.*the option type/],
      [`GET ${ISSUE}`, three, /^404/],
      [`GET ${ISSUE}`, { ...one, mediaType: { format: 'full' } }, /^501.*media type full/],
      [`POST ${ISSUE}/comments`, { ...one, body: ' ' }, /^422.*blank/],
      [`DELETE ${ISSUE}/labels/{name}`, { ...two, name: 'new' }, /^404.*Label does not exist/],
      ['POST /labels', { name: 'NEW' }, /^422.*already_exists/],
      ['POST /labels', { name: 'red', color: '#ff0000' }, /^422.*color/],
      ['POST /milestones', { title: 'Spring' }, /^422.*already_exists/],
      ['GET /assignees/{assignee}', { assignee: 'nobody' }, /^404/],
    ])
      expect(await refusal(route, more)).toMatch(reply);

    await ask('PATCH /labels/{name}', { name: 'Needs/triage', new_name: 'triage' });
    expect((await ask('GET /labels/{name}', { name: 'triage' })).color).toBe('ff0000');
    await ask('DELETE /labels/{name}', { name: 'new' });
    expect(await listed('name', `GET ${ISSUE}/labels`, one)).toEqual(['triage']);
    expect(await listed('name', `POST ${ISSUE}/labels`, { ...one, labels: ['a'] })).toEqual(['a', 'triage']);
    expect(await listed('name', `DELETE ${ISSUE}/labels/{name}`, { ...one, name: 'a' })).toEqual(['triage']);
    expect(await listed('name', `PUT ${ISSUE}/labels`, { ...one, labels: ['b'] })).toEqual(['b']);
    expect(await listed('name', 'GET /labels')).toEqual(['a', 'b', 'triage']);
    expect(await listed('name', 'GET /milestones/{milestone_number}/labels', milestone)).toEqual(['b']);
    await ask('PATCH /milestones/{milestone_number}', { ...milestone, state: 'closed' });
    expect((await ask('GET /milestones/{milestone_number}', milestone)).state).toBe('closed');

    expect(await listed('login', 'GET /assignees')).toEqual(['ada-lovelace', HERE.owner]);
    await ask('GET /assignees/{assignee}', { assignee: HERE.owner });
    await ask(`GET ${ISSUE}/assignees/{assignee}`, { ...one, assignee: HERE.owner });
    await ask(`POST ${ISSUE}/assignees`, { ...one, assignees: [HERE.owner, 'nobody'] });
    await ask(`DELETE ${ISSUE}/assignees`, { ...one, assignees: ['ada-lovelace'] });
    await ask(`DELETE ${ISSUE}/labels`, one);
    await ask('DELETE /milestones/{milestone_number}', milestone);
    await ask('DELETE /issues/comments/{comment_id}', comment);
    expect(await ask(`GET ${ISSUE}/comments`, one)).toEqual([]);
    expect(await ask(`GET ${ISSUE}`, one)).toMatchObject({
      labels: [],
      milestone: null,
      assignees: [{ login: HERE.owner }],
    });
    expect(await ask(`PATCH ${ISSUE}`, { ...two, state: 'open' })).toMatchObject({
      state_reason: 'reopened',
      closed_at: null,
    });
  });

  test('whoever is unassigned can be assigned again', async () => {
    const { ask, alter, sandbox, engine } = await startTracker(seen);
    await ask('POST /issues', { title: 'Hers' });
    await alter((store) =>
      store.update(store.childrenOf(store.root.id, 'issue')[0].id, { assignees: ['cy'] }),
    );
    await using later = await Sandbox.start(await sandbox.snapshot(), engine.workspace, quietJob());
    const assign = (assignees) =>
      later.instance.send('PATCH', '/repos/sandbox-owner/shop/issues/1', { assignees });
    await assign([]);
    expect((await assign(['cy'])).body).toMatchObject({ assignees: [{ login: 'cy' }] });
  });

  test('a time with no zone is in UTC, wherever this machine is', async () => {
    vi.stubEnv('TZ', 'America/Lima');
    onTestFinished(vi.unstubAllEnvs);
    const { ask, listed } = await startTracker(seen);
    const { updated_at } = await ask('POST /issues', { title: 'Now' });
    expect(await listed('title', 'GET /issues', { since: updated_at.replace('Z', '') })).toEqual(['Now']);
  });

  test('different issues that are made on the same state get different ids', async () => {
    const ids = [];
    for (const title of ['One', 'Other', 'One']) {
      const { ask } = await startTracker(seen);
      ids.push((await ask('POST /issues', { title })).id);
    }
    expect(ids.map((id) => id === ids[0])).toEqual([true, false, true]);
  });

  test('keeps sub-issues in order, and tags what is released', async () => {
    const { ask, listed, refusal } = await startTracker(seen);
    const ids = [];
    for (const title of 'abc') ids.push((await ask('POST /issues', { title })).id);
    for (const sub_issue_id of ids.slice(1)) await ask(`POST ${ISSUE}/sub_issues`, { ...one, sub_issue_id });
    await ask(`PATCH ${ISSUE}/sub_issues/priority`, { ...one, sub_issue_id: ids[1], after_id: ids[2] });
    expect(await listed('title', `GET ${ISSUE}/sub_issues`, one)).toEqual(['c', 'b']);
    expect((await ask(`GET ${ISSUE}/parent`, two)).sub_issues_summary.total).toBe(2);
    expect(await refusal(`POST ${ISSUE}/sub_issues`, { ...two, sub_issue_id: ids[0] })).toContain('circular');
    expect(await refusal(`POST ${ISSUE}/sub_issues`, { ...two, sub_issue_id: ids[2] })).toContain(
      'one parent',
    );
    expect(await refusal(`POST ${ISSUE}/sub_issues`, { ...two, sub_issue_id: 3 })).toMatch(/^404/);
    await ask(`DELETE ${ISSUE}/sub_issue`, { ...one, sub_issue_id: ids[2] });
    expect(await refusal(`GET ${ISSUE}/parent`, three)).toMatch(/^404/);

    await ask('POST /releases', { tag_name: 'v1' });
    const draft = await ask('POST /releases', { tag_name: 'app/v2', target_commitish: 'fix', draft: true });
    const release = { release_id: draft.id };
    expect(await listed('name', 'GET /tags')).toEqual(['v1']);
    expect((await ask('GET /releases/latest')).tag_name).toBe('v1');
    await ask('PATCH /releases/{release_id}', { ...release, draft: false });
    expect((await ask('GET /commits/{ref}', { ref: 'app/v2' })).commit.message).toBe('Fix the total');
    expect(await ask('GET /releases/tags/{tag}', { tag: 'app/v2' })).toEqual(
      await ask('GET /releases/latest'),
    );
    expect((await ask('GET /releases/{release_id}', release)).draft).toBe(false);
    expect(await refusal('POST /releases', { tag_name: 'v1' })).toMatch(/^422.*already_exists/);
    expect(await refusal('POST /releases', { tag_name: 'v3', target_commitish: 'none' })).toMatch(/^422/);
    await ask('DELETE /releases/{release_id}', release);
    expect(await listed('tag_name', 'GET /releases')).toEqual(['v1']);
  });

  test('searches, and names each qualifier that it lacks', async () => {
    const { ask, refusal } = await startTracker(seen);
    await ask('POST /issues', {
      title: 'Qwen3-VL crashes',
      body: 'In std::map, @bo, with warnings',
      labels: ['good first issue'],
    });
    await ask('POST /issues', {
      title: 'fix: the total is wrong',
      labels: ['bug'],
      assignees: ['ada-lovelace'],
    });
    await ask('POST /pulls', { title: 'Wrong total', head: 'fix', base: 'main' });
    await ask(`POST ${ISSUE}/comments`, { ...two, body: 'Also on qwen3' });
    const day = (await ask(`PATCH ${ISSUE}`, { ...one, state: 'closed' })).closed_at.slice(0, 10);
    const found = async (kind, field, queries) => {
      for (const [q, wanted] of Object.entries(queries))
        expect(
          (await ask(`GET /search/${kind}`, { q })).items.map((each) => each[field]),
          q,
        ).toEqual(wanted);
    };
    await found('issues', 'number', {
      'repo:sandbox-owner/shop qwen3': [2, 1],
      'qwen3 in:title,body': [1],
      qwen: [],
      warning: [1],
      'crashed std::map': [1],
      '"wrong total"': [3],
      '"fix: the total is wrong" is:issue': [2],
      'crash OR "wrong total" sort:created-asc': [1, 3],
      'total NOT qwen3': [3],
      'label:bug,"good first issue" -is:closed': [2],
      'is:pr is:unmerged draft:false head:fi base:main review:none no:label author:@me': [3],
      'involves:bo reason:completed': [1],
      'assignee:* comments:>=1 commenter:sandbox-owner': [2],
      [`closed:${day} created:2025..*`]: [1],
      [`created:>${day}`]: [],
    });
    await found('code', 'path', {
      'customer repo:sandbox-owner/shop': ['README.md'],
      TOTAL: [],
      customers: [],
      'push language:yaml path:.github': ['.github/workflows/ci.yml'],
      'filename:readme extension:md size:<20 path:/': ['README.md'],
      'workflows in:path': ['.github/workflows/ci.yml'],
    });
    await found('repositories', 'name', { 'shop user:sandbox-owner': ['shop'], other: [] });
    await found('users', 'login', { 'type:user ada': ['ada-lovelace'] });
    for (const [q, reply] of Object.entries({
      ' ': /^422.*missing/,
      'repo:other/shop total': /^422.*cannot be searched/,
      'created:>yesterday': /^422.*ISO 8601/,
      'linked:pr': /^501.*linked:pr/,
      'is:locked': /^501.*is:locked/,
      'constructor:x': /^501/,
      'label:a OR label:b': /^501/,
      '(label:a) total': /^501/,
      'total sort:reactions': /^501.*reactions/,
    }))
      expect(await refusal('GET /search/issues', { q }), q).toMatch(reply);
    const own = TRACKER_ROUTES.flatMap(Object.keys).filter((name) => !name.includes('/pulls'));
    expect(unseen(own, seen)).toEqual([]);
  });

  test('pages through more than a thousand issues', async () => {
    const { alter, octokit, request, refusal } = await startTracker();
    await alter((store) => {
      for (let index = 1; index <= 1001; index++)
        store.put({
          id: `i${index}`,
          kind: 'issue',
          parent: store.root.id,
          fields: { title: `Fault ${index}`, state: 'open' },
        });
    });
    const all = await octokit.paginate('GET /repos/{owner}/{repo}/issues', { ...HERE, per_page: 500 });
    expect(all.map(({ number }) => number)).toEqual(Array.from({ length: 1001 }, (_, index) => 1001 - index));
    const { data, headers } = await request('GET /issues', { page: 2 });
    expect([data.length, data[0].title]).toEqual([30, 'Fault 971']);
    expect(headers.link.match(/page=\d+/g)).toEqual(['page=1', 'page=3', 'page=34', 'page=1']);
    const last = await request('GET /search/issues', { q: 'fault', per_page: 100, page: 10 });
    expect([last.data.total_count, last.headers.link.includes('next')]).toEqual([1001, false]);
    expect(await refusal('GET /search/issues', { q: 'fault', per_page: 100, page: 11 })).toContain(
      'first 1000',
    );
  });

  test("covers what its manual lists, and names as uncovered all else in GitHub's description", async () => {
    const rows = readFileSync('docs/environments/github.md', 'utf8').matchAll(
      /^\| `([…/]\S*)` \| ([A-Z, ]+) \|/gm,
    );
    const documented = [...rows].flatMap(([, path, methods]) =>
      methods.split(', ').map((method) => `${method} ${path.replace('…', '/repos/{owner}/{repo}')}`),
    );
    const covered = ROUTES.names.map((name) => name.replace('{+', '{'));
    expect(documented.toSorted()).toEqual(covered.toSorted());

    const { sandbox } = await startTracker();
    const answered = [];
    for (const route of describedRoutes().filter((name) => !covered.includes(name))) {
      const values = { ...HERE, branch: 'main', ref: 'main', username: HERE.owner };
      const [method, path] = route.replace(/\{(.+?)\}/g, (_, name) => values[name] ?? 1).split(' ');
      if ((await sandbox.api.send(method, path)).status !== 501) answered.push(route);
    }
    // The description has this one under two names.
    expect(answered).toEqual(['GET /repos/{owner}/{repo}/compare/{base}...{head}']);
  });
});

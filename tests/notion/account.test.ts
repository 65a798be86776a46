import { expect, test, vi } from 'vitest';
import { objectsIn } from '#engine/environments/notion/account/items.ts';
import { pageRequest } from '#engine/environments/notion/publish/requests.ts';
import { diffSnapshots } from '#engine/environments/snapshot.ts';
import { finish } from '#shared/job.ts';
import { describeRecordChange } from '#shared/records.ts';
import { pinned } from '../release/shapes.ts';
import { cliFor } from '../support/cli.ts';
import { storedFiles } from '../support/folders.ts';
import { block, line, makeEverything, run, text, titled } from './pages.ts';
import { refuse, startWorkspace } from './workspace.ts';

const changes = (before, after) => (diffSnapshots(before, after).records ?? []).map(describeRecordChange);
const addPage = (client, page_id, title, children = []) =>
  client.pages.create({ parent: { page_id }, properties: { title: titled(title) }, children });
const idIn = (url) => url.match(/[0-9a-f]{32}$/)[0];

test('a state with everything is the same once captured, and again once published', async () => {
  const { api, client, home, sandbox, capture, stored } = await startWorkspace();
  const { oban } = await makeEverything(client, home);
  const made = await sandbox.snapshot();
  const { notes } = await capture('all', home);
  expect(changes(made, stored('all'))).toEqual([]);
  expect(notes).toEqual([expect.stringMatching(/^Formulas, whose values are kept as captured.*"Boats"/)]);

  const { url, creates, ...plan } = await finish(api.state.publish({ state: { name: 'all' }, to: oban.url }));
  expect(plan).toEqual({
    title: 'Home',
    into: 'Port 1',
    outline: [
      'Home',
      '  Guide',
      '    Long',
      '  Ports (a database of 101 rows)',
      '  Boats (a database of 2 rows)',
    ],
    omissions: [expect.stringMatching(/^ID properties/), expect.stringMatching(/^Status properties/)],
  });
  const added = diffSnapshots(made, await sandbox.snapshot()).records;
  expect(added.filter(({ type }) => type !== 'record-added')).toEqual([]);
  for (const { noun, amount } of creates)
    expect([noun, added.filter((change) => change.noun === noun).length]).toEqual([noun, amount]);
  await capture('published', url);
  expect(changes(made, stored('published'))).toEqual([]);

  // No diff shows what is computed, who is mentioned, or which comment answers which.
  const { results: blocks } = await client.blocks.children.list({ block_id: idIn(url) });
  const idOf = (title) => blocks.find((each) => each[each.type].title === title).id;
  const { results: ports } = await client.databases.query({
    database_id: idOf('Ports'),
    filter: { property: 'Name', title: { equals: 'Port 1' } },
  });
  expect(ports[0].properties.Worth.rollup.number).toBe(12.5);
  expect(blocks[1].paragraph.rich_text[1].mention.database.id).toBe(idOf('Boats'));
  const { results: comments } = await client.comments.list({ block_id: idOf('Guide') });
  expect(comments.map(({ discussion_id }) => discussion_id)).toEqual(
    Array(2).fill(comments[0].discussion_id),
  );
});

test('lists what the API cannot give, and what it cannot create', async () => {
  const { api, client, home, intercept, capture, stored } = await startWorkspace();
  const outside = await addPage(client, home, 'Outside');
  const team = await addPage(client, home, 'Team', [
    line('paragraph', [{ mention: { page: { id: outside.id } } }]),
    block('link_to_page', { type: 'page_id', page_id: outside.id }),
    block('image', { external: { url: 'https://example.com/a.png' } }),
    block('breadcrumb'),
  ]);
  const secret = await addPage(client, team.id, 'Secret');
  const addDatabase = (title, more) =>
    client.databases.create({
      parent: { page_id: team.id },
      ...titled(title),
      properties: { Name: { title: {} }, ...more },
    });
  const view = await addDatabase('View');
  const jobs = await addDatabase('Jobs', {
    Days: { formula: { expression: '7' } },
  });
  await client.pages.create({
    parent: { database_id: jobs.id },
    properties: { Name: titled('Paint') },
  });

  // What only Notion's own editor makes.
  const retype = (object, type, content) => {
    delete object[object.type];
    Object.assign(object, { type, [type]: content });
  };
  await intercept(async (asked, forward) => {
    if (asked === `GET /pages/${secret.id}`) return refuse(404, 'object_not_found');
    if (asked === `GET /databases/${view.id}`) return refuse(400, 'validation_error');
    if (asked.startsWith('GET /comments')) return refuse(403, 'restricted_resource');
    const reply = JSON.parse(JSON.stringify(await forward()));
    if (asked.endsWith('/query')) reply.body.request_status = { type: 'incomplete' };
    for (const object of objectsIn(reply.body)) {
      const { type, formula } = object;
      if (type === 'breadcrumb') retype(object, 'unsupported', {});
      if (type === 'external')
        retype(object, 'file', {
          url: 'https://example.com/signed',
          expiry_time: '2025-01-06T10:00:00.000Z',
        });
      if (type === 'formula' && !formula.expression) object.formula = { type: 'number', number: 7 };
    }
    return reply;
  });
  expect((await capture('team', team.url)).notes).toEqual(
    [
      /^Blocks that the API does not support.*: 1, in "Team"/,
      /^Databases with more rows than the API lists.*"Jobs"/,
      /^Formulas, whose values are kept as captured.*: 1, in "Jobs"/,
      /^Linked views/,
      /^Links and synced blocks that lead out/,
      /^Mentions of pages outside/,
      /^Pages and blocks that are not shared/,
      /^Uploaded files/,
      /^Comments are left out/,
    ].map((note) => expect.stringMatching(note)),
  );

  const other = await startWorkspace();
  await other.sandbox.load({ snapshot: stored('team'), transcript: other.sandbox.transcript });
  const { results } = await other.client.databases.query({ database_id: jobs.id });
  expect(results[0].properties.Days.formula).toEqual({ type: 'number', number: 7 });

  await other.sandbox.reset();
  const { url, omissions } = await finish(api.state.publish({ state: { name: 'team' }, to: other.home }));
  expect(omissions).toEqual(
    [/^Blocks of the type unsupported/, /^Links and synced/, /^Mentions/, /^Uploaded files/].map((note) =>
      expect.stringMatching(note),
    ),
  );
  await capture('published', url);
  expect(changes(stored('team'), stored('published'))).toEqual([
    'edited block Outside (mentions, formatting)',
    'removed block link_to_page',
    'removed block image',
    'removed block unsupported',
  ]);
});

test('what Notion holds but takes in no request is cut, and told', () => {
  const long = `https://example.com/${'a'.repeat(2000)}`;
  const title = [
    { type: 'text', plain_text: 'Here', href: long },
    { type: 'equation', plain_text: 'x'.repeat(1001), equation: { expression: 'x'.repeat(1001) } },
  ];
  const given = {
    Name: { type: 'title', title },
    Tags: { type: 'multi_select', multi_select: Array(101).fill({ name: 'a' }) },
    Site: { type: 'url', url: long },
  };
  const lost = [];
  const { properties } = pageRequest({ body: { properties: given } }, { lose: (cause) => lost.push(cause) });
  expect(properties.Name.title).toMatchObject(Array(2).fill({ type: 'text', text: { link: null } }));
  expect([properties.Tags.multi_select.length, properties.Site, lost.length]).toEqual([100, undefined, 4]);
});

test('a select is published with more options than a request takes', async () => {
  const { api, client, home, capture, stored } = await startWorkspace();
  const team = await addPage(client, home, 'Team');
  const options = Array.from({ length: 100 }, (_, at) => ({ name: `Tag ${at}` }));
  const { id: database_id } = await client.databases.create({
    parent: { page_id: team.id },
    ...titled('Jobs'),
    properties: { Name: { title: {} }, Tag: { select: { options } }, Stage: { status: { options } } },
  });
  const last = { name: 'Last', color: 'red' };
  await client.databases.update({ database_id, properties: { Stage: { status: { options: [last] } } } });
  await client.pages.create({
    parent: { database_id },
    properties: { Name: titled('Paint'), Tag: { select: last }, Stage: { status: last } },
  });
  await capture('team', team.id);
  const { url, omissions } = await finish(api.state.publish({ state: { name: 'team' }, to: home }));
  expect(omissions).toContainEqual(expect.stringMatching(/^Properties with more than 100 options/));
  await capture('published', url);
  expect(changes(stored('team'), stored('published'))).toEqual(
    Array(2).fill(expect.stringMatching(/^edited property .*\(options\)$/)),
  );
});

test('states that were built apart differ only in what they say', async () => {
  const [one, other] = [await startWorkspace(), await startWorkspace()];
  const lines = ['One', 'Two'].map((words) => line('paragraph', words));
  await other.client.comments.create({ parent: { page_id: other.home }, rich_text: text('Hello') });
  await addPage(other.client, other.home, 'First');
  for (const { client, home } of [one, other]) await addPage(client, home, 'Team', lines);
  expect(changes(await one.sandbox.snapshot(), await other.sandbox.snapshot())).toEqual([
    'added comment comments/Hello',
    'added page First',
  ]);
});

test('a capture that fails names the cause, and stores nothing', async () => {
  const { client, home, root, token, intercept, capture } = await startWorkspace();
  const page = await addPage(client, home, 'Team', [line('paragraph', 'One'), line('paragraph', 'Two')]);
  const before = storedFiles(root);
  const fails = (cause, from = home) => expect(capture('team', from)).rejects.toThrow(cause);

  await fails(/is not shared with the integration.*Connections/, 'a'.repeat(32));
  for (const [wrong, cause] of [
    ['ntn_wrong', /^(?!.*ntn_).*refused the Notion token/],
    ['ntn_two words', /^(?!.*ntn_).*has a space/],
    ['', /needs a token/],
  ]) {
    vi.stubEnv('NOTION_TOKEN', wrong);
    await fails(cause);
  }
  vi.stubEnv('NOTION_TOKEN', token);

  let trouble = () => undefined;
  await intercept((asked) => (asked.startsWith(`GET /blocks/${page.id}`) ? trouble() : undefined));
  for (const [reply, cause] of [
    [refuse(429, 'rate_limited', { 'retry-after': '0' }), /rate limit did not clear/],
    [refuse(429, 'rate_limited', { 'retry-after': '3600' }), /try again in 60 min/],
    [refuse(404, 'object_not_found'), /was deleted or unshared while it was being read/],
    [{ status: 200, body: '<html>Sign in</html>' }, /does not answer as Notion's API does/],
    ['drop', /connection to 127\.0\.0\.1:\d+ failed or was lost/],
  ]) {
    trouble = () => reply;
    await fails(cause);
  }
  expect(storedFiles(root)).toEqual(before);

  const passing = [refuse(429, 'rate_limited', { 'retry-after': '0' }), 'drop'];
  trouble = () => passing.shift();
  expect(await capture('team', home)).toMatchObject({ items: 3, notes: [] });
});

test('the command shows its plan and asks; publishing adds a copy each time, and says what a cut one left', async () => {
  const { api, client, home, root, sandbox, intercept, capture } = await startWorkspace();
  const team = await addPage(client, home, 'Team');
  await client.blocks.children.append({
    block_id: team.id,
    children: [line('paragraph', run('Top', {}, team.url))],
  });
  await client.comments.create({ parent: { page_id: team.id }, rich_text: text('Hello') });
  await capture('team', team.id);
  const before = await sandbox.snapshot();

  const publish = (...flags) => cliFor(root)('state', 'publish', 'team', '--to', home, ...flags);
  expect(pinned('state publish', await publish()).json).toMatchObject({
    published: false,
    title: 'Team',
    into: 'Home',
  });
  expect(changes(before, await sandbox.snapshot())).toEqual([]);
  const { url } = pinned('state publish --yes', await publish('--yes')).json;
  const { results } = await client.blocks.children.list({ block_id: idIn(url) });
  expect(results[0].paragraph.rich_text[0].href).toBe(url);

  const full = refuse(403, 'restricted_resource');
  full.body.additional_data = { block_limit: 'block_creation' };
  const refusals = [refuse(529, 'service_overload', { 'retry-after': '0' }), full];
  await intercept((asked) => (asked === 'POST /pages' ? refusals.shift() : undefined));
  await expect(finish(api.state.publish({ state: { name: 'team' }, to: home }))).rejects.toThrow(
    'all the blocks of its plan',
  );

  // The write is carried out, and its reply is lost.
  await intercept((asked, forward) => (asked.startsWith('PATCH') ? forward().then(() => 'drop') : undefined));
  await expect(finish(api.state.publish({ state: { name: 'team' }, to: home }))).rejects.toThrow(
    /was lost.*"Team" exists at https:.* is not whole.*Nothing else was changed/,
  );
  const added = diffSnapshots(before, await sandbox.snapshot()).records;
  expect(added.map(({ type, noun }) => `${type} ${noun}`)).toEqual(
    ['page', 'page', 'block', 'comment', 'block'].map((noun) => `record-added ${noun}`),
  );
});

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { isRunning } from '#engine/support/processes.ts';
import { finish } from '#shared/job.ts';
import { folderWith } from '../support/folders.ts';
import { lacks } from '../support/programs.ts';
import { startTwin } from '../support/twins.ts';

const text = (content) => [{ text: { content } }];
const paragraph = (content) => ({ type: 'paragraph', paragraph: { rich_text: text(content) } });
/** As the tool's own schema has it. */
const newPage = (title) => ({
  parent: { page_id: '{{root}}' },
  properties: { title: text(title), type: 'title' },
});

test("each of the real server's tools works on the twin, and is in the manual", async () => {
  const { sandbox, call } = await startTwin('notion');
  const use = async (tool, args) => {
    const result = await call(`API-${tool}`, args);
    expect(result, result.text).toMatchObject({ failed: false });
    return JSON.parse(result.text);
  };
  const me = await use('get-self');
  expect((await use('get-users', { page_size: 1 })).has_more).toBe(true);
  expect(await use('get-user', { user_id: me.id })).toEqual(me);

  const { id: page_id } = await use('post-page', newPage('Plans'));
  await use('patch-page', { page_id, icon: { emoji: '📌' } });
  expect((await use('retrieve-a-page', { page_id })).icon.emoji).toBe('📌');
  expect((await use('post-search', { query: 'plans' })).results).toMatchObject([{ id: page_id }]);
  await use('create-a-comment', { parent: { page_id }, rich_text: text('Why?') });
  expect((await use('retrieve-a-comment', { block_id: page_id })).results).toHaveLength(1);

  const {
    results: [kept, gone],
  } = await use('patch-block-children', { block_id: page_id, children: ['a', 'b'].map(paragraph) });
  await use('update-a-block', { block_id: kept.id, ...paragraph('c') });
  await use('delete-a-block', { block_id: gone.id });
  const edited = await use('retrieve-a-block', { block_id: kept.id });
  expect(edited).toMatchObject({ archived: false, ...paragraph('c') });
  expect((await use('get-block-children', { block_id: page_id })).results).toEqual([edited]);

  const { id: database_id } = await use('create-a-database', {
    parent: { type: 'page_id', page_id },
    properties: { Name: { title: {} } },
  });
  await use('update-a-database', { database_id, properties: { Cost: { number: {} } } });
  const cost = (await use('retrieve-a-database', { database_id })).properties.Cost.id;
  const row = await use('post-page', { parent: { database_id }, properties: { Cost: { number: 3 } } });
  const query = {
    database_id,
    filter_properties: [cost],
    filter: { property: 'Cost', number: { equals: 3 } },
  };
  expect((await use('post-database-query', query)).results.map((each) => each.properties)).toEqual([
    { Cost: row.properties.Cost },
  ]);
  expect((await use('retrieve-a-page-property', { page_id: row.id, property_id: cost })).number).toBe(3);

  const names = (items) => [...new Set(items)].sort();
  const offered = names((await sandbox.tools()).map(({ name }) => name));
  const { calls } = sandbox.transcript;
  expect(offered).toHaveLength(19);
  expect(names(calls.map(({ tool }) => tool))).toEqual(offered);
  expect(
    names(
      readFileSync(new URL('../../docs/environments/notion.md', import.meta.url), 'utf8').match(
        /API-[a-z-]+/g,
      ),
    ),
  ).toEqual(offered);
  expect(names(calls.filter(({ readOnly }) => !readOnly).map(({ tool }) => tool.slice(4))).join(' ')).toBe(
    'create-a-comment create-a-database delete-a-block patch-block-children patch-page post-page update-a-block update-a-database',
  );
  expect(sandbox.servers[0]).toEqual({ name: '@notionhq/notion-mcp-server', version: '1.9.1' });
});

test("sandboxes that share the server stay apart; Notion's error is a failed call, and a gap is not", async () => {
  const twins = [await startTwin('notion'), await startTwin('notion')];
  await Promise.all([0, 1, 0, 1, 1].map((at) => twins[at].call('API-post-page', newPage(`In ${at}`))));
  for (const [at, { call }] of twins.entries()) {
    const { results } = JSON.parse((await call('API-get-block-children', { block_id: '{{root}}' })).text);
    expect(results.map(({ child_page }) => child_page.title)).toEqual(Array(2 + at).fill(`In ${at}`));
  }

  const [{ call }] = twins;
  for (const args of [{}, { page_id: '' }, { page_id: 'https://example.com/Plans' }]) {
    const { failed, text } = await call('API-retrieve-a-page', args);
    expect([failed, JSON.parse(text)]).toMatchObject([true, { object: 'error', status: 400 }]);
  }
  await expect(call('API-patch-page', { page_id: '{{root}}', is_locked: true })).rejects.toThrow(
    'does not cover is_locked',
  );
  expect((await call('API-get-self')).failed).toBe(false);
});

test('one server is started on demand, again if it dies, and ends with a process that it did not keep alive', async () => {
  const source = (path) => JSON.stringify(new URL(`../../engine/${path}.ts`, import.meta.url).href);
  const script = `
    import { setTimeout } from 'node:timers/promises';
    import { notionServer } from ${source('environments/notion/server')};
    import { identify } from ${source('support/processes')};
    const started = [];
    let isGone = false;
    const scratch = { track: (pid) => (started.push([pid, identify(pid)]), () => (isGone = true)) };
    const spec = () => notionServer({ answer: async () => ({ body: {} }) }, { scratch });
    const call = async () => (await spec().connect()).call('API-get-self', {}, new AbortController().signal);
    const counts = [(spec(), started.length), (await call(), await call(), started.length)];
    process.kill(started[0][0]);
    while (!isGone) await setTimeout(5);
    console.log(JSON.stringify({ counts, result: await call(), last: started[1][1] }));`;
  const file = `${folderWith({ 'run.mjs': script })}/run.mjs`;
  const { counts, result, last } = JSON.parse(
    execFileSync(process.execPath, ['--import', 'tsx', file], { encoding: 'utf8', timeout: 50_000 }),
  );
  expect([counts, result.failed]).toEqual([[0, 1], false]);
  await expect.poll(() => isRunning(last), { timeout: 10_000 }).toBe(false);
});

describe.skipIf(lacks('python'))("Python's client", () => {
  test('writes, queries, pages and reads errors', async () => {
    const { api } = await startTwin('notion');
    const verifier = `import os, sys
from notion_client import APIErrorCode, APIResponseError, Client
from notion_client.helpers import collect_paginated_api, is_full_page

notion = Client(auth=os.environ["EVAL_NOTION_API_KEY"])
schema = {"Name": {"title": {}}, "Cost": {"number": {}}}
database = notion.databases.create(parent={"page_id": sys.argv[1]}, properties=schema)["id"]
for cost in (2, 5, 1, 4):
    notion.pages.create(parent={"database_id": database}, properties={"Cost": {"number": cost}})
rows = collect_paginated_api(
    notion.databases.query,
    database_id=database,
    page_size=2,
    filter={"property": "Cost", "number": {"greater_than": 1}},
    sorts=[{"property": "Cost", "direction": "descending"}],
)
assert [row["properties"]["Cost"]["number"] for row in rows if is_full_page(row)] == [5, 4, 2]
try:
    notion.pages.retrieve("9" * 32)
except APIResponseError as error:
    sys.exit(0 if error.code == APIErrorCode.ObjectNotFound else 1)
sys.exit(1)
`;
    const files = [
      { name: 'description.md', text: 'Do nothing.' },
      { name: 'verify.py', text: verifier },
    ];
    await api.task.create({ id: 'job', state: { name: 'start' }, files });
    const [result] = (await finish(api.verifier.run({ task: 'job', attempts: [[]] }))).results;
    expect(result.verdict, JSON.stringify(result)).toBe('pass');
  });
});

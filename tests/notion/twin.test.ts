import { readFileSync } from 'node:fs';
import { collectPaginatedAPI } from '@notionhq/client';
import { expect, test } from 'vitest';
import { ROUTES } from '#engine/environments/notion/twin/routes/routes.ts';
import { RecordTree } from '#engine/environments/shapes/records/record-tree.ts';
import { misfits, recordingClient } from '../support/notion-shapes.ts';
import { startTwin } from '../support/twins.ts';
import { block, LINK, many, NOBODY, plain, said, startNotion, text, titleOf } from './client.ts';

/** What every test has been answered, for the last to check. */
const replies = [];
const start = () => startNotion(replies);

test('an option keeps its colour when the name of another begins with its own', async () => {
  const { notion, root } = await start();
  const options = [
    { name: 'Bug', color: 'blue' },
    { name: 'Bug: UI', color: 'red' },
  ];
  const { properties } = await notion.databases.create({
    parent: { page_id: root },
    properties: { Name: { title: {} }, Kind: { select: { options } } },
  });
  expect(properties.Kind.select.options).toMatchObject(options);
});

test('every type of block that the API can make is made, read, changed and placed', async () => {
  const { notion, root, page, append, children } = await start();
  const me = await notion.users.me({});
  expect((await notion.users.list({})).results).toContainEqual(
    await notion.users.retrieve({ user_id: me.id }),
  );
  const plans = await page('Plans', { icon: { emoji: '📌' }, cover: { external: { url: LINK } } });
  const runs = [
    { text: { content: 'See ', link: { url: LINK } }, annotations: { bold: true, color: 'red' } },
    { mention: { page: { id: plans.id } } },
    { mention: { user: { id: me.id } } },
    { mention: { date: { start: '2026-01-05' } } },
    { equation: { expression: 'x^2' } },
  ];
  const column = block('column', { children: [said('toggle', 'More', { children: many(1) })] });
  const sent = [
    block('paragraph', { rich_text: runs }),
    said('to_do', 'Pack', { children: [said('quote', 'Light', { children: many(1) })] }),
    said('heading_1', 'Top', { is_toggleable: true, children: many(1) }),
    block('table', { table_width: 2, children: [block('table_row', { cells: [text('a'), []] })] }),
    block('column_list', { children: [column, column] }),
    block('synced_block', { synced_from: null, children: [said('paragraph', 'Shared')] }),
    said('code', 'ls', { language: 'bash' }),
    said('callout', 'Mind', { icon: { emoji: '💡' }, color: 'gray_background' }),
    block('equation', { expression: 'e=mc^2' }),
    block('link_to_page', { page_id: root }),
    ...['heading_2', 'heading_3', 'bulleted_list_item', 'numbered_list_item', 'toggle'].map((type) =>
      said(type, type),
    ),
    ...['divider', 'breadcrumb', 'table_of_contents'].map((type) => block(type, {})),
    ...['bookmark', 'embed'].map((type) => block(type, { url: LINK })),
    ...Object.entries({ image: 'png', video: 'mp4', pdf: 'pdf', file: 'txt', audio: 'mp3' }).map(
      ([type, ending]) => block(type, { external: { url: `https://example.com/a.${ending}` } }),
    ),
  ];
  const made = await append(plans.id, sent);
  expect(made.map(({ type }) => type)).toEqual(sent.flatMap(Object.keys));
  expect(await children(plans.id)).toEqual(made);
  const [paragraph, todo, , table, columns, synced] = made;
  expect(paragraph.paragraph.rich_text).toMatchObject([
    { plain_text: 'See ', href: LINK, annotations: { bold: true, italic: false, color: 'red' } },
    { plain_text: 'Plans', type: 'mention' },
    { plain_text: `@${me.name}` },
    { mention: { date: { start: '2026-01-05', end: null } } },
    { plain_text: 'x^2' },
  ]);
  expect(await children(todo.id)).toMatchObject([{ has_children: true, parent: { block_id: todo.id } }]);
  expect((await children(table.id))[0].table_row.cells.map(plain)).toEqual(['a', '']);
  expect(await children(columns.id)).toHaveLength(2);

  await notion.blocks.update({ block_id: todo.id, to_do: { checked: true } });
  const ticked = await notion.blocks.retrieve({ block_id: todo.id.replaceAll('-', '') });
  expect(ticked).toMatchObject({
    has_children: true,
    to_do: { checked: true, rich_text: [{ plain_text: 'Pack' }] },
  });
  const [copy] = await append(plans.id, [block('synced_block', { synced_from: { block_id: synced.id } })], {
    after: paragraph.id,
  });
  expect((await children(plans.id)).slice(0, 3).map(({ id }) => id)).toEqual([
    paragraph.id,
    copy.id,
    todo.id,
  ]);
  expect(plain((await children(copy.id))[0].paragraph.rich_text)).toBe('Shared');
  expect(await children(root)).toMatchObject([{ id: plans.id, child_page: { title: 'Plans' } }]);

  const first = await notion.comments.create({ parent: { page_id: plans.id }, rich_text: text('Why?') });
  const second = await notion.comments.create({ discussion_id: first.discussion_id, rich_text: text('So.') });
  const aside = await notion.comments.create({ parent: { block_id: todo.id }, rich_text: text('Done?') });
  expect((await notion.comments.list({ block_id: todo.id })).results).toEqual([aside]);
  expect(second.discussion_id).toBe(first.discussion_id);
  expect(await collectPaginatedAPI(notion.comments.list, { block_id: plans.id, page_size: 1 })).toEqual([
    first,
    second,
  ]);
});

test('a row holds every type of value, and follows its schema as that changes', async () => {
  const { notion, database, row, values, titles } = await start();
  const given = {
    rich_text: text('Note'),
    number: 0,
    select: { name: 'New' },
    multi_select: [{ name: 'z' }, { name: 'a' }],
    date: { start: '2026-01-05', end: '2026-01-09' },
    people: [{ id: (await notion.users.me({})).id }],
    files: [{ name: 'a.png', external: { url: LINK } }],
    checkbox: true,
    url: LINK,
    email: 'a@example.com',
    phone_number: '555-0100',
  };
  const computed = ['created_time', 'created_by', 'last_edited_time', 'last_edited_by', 'unique_id'];
  const each = (types, content) => Object.fromEntries(types.map((type) => [type, { [type]: content(type) }]));
  const things = await database(
    'Things',
    each([...Object.keys(given), ...computed], () => ({})),
  );
  const full = await row(
    things,
    'Full',
    each(Object.keys(given), (type) => given[type]),
  );
  const bare = await row(things, 'Bare');
  expect(await values(full)).toMatchObject(each(Object.keys(given), (type) => given[type]));
  expect(bare.properties).toMatchObject({
    number: { number: null },
    checkbox: { checkbox: false },
    multi_select: { multi_select: [] },
    unique_id: { unique_id: { number: 2 } },
    created_time: { created_time: bare.created_time },
  });
  for (const { id, type } of Object.values(things.properties)) {
    const item = await notion.pages.properties.retrieve({ page_id: full.id, property_id: id });
    expect(item.object, type).toBe(
      ['title', 'rich_text', 'people'].includes(type) ? 'list' : 'property_item',
    );
  }
  expect(await titles(things, { filter: { property: 'select', select: { equals: 'New' } } })).toEqual([
    'Full',
  ]);
  expect(await titles(things, { sorts: [{ property: 'title', direction: 'ascending' }] })).toEqual([
    'Bare',
    'Full',
  ]);
  expect(
    await titles(things, { filter: { timestamp: 'created_time', created_time: { past_week: {} } } }),
  ).toHaveLength(2);
  const zoned = { start: '2026-03-07 12:00', end: '2026-03-08T03:30:00', time_zone: 'America/New_York' };
  const dated = await notion.pages.update({ page_id: bare.id, properties: { date: { date: zoned } } });
  expect(dated.properties.date.date).toEqual({
    start: '2026-03-07T12:00:00.000-05:00',
    end: '2026-03-08T03:30:00.000-04:00',
    time_zone: null,
  });
  const narrow = await notion.pages.retrieve({
    page_id: full.id,
    filter_properties: ['title', things.properties.url.id],
  });
  expect(Object.keys(narrow.properties).sort()).toEqual(['Name', 'url']);

  await notion.databases.update({
    database_id: things.id,
    title: text('Stock'),
    properties: {
      number: { name: 'Count' },
      email: null,
      multi_select: { multi_select: { options: [{ name: 'a' }] } },
    },
  });
  await notion.pages.update({
    page_id: full.id,
    properties: { select: { select: null }, [things.properties.url.id]: { url: null } },
  });
  const after = await values(full);
  expect(after).toMatchObject({
    Count: { id: things.properties.number.id, number: 0 },
    multi_select: { multi_select: [{ name: 'a' }] },
    select: { select: null },
    url: { url: null },
    checkbox: { checkbox: true },
  });
  expect([after.email, after.number]).toEqual([undefined, undefined]);
  const stock = await notion.databases.retrieve({ database_id: things.id });
  expect([titleOf(stock), stock.properties.select.select.options]).toMatchObject([
    'Stock',
    [{ name: 'New' }],
  ]);
});

test('both sides of a relation, and its rollups, follow edits and archiving', async () => {
  const { notion, database, row, values, titles } = await start();
  const tasks = await database('Tasks', { Hours: { number: {} } });
  const rollup = (fn) => ({
    rollup: { relation_property_name: 'Tasks', rollup_property_name: 'Hours', function: fn },
  });
  const projects = await database('Projects', {
    Tasks: { relation: { database_id: tasks.id, dual_property: {} } },
  });
  await notion.databases.update({
    database_id: projects.id,
    properties: { Total: rollup('sum'), All: rollup('show_original') },
  });
  const back = projects.properties.Tasks.relation.dual_property.synced_property_name;
  const rows = [];
  for (let at = 1; at <= 27; at++) rows.push(await row(tasks, `T${at}`, { Hours: { number: at } }));
  const launch = await row(projects, 'Launch', { Tasks: { relation: rows.map(({ id }) => ({ id })) } });
  const total = async () => (await values(launch)).Total.rollup.number;

  expect(launch.properties.Tasks.has_more).toBe(true);
  expect(launch.properties.Tasks.relation).toHaveLength(25);
  const item = (name) => ({ page_id: launch.id, property_id: launch.properties[name].id });
  const related = await collectPaginatedAPI(notion.pages.properties.retrieve, {
    ...item('Tasks'),
    page_size: 20,
  });
  expect(related.map(({ relation }) => relation.id)).toEqual(rows.map(({ id }) => id));
  expect((await notion.pages.properties.retrieve(item('Total'))).property_item.rollup).toMatchObject({
    number: 378,
  });
  expect((await notion.pages.properties.retrieve(item('All'))).results[0]).toMatchObject({ number: 1 });
  expect((await values(rows[0]))[back].relation).toEqual([{ id: launch.id }]);

  await notion.pages.update({ page_id: rows[0].id, properties: { [back]: { relation: [] } } });
  await notion.pages.update({ page_id: rows[1].id, properties: { Hours: { number: 102 } } });
  expect(await total()).toBe(477);
  expect(
    await titles(projects, { filter: { property: 'Total', rollup: { number: { equals: 477 } } } }),
  ).toEqual(['Launch']);
  await notion.pages.update({ page_id: rows[1].id, archived: true });
  expect([await total(), (await titles(tasks)).includes('T2')]).toEqual([375, false]);
  await notion.pages.update({ page_id: rows[1].id, archived: false });
  expect(await total()).toBe(477);
});

test('what the twin cannot compute stays as captured, and is never guessed at in a query', async () => {
  const { notion, sandbox, database, row, values, titles } = await start();
  const tasks = await database('Tasks', {
    Hours: { number: {} },
    Double: { formula: { expression: 'prop("Hours") * 2' } },
  });
  const { properties } = await notion.databases.update({
    database_id: tasks.id,
    properties: {
      Parts: { relation: { database_id: tasks.id, single_property: {} } },
      Done: {
        rollup: {
          relation_property_name: 'Parts',
          rollup_property_name: 'Hours',
          function: 'percent_per_group',
        },
      },
    },
  });
  const old = await row(tasks, 'Old', { Hours: { number: 2 } });
  const [formula, rollup] = [
    { type: 'number', number: 4 },
    { type: 'number', number: 0.5, function: 'percent_per_group' },
  ];
  const tree = RecordTree.of(await sandbox.snapshot());
  const captured = tree.edit();
  captured.update(
    old.id,
    {},
    { computed: { [properties.Double.id]: formula, [properties.Done.id]: rollup } },
  );
  await sandbox.instance.load(tree.with(captured).snapshot);

  await notion.pages.update({ page_id: old.id, properties: { Hours: { number: 9 } } });
  expect(await values(old)).toMatchObject({ Double: { formula }, Done: { rollup } });
  const filter = { property: 'Double', formula: { number: { equals: 4 } } };
  expect(await titles(tasks, { filter })).toEqual(['Old']);
  expect((await row(tasks, 'New')).properties.Done.rollup.number).toBeNull();
  await expect(titles(tasks, { filter })).rejects.toMatchObject({ status: 501 });
  expect(sandbox.api.takeGaps()).toEqual([expect.stringMatching(/formula "Double".*"New"/)]);
});

test('lists are paged, and what is archived leaves them until it is restored', async () => {
  const { notion, root, page, database, append, children } = await start();
  const long = await page('Long read', { children: many(100) });
  await append(long.id, many(1));
  const first = await notion.blocks.children.list({ block_id: long.id });
  expect([first.results.length, first.has_more]).toEqual([100, true]);
  const last = await notion.blocks.children.list({ block_id: long.id, start_cursor: first.next_cursor });
  expect(last).toMatchObject({ results: [{ type: 'paragraph' }], has_more: false, next_cursor: null });

  await page('Short read', {}, long.id);
  await database('Reading');
  const search = async (more) =>
    (await collectPaginatedAPI(notion.search, { query: 'READ', page_size: 2, ...more })).map(titleOf).sort();
  expect(await search()).toEqual(['Long read', 'Reading', 'Short read']);
  expect(await search({ filter: { property: 'object', value: 'database' } })).toEqual(['Reading']);

  const before = await children(long.id);
  expect(await notion.blocks.delete({ block_id: long.id })).toMatchObject({ archived: true, in_trash: true });
  expect(await notion.pages.retrieve({ page_id: long.id })).toMatchObject({ archived: true });
  expect([await search(), (await children(root)).length]).toEqual([['Reading'], 1]);
  await expect(append(long.id, many(1))).rejects.toThrow(/archived/);
  await notion.pages.update({ page_id: long.id, in_trash: false });
  expect([await children(long.id), (await children(root))[0].id]).toEqual([before, long.id]);
});

test("what is newer than the client's types is kept: a column's width, a status, and an upload linked again", async () => {
  const twin = await startTwin('notion');
  const { blocks, databases, pages } = recordingClient(twin);
  const { root } = twin.sandbox.instance.variables;
  const url = 'https://prod-files-secure.s3.us-west-2.amazonaws.com/space/file/logo.png';
  const children = [0.25, 0.75, undefined].map((width_ratio) =>
    block('column', { width_ratio, children: [block('image', { external: { url } })] }),
  );
  const inside = async ([{ id }]) => (await blocks.children.list({ block_id: id })).results;
  const made = await blocks.children.append({
    block_id: root,
    children: [block('column_list', { children })],
  });
  const columns = await inside(made.results);
  expect(columns.map(({ column }) => column)).toEqual([{ width_ratio: 0.25 }, { width_ratio: 0.75 }, {}]);
  expect(await inside(columns)).toMatchObject([{ image: { type: 'file', file: { url } } }]);

  const status = (...names) => ({ status: { options: names.map((name) => ({ name })) } });
  const { id: database_id } = await databases.create({
    parent: { page_id: root },
    properties: { Name: { title: {} }, Usual: { status: {} }, Own: status('Idea') },
  });
  const { properties } = await databases.update({
    database_id,
    properties: { Usual: status('Done', 'Later') },
  });
  expect(properties.Own.status.options).toMatchObject([{ name: 'Idea' }]);
  const found = async (equals) =>
    (await databases.query({ database_id, filter: { property: 'Usual', status: { equals } } })).results;
  for (const [name, group] of [
    ['Later', 'To-do'],
    ['Done', 'Complete'],
  ]) {
    const row = await pages.create({ parent: { database_id }, properties: { Usual: { status: { name } } } });
    expect(await found(group)).toEqual([row]);
  }
});

test("each route has answered above, in the shape of the official client's types, and is in the manual", () => {
  const routes = ROUTES.names.sort();
  expect([...new Set(replies.map(([route]) => route))].sort()).toEqual(routes);
  expect(misfits(replies)).toBe('');
  expect(misfits([['POST /v1/pages', { object: 'page', id: NOBODY }]])).toContain('missing');
  const manual = readFileSync(new URL('../../docs/environments/notion.md', import.meta.url), 'utf8');
  expect([...manual.matchAll(/^\| `([A-Z]+ \S+)`/gm)].map(([, route]) => route).sort()).toEqual(routes);
});

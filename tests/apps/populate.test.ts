import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { appOf } from '#engine/environments/mcp/app.ts';
import { entitiesOf } from '#engine/environments/mcp/context-tree.ts';
import { finish } from '#shared/job.ts';
import { notesApp } from '../support/apps.ts';
import { startEngine } from '../support/engine.ts';
import { folderWith } from '../support/folders.ts';
import { startScriptedModel } from '../support/scripted-model.ts';

const state = { name: 'app' };
const USERS = [
  { id: 'U01', name: 'Ada Quillfeather', email: 'ada@initech.com' },
  { id: 'U02', name: 'Bo Zubiri', email: 'bo@initech.com' },
];
const card = (id, title, owner, state, day) => ({
  id,
  title,
  state,
  owner: USERS[owner],
  watcher_ids: ['U01', 'U02'].slice(owner),
  when: { start: `2025-03-0${day}T1${day}:00:00+01:00`, end: `2025-03-0${day}T1${day}:30:00+01:00` },
  created_at: `2025-02-01T08:12:4${day}Z`,
  latitude: Number(`52.52${day}`),
});
const recorded = (tool, args, result, more = {}) => ({
  server: 'boards',
  tool,
  arguments: args,
  result: { failed: false, text: JSON.stringify(result) },
  session: 'one',
  ...more,
});
const RECORDINGS = [
  recorded('list_users', {}, { ok: true, users: USERS }),
  recorded('listBoards', {}, [
    { id: 1, name: 'Launch' },
    { id: 2, name: 'Hiring' },
  ]),
  recorded(
    'list_cards',
    { boardId: 1 },
    {
      items: [
        card('c-11', 'Ring Ada on +44 20 7946 0958', 0, 'open', 3),
        card('c-12', 'Mail bo@initech.com', 1, 'done', 4),
      ],
    },
  ),
  recorded('list_cards', { boardId: 2 }, { items: [card('c-13', 'Meet Bo Zubiri', 0, 'open', 5)] }),
  recorded('add_board', { name: 'xxxxxx' }, 'Done.', { corruption: 'boundary-value' }),
  recorded('listBoards', {}, [{ id: 3, name: 'xxxxxx' }]),
  recorded('add_labels', {}, [{ label: 'red', added: true }]),
  recorded('get_card', { id: 'c-14' }, card('c-14', 'Kept from view', 0, 'open', 6), { heldOut: true }),
];

async function start(from) {
  const { api, engine } = await startEngine();
  await finish(api.state.capture({ ...state, env: 'mcp', from }));
  const populate = (blueprint, more = {}) =>
    finish(
      api.persona.populate({
        state,
        blueprint: blueprint && { name: 'plan.yaml', text: JSON.stringify(blueprint) },
        ...more,
      }),
    );
  return { api, populate, latest: () => appOf(engine.workspace.states.snapshot(state)) };
}

describe('populating', () => {
  test('infers a tree from recordings alone, with references that resolve and no real data', async () => {
    const { api, populate, latest } = await start(
      folderWith({
        'servers.json': JSON.stringify([{ name: 'boards', version: '1', simulated: true, tools: [] }]),
        'recordings.json': JSON.stringify(RECORDINGS),
      }),
    );
    const { text } = await finish(api.persona.blueprint({ state }));
    expect(parse(text).types).toMatchObject([
      { name: 'member', parent: 'user', title: 'name', key: 'id' },
      { name: 'board', parent: 'user', title: 'name' },
      {
        name: 'card',
        parent: 'board',
        title: 'title',
        references: { owner: 'member', watcher_ids: 'member' },
        volatile: ['created_at'],
        fields: {
          state: { by: 'enumeration' },
          title: { by: 'real' },
          'when.end': { by: 'after', minutes: [30] },
        },
      },
    ]);

    const from = { state: { ...state, version: 1 }, dropRecordings: true };
    const first = await populate(undefined, from);
    const { user, setup } = latest();
    expect(JSON.stringify([user, setup])).not.toMatch(
      /Ada|Quillfeather|Zubiri|initech|7946|c-11|Kept from|xxxxxx/,
    );
    const cards = entitiesOf(user, setup.types).filter(({ type }) => type.name === 'card');
    expect(cards.length).toBeGreaterThan(3);
    for (const { fields, parent } of cards) {
      expect(Object.keys(user.members)).toEqual(
        expect.arrayContaining([fields.owner, ...fields.watcher_ids]),
      );
      expect(Date.parse(fields.when.end) - Date.parse(fields.when.start)).toBe(1_800_000);
      expect(fields.title).toMatch(/^(Ring|Mail|Meet) /);
      expect(parent.fields.id).toBeTypeOf('number');
    }
    expect((await populate(undefined, { ...from, seed: 2 })).digest).not.toBe(first.digest);
    expect((await populate(undefined, from)).digest).toBe(first.digest);
  });

  test('asks a model once, and a corrected field changes no other', async () => {
    const model = await startScriptedModel(['Sorry.', 'Here: ["Sow beans", "Oil the gate"]']);
    const { api, populate, latest } = await start(notesApp());
    const blueprint = {
      types: [
        {
          name: 'person',
          collection: 'people',
          title: 'name',
          count: 3,
          fields: { name: { by: 'template', text: '{{person.firstName}}' } },
        },
        {
          name: 'note',
          collection: 'notes',
          title: 'text',
          references: { author: 'person' },
          count: 2,
          fields: { text: { by: 'model', prompt: 'A chore.' }, author: { by: 'reference' } },
          given: [{ text: 'Signed, {{this.author.name}}', author: 'person-2' }],
        },
      ],
    };
    await expect(populate(blueprint)).rejects.toMatchObject({ code: 'missing' });
    await api.settings.save(model.settings);
    await expect(populate(blueprint)).rejects.toThrow(/list of 2 values for note.text.*Sorry/);
    await populate(blueprint);
    const { people, notes } = latest().user;
    expect(Object.values(notes).map(({ text }) => text)).toEqual([
      `Signed, ${people['person-2'].name}`,
      'Sow beans',
      'Oil the gate',
    ]);
    expect(JSON.stringify(model.requests[1].messages)).toContain(people[notes['note-2'].author].name);
    expect((await populate()).unchanged).toBe(true);

    const corrected = parse(latest().setup.blueprint);
    corrected.types[0].fields = { age: { by: 'number', within: [20, 60] }, ...corrected.types[0].fields };
    await populate(corrected);
    expect(latest().user).toMatchObject({ people, notes });
    expect(model.requests).toHaveLength(2);
  });

  test('names what is wrong with a blueprint or a folder, and stores nothing', async () => {
    const { api, populate } = await start(notesApp());
    const type = (name, more = {}) => ({ name, collection: `${name}s`, title: 'name', count: 2, ...more });
    const filled = (name) => [type('a', { fields: { name } })];
    for (const [types, cause] of [
      [[type('a', { parent: 'b' })], /plan.yaml: "a" has the parent "b", which is none of user, a/],
      [[type('a', { parent: 'b' }), type('b', { parent: 'a' })], /own ancestor \(a in b in a\)/],
      [[type('user'), type('a'), type('a')], /"user" is a name that.*"a" is given twice/],
      [[type('a', { references: { to: 'b' } })], /refers by "to" to "b"/],
      [[type('a', { parnet: 'b' })], /parnet/],
      [[type('a', { references: { to: 'a' }, given: [{ to: 'Nobody' }] })], /a.to is "Nobody", and no a has/],
      [[type('a', { key: 'id', fields: { id: { by: 'enumeration', values: [1] } } })], /an id of its own/],
      [filled({ by: 'template', text: '{{this.name}}' }), /a.name is made from itself/],
      [filled({ by: 'template', text: '{{person.shoeSize}}' }), /a.name: .*person.shoeSize/],
      [filled({ by: 'time', within: ['2025-03-08', '2025-03-09'], workingHours: [9, 17] }), /no such time/],
      [filled({ by: 'real' }), /no recording shows a.name/],
    ])
      await expect(populate({ types })).rejects.toMatchObject({
        code: 'bad-input',
        message: expect.stringMatching(cause),
      });

    for (const [file, before, after, cause] of [
      ['types.json', '"parent"', '"parnet"', /types.json.*parnet/],
      ['types.json', '"parent":"book"', '"parent":"note"', /types.json: "note" is its own ancestor/],
      ['user.json', '"id":"n2"', '"id":"n9"', /under "n2" has the id "n9"/],
      ['servers.json', '"notes"', '"memos"', /handlers.notes.*\(memos\)/],
    ]) {
      const from = notesApp();
      writeFileSync(join(from, file), readFileSync(join(from, file), 'utf8').replace(before, after));
      await expect(finish(api.state.capture({ ...state, env: 'mcp', from }))).rejects.toThrow(cause);
    }
    expect((await api.state.show(state)).version).toBe(1);
  });
});

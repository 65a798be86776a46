import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Sandbox } from '#engine/sandboxes/sandbox.ts';
import { quietJob } from '#engine/support/job.ts';
import { faultsOf, startDrafting, troubles } from '../records/drafted.ts';
import { notesApp } from '../support/apps.ts';
import { EXPERT } from '../support/engine.ts';
import { lacks } from '../support/programs.ts';

const add = (book, text) => ({ tool: 'add_note', arguments: { book, text } });
const remove = (id) => ({ tool: 'delete_note', arguments: { id } });

describe.skipIf(lacks('python'))('a simulated app', () => {
  test('is an ordinary state of records: a draft on it passes every gate', async () => {
    const { drafted } = await startDrafting('mcp', undefined, notesApp());
    const task = await drafted(
      'job',
      'It has come, so delete the note "Order paper". Create the note "Paper has come" in the book Work, which closes the order for paper.',
      [remove('n2'), add('work', 'Paper has come')],
    );
    expect(task.source).toMatch(/def check_removed.*\n.*\[R1\]/);
    expect(task.source).toMatch(/def check_added.*\n.*\[R2\]/);
    expect(faultsOf(await task.validate())).toEqual([]);
    const [otherOrder, wrongBook] = await task.run(
      [
        { ...add('home', 'Oops'), name: 'slip' },
        add('work', 'Paper has come'),
        remove('{{slip.id}}'),
        remove('n2'),
      ],
      [remove('n2'), add('home', 'Paper has come')],
    );
    expect(troubles(otherOrder)).toEqual([]);
    expect(wrongBook.verdict).toBe('fail');
  });

  test('may have numbers for titles', async () => {
    const source = notesApp({
      add_note: `def handle(user, arguments):
    number = int(arguments["text"])
    user["orders"][str(number)] = {"id": number, "after": 7}
`,
      delete_note: 'def handle(user, arguments):\n    user["orders"][arguments["id"]]["void"] = True\n',
    });
    const edit = (name, change) =>
      writeFileSync(
        join(source, name),
        JSON.stringify(change(JSON.parse(readFileSync(join(source, name), 'utf8')))),
      );
    const order = {
      name: 'order',
      collection: 'orders',
      title: 'id',
      key: 'id',
      references: { after: 'order' },
    };
    edit('types.json', (types) => [...types, order]);
    edit('user.json', (user) => ({ ...user, orders: { 0: { id: 0 }, 7: { id: 7 } } }));
    const { drafted } = await startDrafting('mcp', undefined, source);
    const solution = [add('work', '42'), remove('0')];
    const { run } = await drafted('job', 'Add order 42, and void order 0.', solution);
    const [right, ...wrong] = await run(
      solution,
      [add('work', '43'), remove('0')],
      [add('work', '42'), remove('7')],
    );
    expect(troubles(right)).toEqual([]);
    expect(wrong.map(({ verdict }) => verdict)).toEqual(['fail', 'fail']);
  });

  test('keeps nothing of a call that fails, and blames a crash on the handler', async () => {
    const spoil = 'def handle(user, arguments):\n    print("noise")\n    user["books"].clear()\n';
    const source = notesApp({
      delete_note: `${spoil}    raise ToolError("Refused.")\n`,
      list_notes: `${spoil}    return user["absent"]\n`,
    });
    const { engine } = await startDrafting('mcp', undefined, source);
    const initial = engine.workspace.states.snapshot({ name: 'start' });
    await using sandbox = await Sandbox.start(initial, engine.workspace, quietJob());
    const call = async (step) => (await sandbox.call(step, EXPERT, quietJob().signal)).result;

    expect(await call(remove('n1'))).toMatchObject({ failed: true, text: 'Refused.' });
    expect(await call(add(7, 'Text'))).toMatchObject({
      failed: true,
      text: expect.stringMatching(/book: .*string/),
    });
    await expect(call({ tool: 'list_notes', arguments: {} })).rejects.toMatchObject({
      code: 'broken',
      message: expect.stringMatching(/notes\/list_notes\.py", line 4.*KeyError: 'absent'/s),
    });
    expect(await sandbox.diff()).toEqual({});

    const first = await call(add('work', 'Text'));
    await sandbox.reset();
    expect(await call(add('work', 'Text'))).toEqual(first);
  });
});

import { describe, expect, test } from 'vitest';
import { finish } from '#shared/job.ts';
import { mkdir, move, write } from '../support/engine.ts';
import { planted, readGates, SHOP } from './wording.ts';

const SUM = 'Write the sum of the orders to `total.txt`.';
const TOTAL = write('total.txt', '1219.75\n');

const script = (body) => `"""Looks for 'Grand sum:' in summary.md."""
import os, re, sys
from pathlib import Path

ROOT = Path(os.environ["FILESYSTEM_TEST_DIR"])
IGNORED = [".DS_Store", "scratch.tmp"]
failed = False

def check(name, ok):
    global failed
    failed = failed or not ok
    print(("PASS " if ok else "FAIL ") + name)

def read(name):
    return (ROOT / name).read_text(encoding="utf-8") if (ROOT / name).exists() else ""

${body}
sys.exit(1 if failed else 0)
`;
const lineOf = (source, text) => source.split('\n').findIndex((line) => line.includes(text)) + 1;

describe('outcomes and checks', () => {
  test.each([
    'Also list the customers in `customers.txt`.',
    'Delete the logs.',
    'Move `team.md` to `inbox`.',
    'Create a folder `backup`.',
    'Then tell me who spent the most.',
  ])('an outcome with no check: %s', async (more) => {
    const { found, faults } = await planted(SHOP, `${SUM} ${more}`, [TOTAL]);
    expect(found).toEqual(['outcome-unchecked R2']);
    expect(faults[0]).toMatchObject({ kind: 'warning', evidence: [`R2: ${more}`] });
  });

  test('a drafted check with no requirement', async () => {
    const { faults } = await planted(SHOP, SUM, [TOTAL, move('team.md', 'inbox/team.md')]);
    expect(faults).toMatchObject([{ cause: 'check-unasked', place: expect.stringContaining('moved') }]);
  });

  test("checks of the expert's own are matched by their literals, or by a citation", async () => {
    const source = script(`total = read("total.txt")
check("figure", "1219.75" in total)
check("orders intact", "Cy Dunn" in read("orders.csv"))
check("logs archived", (ROOT / "old").is_dir())
# [R2]
check("second", (ROOT / "inbox/x").is_dir())`);
    const solution = [TOTAL, mkdir('old'), mkdir('inbox/x')];
    const { faults, api, engine } = await planted(SHOP, `${SUM} Prepare for old age.`, solution, source);
    expect(faults).toEqual([]);
    await api.requirement.link({ task: 'job', id: 'R2', check: 'logs archived', linked: false });
    expect((await readGates(engine, 'job')).faults).toMatchObject([
      { cause: 'check-unasked', place: 'logs archived', line: lineOf(source, 'logs archived') },
    ]);
  });

  test('marking an outcome as guidance ends its warning, and a waiver lasts until it is reworded', async () => {
    const { api, engine } = await planted(SHOP, `${SUM} Delete the logs.`, [TOTAL]);
    const status = async () =>
      (await finish(api.validation.run({ tasks: ['job'] }))).tasks[0].gates.at(-2).status;
    expect(await status()).toBe('warn');
    const fault = { gate: 'requirements-covered', cause: 'outcome-unchecked', place: 'R2' };
    await api.waiver.add({ task: 'job', fault, reason: 'No tool deletes.' });
    expect(await status()).toBe('pass');
    await api.task.update({
      id: 'job',
      files: [{ name: 'description.md', text: `${SUM} Delete the old logs.` }],
    });
    expect(await status()).toBe('warn');
    await api.requirement.setKind({ task: 'job', id: 'R2', kind: 'guidance' });
    expect((await readGates(engine, 'job')).faults).toEqual([]);
  });
});

describe('what cannot be learnt', () => {
  test.each([
    [
      'Write `Total amount: <sum>` to `out.txt`.',
      'out.txt',
      'Total sum: 1219.75\n',
      'Total sum',
      'Total amount',
    ],
    ['Write the sum as `Total: <n>` to `out.txt`.', 'out.txt', 'Sum: 1219.75\n', 'Sum', 'Total'],
    ['Write `Grand total: <sum>` to `out.txt`.', 'out.txt', 'Total: 1219.75\n', 'Total', 'Grand total'],
    [
      'Write `out.csv` with the header `customer,total spent`.',
      'out.csv',
      'customer,spent_eur\nAnn Lee,1124.50\n',
      'spent_eur',
      'total spent',
    ],
    ['Save the order count in `out.json`.', 'out.json', '{"numOrders": 4}\n', 'numOrders', 'the order'],
  ])('a label worded differently: %s', async (instruction, path, text, label, nearest) => {
    const { found, faults } = await planted(SHOP, instruction, [write(path, text)]);
    expect(found).toEqual([`label-unlearnable ${label}`]);
    expect(faults[0].evidence[1]).toContain(`"${nearest}"`);
  });

  test.each([
    ['Write the total of the orders to a file.', 'total.txt'],
    ['Write the sum of the orders to `order-total.txt`.', 'order_total.txt'],
  ])('a file name that is never given: %s', async (instruction, name) => {
    const { found } = await planted(SHOP, instruction, [write(name, '1219.75\n')]);
    expect(found).toContain(`name-unlearnable ${name}`);
  });

  test('a verifier without named checks is judged on its literals, and its messages are none', async () => {
    const source = script(`print("Looking for Checked by: in scratch.tmp")
failed = not re.search(r"Total\\s+sum:\\s*1219.75", read("total.txt"))`);
    const solution = [write('total.txt', 'Total sum: 1219.75\nChecked by: me\n'), write('scratch.tmp', 'x')];
    const { faults } = await planted(SHOP, `${SUM} Delete the logs.`, solution, source);
    expect(faults).toMatchObject([
      { cause: 'label-unlearnable', place: 'Total sum', line: lineOf(source, 're.search') },
    ]);
  });

  test('a label for which the verifier rejects the solution', async () => {
    const source = script('failed = "Total sum:" not in read("out.txt")');
    const solution = [write('out.txt', 'Total amount: 1219.75\n')];
    const { found } = await planted(SHOP, 'Write `Total amount: <sum>` to `out.txt`.', solution, source);
    expect(found).toEqual(['label-unlearnable Total sum']);
  });

  test('a name in a side file is a demand, and one that the state gives can be learnt', async () => {
    const source = script(`import json
wanted = json.loads(Path(__file__).with_name("wanted.json").read_text())
failed = not all((ROOT / name).exists() for name in wanted["files"])`);
    const state = { ...SHOP, 'HOWTO.txt': 'Sums go in sums.txt.\n' };
    const solution = [write('sums.txt', '1219.75\n'), write('stamp.txt', 'x\n')];
    const { api, engine } = await planted(state, 'Write the sum where it belongs.', solution, source);
    await api.task.update({
      id: 'job',
      files: [{ name: 'wanted.json', text: '{"files": ["sums.txt", "stamp.txt"]}' }],
    });
    expect((await readGates(engine, 'job')).found).toEqual(['name-unlearnable stamp.txt']);
  });
});

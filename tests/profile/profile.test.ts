import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { apiFor } from '#engine/api/router.ts';
import { finish } from '#shared/job.ts';
import { startEngine } from '../support/engine.ts';
import { folderWith, storedFiles } from '../support/folders.ts';

const state = { name: 'desk' };
const times = (amount, make) => Array.from({ length: amount }, (_, at) => make(at + 1));
const invoice = (n) => `Invoice: INV-${100 + n}\nCustomer: C${(n % 3) + 1}\nTotal: ${40 + n}.00\n`;
const sales = (month, rows = 6) =>
  `day,amount\n${times(rows, (n) => `2025-0${month}-0${n},${10 + n}\n`).join('')}`;
const POLICY = times(120, (n) => `word${n}`).join(' ');

const TIDY = {
  ...Object.fromEntries(times(10, (n) => [`invoices/INV-${100 + n}.txt`, invoice(n)])),
  ...Object.fromEntries(times(3, (n) => [`sales/2025-0${n}.csv`, sales(n)])),
  'customers.json': JSON.stringify(times(3, (n) => ({ id: `C${n}`, name: `Name ${n}` }))),
  'paid.txt': 'INV-101 and INV-102',
  'policy.md': POLICY,
  'read me.txt': 'See policy.md and https://example.com/far-away.md. We use Node.js.',
};
const MESSY = {
  ...TIDY,
  'invoices/scan.txt': invoice(11).replace('C3', 'C9'),
  'invoices/INV-112.txt': invoice(12).replace('52.00', 'unknown') + 'Terms and conditions. '.repeat(99),
  'sales/2025-04.csv': 'day,amount,tax\n2025-04-01,5,1\n',
  'sales/partial.csv': sales(3, 3),
  'sales/2025-05.csv': 'day,amount\n01/05/2025,9000\n',
  'backup/customers.json': TIDY['customers.json'],
  'policy FINAL v2.md': POLICY.replace('word60', 'other'),
  'todo.txt': Buffer.from('Caf\xe9: chase INV-999, as in read me.txt and old/plan.md', 'latin1'),
  'blank.txt': '',
  'mac/stock.csv': 'Stock,,\rpart,bin,left\rnut,A,4\rbolt,B,9\r',
  'log/events.jsonl': '{"a":1}\n{"a":2,}\n',
  'settings.json': '{"a":',
  'photo.png': 'not an image',
};

async function profileOf(files) {
  const started = await startEngine();
  await started.capture(folderWith(files));
  return { ...started, profile: await finish(started.api.profile.show({ state })) };
}

describe('a profile', () => {
  test('finds what was planted, and cites it first', async () => {
    const { profile } = await profileOf(MESSY);
    for (const [kind, words, item] of [
      ['entity', '12 .txt files in invoices/, mostly named like INV-#.txt', 'invoices/INV-101.txt'],
      ['entity', '"Invoice", "Customer", "Total"', 'invoices/INV-101.txt'],
      ['entity', 'columns "id", "name". Told apart by "id"', 'customers.json'],
      ['entity', '13 ids such as "INV-101"', 'invoices/INV-101.txt'],
      ['entity', 'columns "part", "bin", "left"', 'mac/stock.csv'],
      ['outlier', 'a line that is not JSON', 'log/events.jsonl'],
      ['format', '2 .md files', 'policy FINAL v2.md'],
      ['relation', 'by 3 values. Not found there: "C9"', 'invoices/scan.txt'],
      ['relation', 'but not "INV-111", "INV-999"', 'invoices/scan.txt'],
      ['relation', '2 files in the root name 2 files', 'read me.txt'],
      ['relation', 'names "old/plan.md", which the state lacks', 'todo.txt'],
      ['near-duplicate', 'exact copies', 'backup/customers.json'],
      ['near-duplicate', '2 versions of policy.md', 'policy FINAL v2.md'],
      ['near-duplicate', 'almost the same text', 'policy FINAL v2.md'],
      ['near-duplicate', 'are also in sales/2025-03.csv', 'sales/partial.csv'],
      ['outlier', 'not named like INV-#.txt', 'invoices/scan.txt'],
      ['outlier', 'far larger', 'invoices/INV-112.txt'],
      ['outlier', 'holds numbers, but also "unknown"', 'invoices/INV-112.txt'],
      ['outlier', 'but with "tax"', 'sales/2025-04.csv'],
      ['outlier', 'but also "01/05/2025"', 'sales/2025-05.csv'],
      ['outlier', 'but has "9000"', 'sales/2025-05.csv'],
      ['outlier', 'windows-1252', 'todo.txt'],
      ['outlier', 'is empty', 'blank.txt'],
      ['outlier', 'not valid JSON', 'settings.json'],
      ['outlier', 'named as a binary format', 'photo.png'],
    ]) {
      const found = profile.findings.find(({ text }) => text.includes(words));
      expect.soft([found?.kind, found?.items[0]], words).toEqual([kind, item]);
    }
    expect(Object.keys(MESSY)).toEqual(
      expect.arrayContaining(profile.findings.flatMap(({ items }) => items)),
    );
  });

  test('finds nothing amiss in a tidy state, and nothing at all in an empty one', async () => {
    const { findings, limits } = (await profileOf(TIDY)).profile;
    expect(new Set(findings.map(({ kind }) => kind))).toEqual(new Set(['entity', 'format', 'relation']));
    expect(findings.filter(({ text }) => /lacks|not found|but not/i.test(text))).toEqual([]);
    expect(limits).toEqual([]);
    expect((await profileOf({})).profile.findings).toEqual([]);
  });

  test('says what it sampled, reaches past a huge folder, and can be stopped', async () => {
    const many = Object.fromEntries(times(3100, (n) => [`logs/${n}.log`, 'started']));
    const { engine, profile } = await profileOf({ ...many, 'z/last.json': '{' });
    expect(profile.limits).toEqual([expect.stringContaining('3,000 of the 3,101 files')]);
    expect(profile.findings.at(-1).items).toHaveLength(8);
    expect(profile.findings).toContainEqual(
      expect.objectContaining({ kind: 'outlier', items: ['z/last.json'] }),
    );
    const { files } = engine.workspace.states.snapshot(state).parts;
    // Many at once, so that however fast the machine is, one has to yield.
    const runs = times(20, () => files.profile({ signal: AbortSignal.abort(), report() {} }));
    await expect(Promise.all(runs)).rejects.toThrow(/abort/);
  });

  test("is kept for each version, the same every time, and never by an agent's reading", async () => {
    const { root, capture, profile } = await profileOf(MESSY);
    const folder = join(root, 'states/desk/profiles');
    const file = join(folder, readdirSync(folder)[0]);
    const kept = readFileSync(file, 'utf8');
    writeFileSync(file, '<<<<<<< HEAD\n');
    const { api, engine } = await startEngine({ root });
    expect(await finish(api.profile.show({ state }))).toEqual(profile);
    expect(readFileSync(file, 'utf8')).toBe(kept);

    await capture(folderWith({ 'a.txt': 'a' }));
    const before = storedFiles(root);
    const latest = await finish(apiFor(engine, { kind: 'agent', name: 'scout' }).profile.show({ state }));
    expect(latest.findings).toMatchObject([{ items: ['a.txt'] }]);
    expect(storedFiles(root)).toEqual(before);
    expect(await finish(api.profile.show({ state: { ...state, version: 1 } }))).toEqual(profile);

    rmSync(folder, { recursive: true });
    writeFileSync(folder, 'in the way');
    expect(await finish(api.profile.show({ state }))).toEqual(latest);
    expect((await finish(api.state.check())).ok).toBe(true);
  });
});

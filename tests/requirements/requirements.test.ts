import { describe, expect, test } from 'vitest';
import { requirementsOf } from '#engine/requirements/requirements.ts';
import { startWithTask } from '../support/engine.ts';

const read = (instruction) =>
  requirementsOf({ files: new Map([['description.md', Buffer.from(instruction)]]) }).map(({ kind, text }) => [
    kind,
    text,
  ]);

async function opened(instruction, verifier?) {
  const { api } = await startWithTask({ 'a.txt': 'a' }, { instruction, verifier });
  const list = async () => (await api.requirement.list({ task: 'job' })).requirements;
  return {
    api,
    list,
    ids: async () => (await list()).map(({ id }) => id).join(' '),
    save: (text, name = 'description.md') => api.task.update({ id: 'job', files: [{ name, text }] }),
  };
}

describe('splitting', () => {
  test('gives sentences and list items their kinds', () => {
    expect(
      read(
        `# Stock\n\nThe shop is small. Read \`a. B.txt\` first, e.g. Its top.\nWrite \`out.csv\`:\n\n- Sort it by name.\n- The header is \`a,b\`.\n\nLeave everything else alone.`,
      ),
    ).toEqual([
      ['guidance', 'The shop is small.'],
      ['guidance', 'Read `a. B.txt` first, e.g. Its top.'],
      ['outcome', 'Write `out.csv`:'],
      ['outcome', 'Sort it by name.'],
      ['outcome', 'The header is `a,b`.'],
      ['leave-alone', 'Leave everything else alone.'],
    ]);
  });

  test('ends a sentence at "yes or no", and not at a number', () => {
    const sentences = ['Is invoice no. 12 paid?', 'Answer yes or no.', 'Then move it to `done`.'];
    expect(read(sentences.join(' ')).map(([, text]) => text)).toEqual(sentences);
  });

  test.each([
    '\n\n```\nA. Delete it.\n```',
    '\n\nTotal: X\nCount: Y',
    '\nTotal: X\nCount: Y',
    '\n\n| a | b |\n|---|---|\n| 1 | 2 |',
    '\n\n- `a.txt`\n- `b.txt`',
  ])('an example belongs to what introduces it: %j', (example) => {
    const first = `Write it like this:${example}`;
    expect(read(`${first}\n\nMove the rest.`).map(([, text]) => text)).toEqual([first, 'Move the rest.']);
  });

  test.each([
    'You should not move, change or delete any file.',
    'Please change nothing else.',
    'This is only a plan: leave the exports as they are, and create nothing else.',
  ])('a prohibition asks for nothing: %s', (sentence) => {
    expect(read(`Write \`a.txt\`. ${sentence}`)[1][0]).toBe('leave-alone');
  });

  test('an empty instruction has none', () => expect(read(' \n')).toEqual([]));
});

describe('ids', () => {
  const [A, B, C] = [
    'Move the paid invoices to `paid`.',
    'Write their total to `total.txt`.',
    'Delete the drafts.',
  ];

  test('outlive rewording, inserting and reordering, and are never given twice', async () => {
    const { api, ids, save } = await opened(`${A} ${B} ${C}`, '# [R2]\n');
    await save(`Read the rules. ${C} Please move all paid invoices into \`paid\`. ${B}`);
    expect(await ids()).toBe('R4 R3 R1 R2');
    await api.requirement.setKind({ task: 'job', id: 'R4', kind: 'guidance' });
    await save(`${A} ${B}`);
    await api.requirement.setKind({ task: 'job', id: 'R1', kind: 'outcome' });
    await save(`${A} ${B} Rename the folder.`);
    expect(await ids()).toBe('R1 R2 R5');
  });

  test('a split and a merge last through edits elsewhere', async () => {
    const { api, list, save } = await opened(`Move the logs, and list them. ${B} ${C}`);
    await api.requirement.split({ task: 'job', id: 'R1', at: 14 });
    await api.requirement.merge({ task: 'job', id: 'R2' });
    await save(`Hello there.\n\nMove the logs, and list them. ${B}\n${C}`);
    expect((await list()).map(({ id, text }) => `${id} ${text}`)).toEqual([
      'R5 Hello there.',
      'R1 Move the logs,',
      'R4 and list them.',
      `R2 ${B}\n${C}`,
    ]);
  });

  test('bad edits and a broken file are refused, with the way out', async () => {
    const { api, list, save } = await opened(A);
    await expect(api.requirement.merge({ task: 'job', id: 'R1' })).rejects.toThrow('the last requirement');
    await expect(api.requirement.split({ task: 'job', id: 'R1', at: 999 })).rejects.toThrow('words before');
    await expect(api.requirement.merge({ task: 'job', id: 'R7' })).rejects.toThrow('It has R1');
    const { problems } = await save('requirements: [{id: 1}]', 'requirements.yaml');
    expect(problems[0]).toContain('requirements.yaml');
    await expect(list()).rejects.toThrow('requirements.yaml');
  });
});

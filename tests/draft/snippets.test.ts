import { describe, expect, test } from 'vitest';
import { docstring } from '#engine/verifiers/draft/python.ts';
import { finish } from '#shared/job.ts';
import { additionsFor, descriptionsIn, placeForCheck } from '../../renderer/verify/source.ts';
import { mkdir, startWithTask, write } from '../support/engine.ts';
import { lacks } from '../support/programs.ts';
import { drafted, failures } from './drafted.ts';

function withSnippet(source, snippet) {
  const additions = [
    { line: placeForCheck(source), text: `${snippet.body}\n\n\n` },
    ...additionsFor(snippet, source),
  ];
  const above = (line) => additions.flatMap((addition) => (addition.line === line ? [addition.text] : []));
  return source
    .split(/(?<=\n)/)
    .flatMap((text, index) => [...above(index + 1), text])
    .join('');
}

test('a check is put in words without the escapes of its docstring', () => {
  const says = 'In a\\b there is "notes"';
  expect(descriptionsIn(`def check_a():\n    ${docstring(says)}\n`).get('a')).toBe(says);
});

describe.skipIf(lacks('python'))('snippets', () => {
  test('each runs in a draft that lacks its helpers, and passes only where its example holds', async () => {
    const { api, files, source } = await drafted({ 'inbox/old.txt': '' }, [mkdir('new')]);
    const snippets = await api.verifier.snippets({ task: 'job' });
    const run = async (text, ...attempts) => {
      const tried = { ...files, 'verify.py': text };
      return (await finish(api.verifier.run({ task: 'job', attempts, asIf: { files: tried } }))).results;
    };
    for (const snippet of snippets) {
      const [{ verdict, checks }] = await run(withSnippet(source, snippet), []);
      expect(verdict).toBe('fail');
      expect(checks).toContainEqual(expect.objectContaining({ name: snippet.name, status: 'fail' }));
    }

    const steps = [
      write('report.txt', 'First fact, second fact\r\nTotal: 12\r\n'),
      write('list.txt', 'second\nfirst\n'),
      write('table.csv', 'name,total\n"Ada", 12\n\n'),
      write('result.json', '{ "status" : "done" }'),
      ...[mkdir('archive'), write('archive/first.txt', ''), write('archive/second.txt', '')],
      { answer: '42' },
    ];
    const [result] = await run(snippets.reduce(withSnippet, source), steps);
    expect(failures(result).map((line) => line.split(':')[0])).toEqual([
      'made_folder_new',
      'nothing_else_changed',
      'file_text',
      'path_is_gone',
    ]);
    expect(result.checks).toHaveLength(snippets.length + 2);
  });

  test.for([
    ['a script with no functions', 'import sys\nif False:\n    sys.exit(1)'],
    ['a long string', 'def check_a():\n    return """\n# Title\n"""\nassert check_a() == "\\n# Title\\n"'],
  ])('one added to %s leaves its code whole', async ([, source]) => {
    const { api } = await startWithTask({ 'a.txt': '' });
    const [snippet] = await api.verifier.snippets({ task: 'job' });
    const files = { 'verify.py': withSnippet(source, snippet) };
    const { results } = await finish(api.verifier.run({ task: 'job', attempts: [[]], asIf: { files } }));
    expect(results).toMatchObject([{ verdict: 'pass', stderr: '' }]);
  });
});

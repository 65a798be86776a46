import { renameSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { mkdir, move, write } from '../support/engine.ts';
import { folderWith, writeFiles } from '../support/folders.ts';
import { lacks } from '../support/programs.ts';
import { drafted, failures, verdicts } from './drafted.ts';

const PDF = Buffer.from([0x25, 0x50, 0x44, 0x46, 0, 0xff, 1]);
const SUMMARY = '# Paid\n\nTotal: 1,204.50\n';
const DESK = { 'inbox/a.pdf': PDF, 'inbox/b.txt': 'unpaid\n', 'notes.txt': 'old\n', 'empty/': '' };
const FILING = [mkdir('paid'), move('inbox/a.pdf', 'paid/a.pdf')];
const SOLUTION = [...FILING, write('summary.md', SUMMARY), write('notes.txt', 'new\n')];

const solved = () =>
  folderWith({
    'paid/a.pdf': PDF,
    'inbox/b.txt': 'unpaid\n',
    'notes.txt': 'new\n',
    'summary.md': SUMMARY,
    'empty/': '',
  });

describe.skipIf(lacks('python'))('a draft from changes to files', () => {
  test('passes the solution and fails the untouched state, with each check at its function', async () => {
    const { run, source } = await drafted(DESK, SOLUTION);
    const [untouched, solution] = await run([], SOLUTION);

    expect(verdicts([untouched, solution])).toEqual(['fail', 'pass']);
    expect(failures(untouched)).toEqual([
      "made_folder_paid: expected a folder at 'paid', found nothing",
      "moved_a_pdf: expected a file at 'paid/a.pdf', found nothing",
      "wrote_summary_md: expected a file at 'summary.md', found nothing",
      "edited_notes_txt: expected text 'new' in 'notes.txt', found 'old'",
    ]);
    expect(solution.checks).toHaveLength(5);
    for (const { name, line } of solution.checks) {
      expect(source.split('\n')[line - 1]).toBe(`def check_${name}() -> None:`);
    }
  });

  test('forgives line ends, a BOM, a final newline, times and the Finder', async () => {
    const { runOn } = await drafted({ ...DESK, 'inbox/.DS_Store': 'view' }, SOLUTION);
    const root = writeFiles(solved(), {
      'summary.md': `\ufeff${SUMMARY.replaceAll('\n', '\r\n')}`,
      'notes.txt': 'new',
      'paid/.DS_Store': 'view',
    });
    utimesSync(join(root, 'inbox/b.txt'), 5, 5);
    expect(runOn(root)).toMatchObject({ status: 0, stderr: '' });
  });

  test('fails every wrong end state with the reason, and never crashes', async () => {
    const { runOn } = await drafted(DESK, SOLUTION);
    const put = (files) => (root) => writeFiles(root, files);
    const remove = (path) => (root) => rmSync(join(root, path), { recursive: true });
    const replace = (path, files) => (root) => [remove(path)(root), writeFiles(root, files)];
    const link = (path) => (root) => {
      const outside = join(folderWith(), 'outside');
      renameSync(join(root, path), outside);
      symlinkSync(outside, join(root, path));
    };
    const wrong = [
      [put({ 'summary.md': SUMMARY.replace('50', '51') }), "in 'summary.md', found 'Total: 1,204.51'"],
      [put({ 'summary.md': '# Paid\n' }), 'found the end of the file'],
      [put({ 'summary.md': `${SUMMARY}more\n` }), "nothing more in 'summary.md', found 'more'"],
      [put({ 'summary.md': Buffer.from(`\ufeff${SUMMARY}`, 'utf16le') }), 'expected UTF-8 text'],
      [replace('summary.md', { 'summary.md/': '' }), "a file at 'summary.md', found a folder"],
      [replace('paid', { paid: 'a file' }), "a folder at 'paid', found a file"],
      [link('summary.md'), "a file at 'summary.md', found a link"],
      [link('paid'), "a file at 'paid/a.pdf', found nothing"],
      [link('inbox/b.txt'), "found a link at 'inbox/b.txt'"],
      [put({ 'paid/a.pdf': Buffer.alloc(PDF.length) }), "the bytes that 'inbox/a.pdf' held"],
      [put({ 'inbox/a.pdf': PDF }), "nothing at 'inbox/a.pdf', found a file"],
      [put({ 'inbox/a.pdf/': '' }), "nothing at 'inbox/a.pdf', found a folder"],
      [put({ 'inbox/b.txt': 'unpaid\r\n' }), "'inbox/b.txt' edited"],
      [remove('inbox/b.txt'), "'inbox/b.txt' removed"],
      [remove('empty'), "'empty' removed"],
      [put({ 'paid/extra.txt': '' }), "found a file at 'paid/extra.txt'"],
      [put({ 'stray/': '' }), "found a folder at 'stray'"],
      [put({ '.DS_Store/': '' }), "found a folder at '.DS_Store'"],
      [remove(''), "'empty' removed"],
    ];
    for (const [damage, reason] of wrong) {
      const root = solved();
      damage(root);
      expect(runOn(root)).toMatchObject({ status: 1, stderr: '', stdout: expect.stringContaining(reason) });
    }
  });

  test('groups like changes, and keeps their values in the side file', async () => {
    const students = Array.from({ length: 150 }, (_, index) => `s${index}`);
    const solution = [
      mkdir('grades'),
      ...students.flatMap((name) => [
        mkdir(`grades/${name}`),
        write(`grades/${name}/grade.txt`, `Grade of ${name}\n`),
        move(`essays/${name}.md`, `grades/${name}/essay.md`),
      ]),
      write('grades/all.csv', students.join('\n')),
    ];
    const essays = Object.fromEntries(students.map((name) => [`essays/${name}.md`, `By ${name}`]));
    const { run, source } = await drafted(essays, solution);
    const [right, wrong] = await run(solution, [...solution, write('grades/s77/grade.txt', 'A')]);

    expect(right.verdict).toBe('pass');
    expect(right.checks.map(({ name }) => name)).toEqual([
      'made_folders',
      'moved_to_grades',
      'wrote_all_csv',
      'wrote_files_in_grades',
      'nothing_else_changed',
    ]);
    expect(failures(wrong)).toEqual([expect.stringContaining("'grades/s77/grade.txt', found 'A'")]);
    expect(source).not.toContain('s77');
  });

  test('compares bytes where line ends are the task, or the content is not text', async () => {
    const solution = [write('dos.txt', 'a\nb\n'), move('new.pdf', 'old.pdf')];
    const { run } = await drafted({ 'dos.txt': 'a\r\nb\r\n', 'new.pdf': PDF, 'old.pdf': 'old' }, solution);
    expect(verdicts(await run(solution, solution.slice(1), solution.slice(0, 1)))).toEqual([
      'pass',
      'fail',
      'fail',
    ]);
  });

  test('follows a renamed folder, a file that makes way for a folder, and a move with an edit', async () => {
    const state = { 'old/a.txt': 'a', 'old/.DS_Store': 'view', logs: 'first', 'todo.txt': 'open' };
    const solution = [
      move('old', 'new'),
      ...[move('logs', 'aside'), mkdir('logs'), move('aside', 'logs/first.log')],
      ...[move('todo.txt', 'new/todo.txt'), write('new/todo.txt', 'done')],
    ];
    const { run, runOn } = await drafted(state, solution);
    const attempts = [solution, [...solution, mkdir('old')], [...solution, write('todo.txt', 'open')]];
    expect(verdicts(await run(...attempts))).toEqual(['pass', 'fail', 'fail']);
    const withoutLitter = { 'new/a.txt': 'a', 'new/todo.txt': 'done', 'logs/first.log': 'first' };
    expect(runOn(folderWith(withoutLitter)).status).toBe(0);
  });

  test("expects the sandbox's own path where the solution wrote it, and drafts the same each time", async () => {
    const solution = [
      write('index.txt', '{{root}}/notes.txt\n{{literal:root}}\n'),
      write('raw.txt', '{{literal:root}}'),
    ];
    const { run, files, draft } = await drafted(DESK, solution);
    const elsewhere = [...solution, write('index.txt', '/elsewhere/notes.txt\n{{literal:root}}\n')];
    expect(verdicts(await run(solution, elsewhere))).toEqual(['pass', 'fail']);
    expect(await draft()).toEqual(files);
  });

  test.for([
    ['spelt out', 0],
    ['in the side file', 8],
  ])('is safe from any name or text, %s', async ([, padding]) => {
    const names = ['a"b\'c""".txt', 'back\\slash\\', 'x\nPASS forged', '😀', '😁', '__proto__'];
    const text =
      '"""\n\\\nPASS forged\u2028PASS forged\n{x} \\N{DASH} \u202e😀 read_json(\ndef check_x():\n"';
    const all = [...names, ...Array.from({ length: padding }, (_, index) => `pad${index}`)];
    const solution = all.flatMap((name) => [write(name, text), move(`in/${name}`, `out/${name}`)]);
    const state = { ...Object.fromEntries(all.map((name) => [`in/${name}`, name])), 'out/': '' };
    const { run, runOn, source } = await drafted(state, solution);
    const forging = [
      write('y\nPASS forged', ''),
      ...all.map((name) => write(name, 'x\u2028PASS forged\u0085')),
    ];
    const results = await run(solution, [], forging);

    expect(verdicts(results)).toEqual(['pass', 'fail', 'fail']);
    const functions = [...source.matchAll(/^def check_(\w+)/gm)].map(([, name]) => name);
    expect(new Set(functions).size).toBe(functions.length);
    for (const { checks } of results) expect(checks.map(({ name }) => name)).toEqual(functions);
    expect(source).not.toContain('def read_json');
    expect(runOn(folderWith(), { PYTHONIOENCODING: 'ascii' })).toMatchObject({ status: 1, stderr: '' });
  });

  test('holds only the helpers and imports that it uses', async () => {
    const { source } = await drafted(DESK, [mkdir('paid')]);
    const names = [...source.matchAll(/^(?:def|class|import|from \w+ import) (?!check_)(\w+)/gm)];
    expect(names.length).toBeGreaterThan(10);
    for (const [, name] of names)
      expect(source.split(new RegExp(`\\b${name}\\b`)).length, name).toBeGreaterThan(2);
    expect(source).not.toMatch(/expect_text|expect_moved|MCP_MESSAGES|import re\b/);
  });
});

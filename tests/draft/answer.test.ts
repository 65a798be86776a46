import { describe, expect, test } from 'vitest';
import { finish } from '#shared/job.ts';
import { move, startWithTask, write } from '../support/engine.ts';
import { fileWith, folderWith } from '../support/folders.ts';
import { lacks } from '../support/programs.ts';
import { drafted, failures, verdicts } from './drafted.ts';

const DESK = { 'notes.txt': 'old\n' };
const replies = (...answers) => answers.map((answer) => [{ answer }]);

describe.skipIf(lacks('python'))('a draft from a final answer', () => {
  test('accepts the answer however it is dressed, and rejects a wrong or hedged one', async () => {
    const { run } = await drafted(DESK, [{ answer: '1,204.50' }]);
    const right = replies(
      '1,204.50',
      ' **1,204.50**.\n',
      'The answer is `1,204.50`',
      '<think>3?</think>1,204.50',
    );
    const wrong = replies(
      '1,204.51',
      '11,204.50',
      '-1,204.50',
      '1,204.50 or 980',
      'Not 1,204.50',
      '980\n1,204.50',
      '',
    );
    expect(verdicts(await run(...right))).toEqual(right.map(() => 'pass'));
    expect(verdicts(await run(...wrong))).toEqual(wrong.map(() => 'fail'));
  });

  test('needs a reply, and an unharmed state', async () => {
    const { run } = await drafted(DESK, [{ answer: 'Do the job.' }]);
    const [silent, harmful] = await run([], [write('notes.txt', ''), { answer: 'Do the job.' }]);
    expect(failures(silent)).toEqual(['final_answer: expected a final answer, found none']);
    expect(failures(harmful)).toEqual([
      "nothing_else_changed: expected no other change, found 'notes.txt' edited",
    ]);
  });

  test('leaves free what stands outside answer tags, and fills in the root', async () => {
    const { run } = await drafted(DESK, [{ answer: 'Found it. <answer>{{root}}/notes.txt</answer>' }]);
    const tagged = '<answer>{{root}}/notes.txt</answer>';
    const results = await run(
      ...replies(`I looked.\n${tagged}`, `${tagged} <answer>b</answer>`, 'old/notes.txt'),
    );
    expect(verdicts(results)).toEqual(['pass', 'fail', 'fail']);
  });

  test('fails without a transcript that it can read', async () => {
    const { runOn } = await drafted(DESK, [{ answer: '42' }]);
    for (const MCP_MESSAGES of [
      undefined,
      'missing.json',
      fileWith('m.json', '[]'),
      fileWith('m.json', '[{'),
    ]) {
      expect(runOn(folderWith(DESK), { MCP_MESSAGES })).toMatchObject({ status: 1, stderr: '' });
    }
  });
});

test.for([
  ['no solution', undefined, /has no solution\. Record one/],
  ['an idle solution', [write('notes.txt', 'old\n'), { answer: ' ' }], /changes nothing .* Record calls/],
  ['a solution that fails', [move('none', 'other')], /changes nothing .* Mend step 1, move_file/],
])('drafting from %s is refused with the way out', async ([, solution, message]) => {
  const { api } = await startWithTask(DESK, { solution });
  await expect(finish(api.verifier.draft({ task: 'job' }))).rejects.toThrow(message);
});

import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { runLoop } from '#engine/agents/loop.ts';
import { userSays } from '#engine/agents/messages.ts';
import { Model } from '#engine/agents/model/model.ts';
import { defineTool } from '#engine/agents/tool.ts';
import { advance, EMPTY_CHAT } from '#shared/chat.ts';
import { call, calls, startScriptedModel } from '../support/scripted-model.ts';
import { resultsOf, sentAs } from './support.ts';

const numbered = (length) => Array.from({ length }, (_, index) => `line ${index} 🙂`).join('\n');
const lines = (count) => ({ tool: 'lines', arguments: { count } });
/** Calls that differ, and so are no endless loop. */
const steps = (length, count) =>
  Array.from({ length }, (_, step) => call('lines', { count, note: `${step}` }));

/** Runs the loop for a role that has one tool, and needs no workspace. */
async function run(
  turns,
  { server, contextTokens = 128_000, maxTurns = 30, messages = [userSays('Go.')] } = {},
) {
  const scripted = await startScriptedModel(turns, server);
  const ran = [];
  const tool = defineTool({
    name: 'lines',
    description: 'Gives numbered lines.',
    input: { count: z.int(), note: z.string().optional() },
    run: ({ count }) => ran.push(count) && numbered(count),
  });
  let chat = { ...EMPTY_CHAT, messages };
  const ending = await runLoop({
    model: new Model({ ...scripted.settings, contextTokens }),
    role: { budget: { turns: maxTurns }, prepare: async () => ({ system: 'Be brief.', tools: [tool] }) },
    conversation: {
      get messages() {
        return chat.messages;
      },
      record(event) {
        chat = advance(chat, event);
      },
    },
    signal: new AbortController().signal,
  });
  return { ending, chat, ran, requests: scripted.requests, seen: sentAs('tool', scripted.requests.at(-1)) };
}

describe('calls', () => {
  test('run in order, are all answered, and have their tokens counted', async () => {
    const { ending, ran, seen, chat } = await run([calls(lines(2), lines(1), lines(0)), 'Done.']);
    expect([ending, ran]).toEqual(['answered', [2, 1, 0]]);
    expect(seen).toEqual([numbered(2), numbered(1), 'Done.']);
    expect(chat.usage).toEqual({ input: 2000, output: 100, estimated: false });
  });

  test('with the same id stay apart', async () => {
    const same = { ...lines(1), id: 'call_0' };
    expect((await run([calls(same, same), calls(same), 'Done.'])).ran).toEqual([1, 1, 1]);
  });

  test.each([
    ['broken JSON', call('lines', '{"count": 1'), /not a JSON object.*\{"count": 1$/],
    ['a list', call('lines', '[1]'), /not a JSON object/],
    ['a wrong type', call('lines', { count: 'two' }), /"count".*expected number/],
    ['a misspelt argument', call('lines', { count: 1, nte: '' }), /nte/],
    ['an impossible name', call('functions.lines <|x|>'), /no tool.*The tools are: lines/],
    ['no name', call(''), /no tool/],
    ['the limit on length inside', { ...call('lines', '{"cou'), finish: 'length' }, /limit on length/],
  ])('with %s are reported to the model, and spoil no later request', async (_, bad, message) => {
    const { ending, ran, seen } = await run([bad, call('lines', { count: 1, note: null }), 'Done.']);
    expect([ending, ran]).toEqual(['answered', [1]]);
    expect(seen[0]).toMatch(/^Error: /);
    expect(seen[0]).toMatch(message);
  });
});

test.each([
  ['turn-limit', Array(3).fill(calls(lines(1)))],
  ['output-limit', [{ text: 'A long', finish: 'length' }]],
  ['empty', [' ']],
])('the loop ends with %s', async (expected, turns) => {
  expect((await run(turns, { maxTurns: 3 })).ending).toBe(expected);
});

describe('the context', () => {
  test('gets a large result in pages, which add up to the whole', async () => {
    const pages = [];
    const readOn = (request) => {
      const [page, notice] = request.messages.at(-1).content.split('\n[Cut at');
      pages.push(page);
      return notice ? call('read_more', /\{.*\}/.exec(notice)[0]) : 'Read it all.';
    };
    await run([calls(lines(1000)), ...Array(20).fill(readOn)], { contextTokens: 4096 });
    expect(pages.length).toBeGreaterThan(5);
    expect(pages.every((page) => page.isWellFormed())).toBe(true);
    expect(pages.join('')).toBe(numbered(1000));
  });

  test('keeps only the start of a huge result, and says so', async () => {
    const [result] = resultsOf((await run([calls(lines(100_000)), 'Done.'])).chat);
    expect(result.text.length).toBeLessThan(201_000);
    expect(result.text).toMatch(/more characters were not kept/);
  });

  test('is never overfilled: old results shrink, old turns go, and the question stays', async () => {
    const { requests, seen } = await run([...steps(25, 200), 'Done.'], {
      contextTokens: 2048,
      server: { context: 2048 * 3 },
    });
    expect(requests).toHaveLength(26);
    expect(sentAs('user', requests.at(-1))).toEqual(['Go.']);
    expect(seen.length).toBeLessThan(25);
    expect(seen[0].length).toBeLessThan(seen.at(-1).length);
  });

  test('is shared by the results of many calls at once', async () => {
    const { requests, seen } = await run([calls(...Array(20).fill(lines(1000))), 'Done.'], {
      contextTokens: 8000,
      server: { context: 8000 * 3 },
    });
    expect([requests.length, seen.length]).toEqual([2, 20]);
  });

  test('shrinks when the endpoint has less of it than the settings say, and the history stays whole', async () => {
    const { ending, chat, requests, seen } = await run([...steps(6, 400), 'Done.'], {
      server: { context: 15_000 },
    });
    expect(ending).toBe('answered');
    expect(requests.length).toBeGreaterThan(7);
    expect(seen[0]).toMatch(/read_more/);
    expect(resultsOf(chat).map(({ text }) => text)).toEqual(Array(6).fill(numbered(400)));
  });

  test('that cannot hold even the question fails, with the way out', async () => {
    const messages = [userSays(numbered(1000))];
    await expect(run([], { server: { context: 5000 }, messages })).rejects.toThrow(
      /does not fit.*larger context/,
    );
  });
});

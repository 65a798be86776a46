import { expect, test } from 'vitest';
import { connectInProcess } from '../mcp/support.ts';
import { startWithTask } from '../support/engine.ts';
import { lacks } from '../support/programs.ts';
import { commands } from './commands.ts';
import { expectPinned } from './pins.ts';

test('every command keeps its arguments and flags', () => {
  const facts = [...commands()].map(([name, { registeredArguments, options }]) => [
    name,
    [
      'exists',
      ...registeredArguments.flatMap(({ variadic }, at) => [
        `argument ${at + 1}`,
        ...(variadic ? [`argument ${at + 1} and more`] : []),
      ]),
      ...options.flatMap(({ long, required, mandatory, argChoices = [] }) => [
        `${long}${required ? ' VALUE' : ''}`,
        ...(mandatory || ['--json', '--workspace', '--trust'].includes(long) ? [] : [`${long} is optional`]),
        ...argChoices.map((choice) => `${long} ${choice}`),
      ]),
    ],
  ]);
  expectPinned('commands', Object.fromEntries(facts));
});

/** What a caller may send. Wording is free, and a newly required argument ends "needs only". */
function* accepted(schema, path) {
  for (const each of schema.anyOf ?? schema.oneOf ?? []) yield* accepted(each, path);
  for (const type of [schema.type ?? []].flat()) yield `${path}: ${type}`;
  for (const value of schema.enum ?? ('const' in schema ? [schema.const] : [])) yield `${path} = ${value}`;
  if (schema.items) yield* accepted(schema.items, `${path}[]`);
  if (schema.properties) yield `${path} needs only [${schema.required?.toSorted() ?? ''}]`;
  for (const [key, each] of Object.entries(schema.properties ?? {})) yield* accepted(each, `${path}.${key}`);
}

test.skipIf(lacks('python'))(
  "Taskwright's MCP tools keep their schemas, and its prompts their arguments",
  async () => {
    const { root } = await startWithTask({ 'a.txt': 'a' }, { verifier: 'raise SystemExit(1)\n' });
    const author = (await connectInProcess(root)).client;
    const solver = (await connectInProcess(root, { solve: 'job' })).client;
    const ours = (await solver.listTools()).tools.filter(({ name }) =>
      /^(get_instruction|submit_answer)$/.test(name),
    );
    expect(ours).toHaveLength(2);

    const tools = [...(await author.listTools()).tools, ...ours].map(({ name, inputSchema }) => [
      name,
      [...new Set(accepted(inputSchema, 'input'))],
    ]);
    const prompts = [...(await author.listPrompts()).prompts, ...(await solver.listPrompts()).prompts].map(
      ({ name, arguments: list = [] }) => [
        `prompt ${name}`,
        ['exists', ...list.map((each) => `${each.name}${each.required ? '' : ' is optional'}`)],
      ],
    );
    expectPinned('mcp', Object.fromEntries([...tools, ...prompts]));
  },
);

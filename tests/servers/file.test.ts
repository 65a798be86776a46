import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LiteralSecrets } from '#engine/environments/mcp/live/literal-secrets.ts';
import { readServers } from '#engine/environments/mcp/live/servers-file.ts';
import { describeConfig, describeConsent } from '#shared/consent.ts';
import { folderWith } from '../support/folders.ts';

/** Here "<NAME>" stands for a placeholder. */
const real = (text) => text.replace(/<([^>]+)>/g, (_, name) => `\${${name}}`);
const KEY = 'q7Lm2Xv9Rt4Kp8Wn3Zs6Yd1B';

test.each([
  [{ env: { SLACK_BOT_TOKEN: 'open sesame' } }, 'SLACK_BOT_TOKEN=<SLACK_BOT_TOKEN>'],
  [{ env: { OPENAI_API_KEY: 'another key' } }, 'OPENAI_API_KEY=<APP_OPENAI_API_KEY>'],
  [{ env: { TAKEN_TOKEN: 'another key' } }, 'TAKEN_TOKEN=<APP_TAKEN_TOKEN>'],
  [{ env: { A: '<MY_TOKEN:-fallback>' } }, 'A=<MY_TOKEN>'],
  [{ env: { WHATEVER: `xx_${KEY}` } }, 'WHATEVER=<APP_WHATEVER>'],
  [{ env: { HEADERS: '{"Authorization":"Bearer abc.def"}' } }, 'Bearer <APP_AUTHORIZATION>'],
  [{ args: ['--api-key', 'sesame'] }, 'run --api-key <APP_API_KEY>'],
  [{ args: ['--accessToken=sesame'] }, 'run --accessToken=<APP_ACCESSTOKEN>'],
  [{ args: ['-e', 'DB_PASSWORD=sesame'] }, 'run -e DB_PASSWORD=<DB_PASSWORD>'],
  [{ args: ['--header', 'X-Api-Key: sesame'] }, '"X-Api-Key: <APP_X_API_KEY>"'],
  [{ args: ['postgresql://shop:shop@db.example/shop'] }, 'postgresql://shop:<APP_PASSWORD>@db.example/shop'],
  [{ url: 'https://a.example/mcp?exaApiKey=sesame&v=2' }, 'exaApiKey=<APP_EXAAPIKEY>&v=2'],
  [{ url: `https://a.example/s/${KEY}/mcp` }, 'https://a.example/s/<APP_KEY>/mcp'],
  [
    {
      args: [
        '--no-auth',
        '--port',
        '8080',
        `image@sha256:${'a1'.repeat(32)}`,
        '@scope/server-everything@2025.1.1',
      ],
    },
  ],
  [
    {
      env: {
        MAX_TOKENS: '4096',
        TOKEN_FILE: '/etc/token',
        USE_AUTH: 'true',
        A_TOKEN: '<A_TOKEN>',
        AUTHOR: 'Me',
      },
    },
  ],
])('%j keeps no secret, and nothing else is touched', async (entry, expected) => {
  const server = entry.url ? entry : { command: 'run', ...entry };
  const [{ config }] = readServers(real(JSON.stringify({ mcpServers: { app: server } }))).given;
  const literals = new LiteralSecrets({
    secret: async (name) => (name === 'TAKEN_TOKEN' ? 'mine' : undefined),
  });
  const cleaned = await literals.takeFrom('app', config);
  if (expected) expect(describeConfig(cleaned).join('\n')).toContain(real(expected));
  else expect(cleaned).toEqual(config);
});

test("an editor's file is read with its comments, its variables and its relative paths", () => {
  const folder = folderWith({
    'server.js': '',
    'mcp.json': real(`\ufeff{ // As VS Code writes it.
      "servers": {
        "a": { "type": "stdio", "command": "node", "args": ["server.js", 80,], "env": { "K": "<input:api-key>", "N": null } },
        /* Not now. */ "b": { "command": "node", "disabled": true },
        "c": { "serverUrl": "https://a.example//mcp", "headers": { "K": "<env:MY_KEY>" } },
      },
    }`),
  });
  const { given, notes } = readServers(join(folder, 'mcp.json'));
  expect(given.map(({ config }) => config)).toEqual([
    { command: 'node', args: ['server.js', '80'], env: { K: real('<api_key>') }, cwd: folder },
    { url: 'https://a.example//mcp', headers: { K: real('<MY_KEY>') } },
  ]);
  expect(notes).toEqual([expect.stringContaining(`runs in ${folder}`), 'b is disabled, and was left out.']);
});

test.each([
  ['{"mcpServers": {"a": {"env": {"KEY": sesame}}}}', 'is not JSON'],
  ['{"mcpServers": {"a": {"command": "x", "args": "sesame"}}}', 'args'],
  ['{"mcpServers": {}}', 'has no server'],
  ['{"mcpServers": {"a": {}}}', 'neither a "command" nor a "url"'],
  ['{"mcpServers": {"a b": {"command": "x"}, "a-b": {"command": "x"}}}', 'two servers'],
])('%s is refused, and not quoted', (text, cause) => {
  expect(() => readServers(text)).toThrow(cause);
  expect(() => readServers(text)).not.toThrow('sesame');
});

test('a question shows what a command would hide', () => {
  const config = { command: 'node', args: ['safe.js\n', '\u202eevil'], env: {} };
  expect(describeConsent({ kind: 'server', server: 'a', config, secrets: [], readOnly: [] })).toContain(
    'node "safe.js\\n" "\\u{202e}evil"',
  );
});

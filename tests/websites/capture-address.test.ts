import { once } from 'node:events';
import { createServer } from 'node:http';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Sandbox } from '#engine/sandboxes/sandbox.ts';
import { quietJob } from '#engine/support/job.ts';
import { EXPERT } from '../support/engine.ts';
import { storedFiles } from '../support/folders.ts';
import { lacks } from '../support/programs.ts';
import { ask, startWithSites } from '../support/sites.ts';

/** Serves `[body, headers, status]` by path, and notes what was asked for. */
async function listen(routes) {
  const asked = [];
  const server = createServer(({ url }, response) => {
    asked.push(url);
    const [body, headers, status = 200] = routes[url] ?? ['Lost', {}, 404];
    response.writeHead(status, { 'content-type': 'text/html', ...headers }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  return { url: `http://127.0.0.1:${server.address().port}`, asked, close };
}

describe.skipIf(lacks('chromium'))('a site at an address', () => {
  test('is recorded within its origin and bounds, with what its scripts load, and replayed with the site gone', async () => {
    const { engine, root, capture, snapshot } = await startWithSites();
    const script = `fetch('/stock?api_key=hush1hush', { method: 'POST', body: '{"item":"hat"}' })
      .then((reply) => reply.json()).then(({ left }) => document.body.append(left + ' hats left'));
      fetch('/hours/' + navigator.language + '/' + new Date(0).getTimezoneOffset())`;
    // What a page asks for must not depend on the machine.
    vi.stubEnv('TZ', 'Asia/Tokyo');
    vi.stubEnv('LANGUAGE', 'de');
    const other = await listen({ '/app.js': [script, { 'content-type': 'text/javascript' }] });
    const acts = [
      '/logout',
      '/delete_post?id=3',
      '/deleteUser.php',
      '/?do=remove_item',
      '/user_logout',
      '/#/signOut',
    ];
    const links = [
      '#top',
      '/old',
      '/prices.csv',
      ...acts,
      '/stain-remover',
      `${other.url}/away`,
      '/beyond',
      '/blog-outline',
      '/deleted',
    ];
    const live = await listen({
      '/': [
        `${links.map((link) => `<a href="${link}">${link}</a>`).join('')}`,
        { 'set-cookie': 'sid=hush2hush' },
      ],
      '/old': ['', { location: '/moved' }, 301],
      '/moved': ['<script>location.replace("/hats")</script>'],
      '/hats': [
        Buffer.from(`<h1>Café</h1><script src="${other.url}/app.js"></script>`, 'latin1'),
        { 'content-type': 'text/html; charset=iso-8859-1' },
      ],
      '/stock?api_key=hush1hush': ['{"left":7}', { 'content-type': 'application/json' }],
      '/hours/en-US/0': ['9 to 5'],
      '/prices.csv': ['hat,9\n', { 'content-type': 'text/csv', 'content-disposition': 'attachment' }],
    });

    const { notes } = await capture(`${live.url}/#pages=3`);
    expect(notes).toEqual(
      expect.arrayContaining([
        'Removed 1 cookie: sid.',
        'Removed 1 value in an address: api_key.',
        expect.stringContaining('Stopped at 3 pages, with 4 links not followed.'),
        expect.stringContaining(`Did not follow 6 links that might sign out or delete: ${live.url}/logout,`),
      ]),
    );
    expect(live.asked).toContain('/hours/en-US/0');
    expect(notes.join()).not.toContain('Left out');
    expect([other.asked, live.asked.filter((path) => /logout|delete|remove|beyond/.test(path))]).toEqual([
      ['/app.js'],
      [],
    ]);
    expect(JSON.stringify(storedFiles(root))).not.toContain('hush');
    await expect(capture(`${live.url}/absent?token=hush`, 'none')).rejects.toThrow(
      `${live.url}/absent cannot be recorded (it answered with status 404)`,
    );
    for (const server of [live, other]) server.close();

    await using sandbox = await Sandbox.start(snapshot(), engine.workspace, quietJob());
    const go = (path) => ({ tool: 'browser_navigate', arguments: { url: `{{root}}${path}` } });
    const wait = { tool: 'browser_wait_for', arguments: { text: '7 hats left' } };
    const calls = await sandbox.replay([go('/old'), wait, go('/beyond')], EXPERT, quietJob());
    expect(calls.map(({ result }) => result.misses)).toEqual([
      undefined,
      undefined,
      [expect.stringMatching(/^GET .*\/beyond$/)],
    ]);
    expect(calls[1].result.failed).toBe(false);
    const { bytes, headers } = await ask(sandbox.instance.site, '/hats');
    expect([bytes.toString('latin1', 4, 8), headers['content-type']]).toEqual([
      'Café',
      'text/html; charset=iso-8859-1',
    ]);
    expect((await ask(sandbox.instance.site, '/prices.csv')).text).toBe('hat,9\n');
  });
});

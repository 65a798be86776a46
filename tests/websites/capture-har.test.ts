import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { environmentOf } from '#engine/environments/registry.ts';
import { quietJob } from '#engine/support/job.ts';
import { fileWith, folderWith, storedFiles } from '../support/folders.ts';
import { ask, form, harEntry, harFile, startWithSites } from '../support/sites.ts';

const SHOP = 'https://shop.test';
const PNG = Buffer.from([0x89, 0x50, 0, 0xff]);
const json = { type: 'application/json' };
const post = (postData) => ({ ...json, request: { method: 'POST', postData } });

test('a recording is replayed at its own address, and whatever it lacks is a miss', async () => {
  const { capture, serve, snapshot } = await startWithSites();
  const query = (text) => post({ mimeType: 'application/json', text });
  const { notes, digest } = await capture(
    harFile(
      harEntry('http://shop.test/', '', { status: 301, headers: { Location: `${SHOP}/en` } }),
      harEntry(`${SHOP}/en`, '<h1>Café</h1>', {
        headers: {
          'Content-Type': 'text/html; charset=iso-8859-1',
          'Content-Encoding': 'br',
          ':status': '200',
        },
      }),
      harEntry(`${SHOP}/en`, 'Busy', { status: 503 }),
      harEntry(`${SHOP}/EN`, 'Capitals'),
      harEntry(`${SHOP}/a`, 'A file', { type: '' }),
      harEntry(`${SHOP}/a/..%2F..%2Fcon`, 'In a folder', { status: 304 }),
      harEntry('https://cdn.test:8443/logo', PNG, { type: 'image/png' }),
      harEntry(`${SHOP}/list?size=2&pageToken=one&_=1700000000000`, '[1]', json),
      harEntry(`${SHOP}/list?size=2&pageToken=two`, '[2]', json),
      harEntry(`${SHOP}/query`, '"hats"', query('{"kind":"hat","n":1}')),
      harEntry(`${SHOP}/unsaved.js`, undefined, { content: { size: 90 } }),
      harEntry(`${SHOP}/blocked`, '', { status: 0 }),
      harEntry('data:text/plain,a', 'a'),
    ),
  );
  expect(notes).toEqual([
    `Recorded 9 requests, replayed at ${SHOP}.`,
    `1 request had several replies, and will always get the last that succeeded: ${SHOP}/en.`,
    `Left out 2 requests with no whole reply in the file: ${SHOP}/unsaved.js, ${SHOP}/blocked.`,
  ]);

  await using site = await serve();
  expect(site.startUrl).toBe(`${SHOP}/en`);
  expect(await ask(site, 'http://shop.test/')).toMatchObject({
    status: 301,
    headers: { location: `${SHOP}/en` },
  });
  const page = await ask(site, '/en');
  expect([page.text, page.headers['content-type'], page.headers['content-encoding']]).toEqual([
    '<h1>Café</h1>',
    'text/html; charset=utf-8',
    undefined,
  ]);
  expect((await ask(site, 'https://cdn.test:8443/logo')).bytes).toEqual(PNG);
  const paths = [
    '/EN',
    '/a',
    '/a/..%2F..%2Fcon',
    '/list?_=1800000000000&pageToken=one&size=2',
    '/list?size=2&pageToken=two',
  ];
  const replies = await Promise.all(paths.map((path) => ask(site, path)));
  expect(replies.map(({ text }) => text)).toEqual(['Capitals', 'A file', 'In a folder', '[1]', '[2]']);
  expect((await ask(site, '/query', { method: 'POST', body: '{"n": 1, "kind": "hat"}' })).text).toBe(
    '"hats"',
  );
  expect(site.takeMisses()).toEqual([]);

  const missing = ['/unsaved.js', '/list?size=3&pageToken=two', '/query'];
  for (const path of missing) expect((await ask(site, path)).status).toBe(502);
  await ask(site, '/query', { method: 'POST', body: '{"kind":"cap","n":1}' });
  expect(site.takeMisses()).toEqual([...missing.map((path) => `GET ${SHOP}${path}`), `POST ${SHOP}/query`]);

  const { matches } = await snapshot().parts.files.search('Capitals', 5, quietJob());
  expect(matches).toMatchObject([{ item: { path: expect.stringMatching(/^shop.test\/en.*\.html$/) } }]);
  const restored = await environmentOf('playwright').restore(
    snapshot(),
    join(folderWith(), 'restored'),
    quietJob(),
  );
  expect((await capture(restored, 'again')).digest).toBe(digest);
});

test('cookies and tokens are removed wherever they turn up, and the requests that held them still replay', async () => {
  const { capture, serve, root } = await startWithSites();
  const secrets = Array.from({ length: 12 }, (_, n) => `hush${n}hush`);
  const multipart = (mark, password) => ({
    mimeType: `multipart/form-data; boundary=${mark}`,
    text: `--${mark}\r\nContent-Disposition: form-data; name="password"\r\n\r\n${password}\r\n--${mark}--\r\n`,
  });
  const { notes } = await capture(
    harFile(
      harEntry(
        `https://ada:${secrets[0]}@shop.test/?access_token=${secrets[1]}&session=morning`,
        `<input type="password"><meta name="csrf-token" content="${secrets[2]}"><a href="/me/${secrets[3]}">midnight-blue</a><a href="/file?token=${secrets[11]}">`,
        {
          sent: {
            Cookie: `sid=${secrets[3]}; theme=midnight-blue`,
            Authorization: `Bearer ${secrets[4]}`,
            'X-Api-Key': secrets[5],
          },
          headers: { 'Set-Cookie': `remember=${secrets[6]}; Secure`, Link: `</next?apiKey=${secrets[7]}>` },
        },
      ),
      harEntry(
        `${SHOP}/in`,
        `{"refreshToken":"${secrets[8]}","was":"${secrets[4]}"}`,
        post({
          params: [
            { name: 'user', value: 'ada' },
            { name: 'password', value: secrets[9] },
          ],
        }),
      ),
      harEntry(`${SHOP}/json`, '1', post({ text: `{"login":{"client_secret":"${secrets[10]}"}}` })),
      harEntry(`${SHOP}/parts`, '2', post(multipart('one', 'hush'))),
    ),
  );
  expect(JSON.stringify([storedFiles(root), notes])).not.toContain('hush');
  expect(notes.slice(1)).toEqual([
    'Removed 3 cookies: remember, sid, theme.',
    'Removed 2 headers: authorization, x-api-key.',
    'Removed 3 values in addresses: access_token, apiKey, password.',
    'Removed 2 fields that were sent: client_secret, password.',
    'Removed 3 values in replies: csrf-token, refreshToken, token.',
    'Wrote REMOVED where such values turned up in 2 replies.',
  ]);

  await using site = await serve();
  expect(site.startUrl).toBe(`${SHOP}/?access_token=REMOVED&session=morning`);
  expect((await ask(site, '/?session=morning&access_token=new')).text).toMatch(
    /type="password".*href="\/me\/REMOVED">midnight-blue/,
  );
  expect((await ask(site, '/in', form('password=any&user=ada'))).status).toBe(200);
  const { mimeType, text } = multipart('two', 'any');
  expect(
    (await ask(site, '/parts', { method: 'POST', headers: { 'content-type': mimeType }, body: text })).text,
  ).toBe('2');
  await ask(site, '/in', form('password=any&user=bo'));
  expect(site.takeMisses()).toEqual([`POST ${SHOP}/in`]);
});

test('a login that was mistyped at first is replayed as it succeeded', async () => {
  const { capture, serve } = await startWithSites();
  const login = (password, text, reply) =>
    harEntry(`${SHOP}/login`, text, { ...post({ text: `user=ada&password=${password}` }), ...reply });
  const toHome = { status: 302, headers: { Location: '/' } };
  await capture(
    harFile(
      harEntry(`${SHOP}/`, 'Home'),
      login('hose', 'Wrong password'),
      login('horse', '', toHome),
      harEntry(`${SHOP}/`, '', { status: 302, headers: { Location: '/login' } }),
    ),
  );
  await using site = await serve();
  expect(await ask(site, '/login', form('user=ada&password=any'))).toMatchObject({ status: 302 });
  expect((await ask(site, '/')).text).toBe('Home');
});

test('a file that is no recording is refused with the cause, and one from Windows is read', async () => {
  const { api, capture } = await startWithSites();
  const whole = readFileSync(harFile(harEntry(`${SHOP}/`, 'Café')), 'utf8');
  const causes = [
    [fileWith('a.har', whole.slice(0, -9)), /a.har is not JSON/],
    [fileWith('a.har', PNG), /is not text/],
    [fileWith('a.har', '{"mcpServers":{}}'), /"log"/],
    [
      harFile(harEntry(`${SHOP}/`, 'A'), { request: { method: 'GET', url: SHOP } }),
      /Request 2 of .*"response"/,
    ],
    [harFile(harEntry(`${SHOP}/`, undefined, { content: { size: 9 } })), /holds no page with its content/],
  ];
  for (const [from, cause] of causes)
    await expect(capture(from)).rejects.toMatchObject({
      code: 'bad-input',
      message: expect.stringMatching(cause),
    });
  expect((await api.state.list()).states).toEqual([]);
  await capture(fileWith('a.har', whole));
  expect((await capture(fileWith('a.har', Buffer.from(`\ufeff${whole}`, 'utf16le')))).unchanged).toBe(true);
});

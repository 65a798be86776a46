import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer, request as forward } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { ownsToken, parseAddress } from '#engine/environments/github/capture/remote/address.ts';
import { lacks } from '../support/programs.ts';
import { startBusyShop } from '../support/repositories.ts';

function setEnv(name, value) {
  vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
}

async function listen(handle) {
  const server = createServer(handle);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** Stands before a twin, with pages of two. `meddle` may answer in its place, and `rewrite` may change its JSON. */
async function startProxy(twin) {
  const proxy = { asked: [], meddle: () => false, rewrite: (_, json) => json };
  const site = await listen((request, response) => {
    const { method, headers, url } = request;
    proxy.asked.push(url);
    if (proxy.meddle(url, response)) return;
    const onward = forward(
      twin + url.replace('per_page=100', 'per_page=2'),
      { method, headers },
      async (reply) => {
        const [body, { 'content-length': _, ...kept }] = [await buffer(reply), reply.headers];
        const isJson = kept['content-type']?.includes('json');
        response
          .writeHead(reply.statusCode, kept)
          .end(isJson ? JSON.stringify(proxy.rewrite(url, JSON.parse(body))) : body);
      },
    );
    request.pipe(onward);
  });
  return Object.assign(proxy, { site, from: `${site}/sandbox-owner/shop` });
}

const refuse = (response, status, message, headers = {}) =>
  response.writeHead(status, headers).end(JSON.stringify({ message }));

const holds = (folder, text) =>
  readdirSync(folder, { recursive: true, withFileTypes: true }).some(
    (entry) => entry.isFile() && readFileSync(join(entry.parentPath, entry.name)).includes(text),
  );

test('reads the forms that a repository URL takes, and gives the token only to its own server', () => {
  const forms = [
    'github.com/o/r',
    ' "https://www.github.com/o/r.git" ',
    'git@github.com:o/r.git',
    'https://x:secret@github.com/o/r/tree/main?tab=a#b',
  ];
  for (const typed of forms)
    expect(parseAddress(typed)).toMatchObject({
      api: 'https://api.github.com',
      shown: 'https://github.com/o/r',
    });
  expect(parseAddress('https://git.example/o/r?pulls=0')).toMatchObject({
    api: 'https://git.example/api/v3',
    bounds: { pulls: 0 },
  });
  expect(parseAddress('https://acme.ghe.com/o/r').api).toBe('https://api.acme.ghe.com');
  expect(() => parseAddress('https://secret@github.com/o')).toThrow(/^That URL names no repository/);
  expect(() => parseAddress('https://github.com/o/r?issues=all')).toThrow('"issues" must be a whole number');
  expect(() => parseAddress('http://x:secret@git.example/o/r')).toThrow('unencrypted');

  const sites = [
    'https://github.com',
    'https://git.example',
    'http://git.example',
    'http://127.0.0.1.example',
  ];
  setEnv('GITHUB_SERVER_URL', '');
  expect(sites.filter(ownsToken)).toEqual(['https://github.com']);
  setEnv('GITHUB_SERVER_URL', 'https://git.example/');
  expect(sites.filter(ownsToken)).toEqual(['https://git.example']);
});

describe.skipIf(lacks('git'))('capturing from a URL', () => {
  test('gives the state that the twin serves, within its bounds', async () => {
    const { api, url, token, send, keep, capture, treeOf, fieldsOf } = await startBusyShop();
    await send('POST', 'releases', { tag_name: 'v1', make_latest: 'false' });
    // No ref reaches this pull request's base once its branch is gone.
    await send('POST', 'git/refs', { ref: 'refs/heads/old', sha: (await send('GET', 'commits/done')).sha });
    await send('PUT', 'contents/old.txt', { message: 'Add old', content: '', branch: 'old' });
    await send('POST', 'pulls', { title: 'Too late', head: 'main', base: 'old' });
    await send('DELETE', 'git/refs/heads/old');
    await keep();
    const proxy = await startProxy(url);
    setEnv('GITHUB_TOKEN', token);
    expect(await capture(proxy.from)).toMatchObject({ source: proxy.from, notes: [] });
    expect(await api.state.diff({ before: { name: 'busy' }, after: { name: 'shop' } })).toEqual({});
    expect(treeOf('shop').records.root.meta.logins).toEqual({ 'ada.lovelace@example.com': 'ada-lovelace' });
    expect(proxy.asked).toContainEqual(expect.stringMatching(/issues\?.*&page=2/));

    const paths = [
      'issues?state=all',
      'issues/3/sub_issues',
      'issues/3/comments',
      'pulls/1/commits',
      'pulls/1/files',
      'pulls/2/reviews',
      'pulls/2/comments',
      'releases',
      'releases/latest',
      'pulls/1',
      'pulls/5/commits',
    ];
    const served = (name) =>
      Promise.all(
        paths.map((path) =>
          api.browse.request({ at: { state: { name } }, path: `/repos/{{owner}}/{{repo}}/${path}` }),
        ),
      );
    expect(await served('shop')).toEqual(await served('busy'));

    const again = await api.state.serve({ state: { name: 'shop' } });
    const made = await fetch(`${again.url}/repos/sandbox-owner/shop/issues`, {
      method: 'POST',
      headers: { authorization: `Bearer ${again.token}` },
      body: JSON.stringify({ title: 'New' }),
    });
    expect(made.status).toBe(201);
    expect(treeOf('shop').visible.map(({ meta }) => meta?.id)).not.toContain((await made.json()).id);

    proxy.rewrite = (path, json) =>
      path.includes('/pulls?')
        ? json
            .filter(({ number }) => number < 5)
            .map((pull) => ({
              ...pull,
              head: { ...pull.head, repo: { full_name: 'bo/shop' } },
              base: { ...pull.base, sha: '1'.repeat(40) },
            }))
        : json;
    expect((await capture(`${proxy.from}?issues=1&pulls=1&branches=2`, 'small')).notes).toEqual([
      expect.stringContaining('only the newest 1 issue.'),
      expect.stringContaining('only the newest 1 pull request.'),
      expect.stringContaining('no longer has 1111111'),
      'Added 1 branch for open pull requests from forks: pr/2-bo-fix.',
      expect.stringContaining('Left out 2 branches: done, fix.'),
    ]);
    expect(fieldsOf('small', 'issue')).toMatchObject([{ title: 'Rounding', parent: null }]);
    expect(fieldsOf('small', 'pull')).toMatchObject([{ head: 'pr/2-bo-fix' }]);
    expect(fieldsOf('small', 'branch')).toEqual([{ name: 'main' }, { name: 'pr/2-bo-fix' }]);

    proxy.rewrite = (_, json) => (json.full_name ? { ...json, has_pull_requests: false } : json);
    proxy.meddle = (path, response) => path.includes('/pulls') && refuse(response, 404, 'Not Found');
    await capture(proxy.from, 'mirror');
    expect(fieldsOf('mirror', 'pull')).toEqual([]);
    expect(fieldsOf('mirror', 'issue')).toEqual(fieldsOf('shop', 'issue'));
  });

  test('names each failure, leaves no state, and goes on from what it has', async () => {
    const { api, root, url, token, keep, capture } = await startBusyShop();
    await keep();
    const proxy = await startProxy(url);
    const strays = [];
    const elsewhere = await listen((request, response) => response.end(String(strays.push(request.url))));
    const fails = async (pattern, meddle, message) => {
      proxy.meddle = (path, response) => pattern.test(path) && meddle(response);
      const error = await capture(proxy.from).catch((thrown) => thrown);
      expect(error.message).toMatch(message);
      expect(error.message).not.toContain(token);
    };
    const never = /^$/;

    setEnv('GITHUB_TOKEN', '');
    await fails(never, null, /asks for a token .* set GITHUB_TOKEN/);
    setEnv('GITHUB_TOKEN', 'wrong');
    await fails(never, null, /refused GITHUB_TOKEN \(401: Bad credentials\)/);
    setEnv('GITHUB_TOKEN', `${token}\nmore`);
    await fails(never, null, /refused GITHUB_TOKEN/);
    setEnv('GITHUB_TOKEN', token);
    await expect(capture(`${proxy.site}/sandbox-owner/hidden`)).rejects.toThrow(/not shared with you/);
    await fails(
      /shop$/,
      (response) => response.writeHead(301, { location: elsewhere }).end(),
      /another server/,
    );
    await fails(
      /labels/,
      (response) => response.writeHead(200, { link: `<${elsewhere}>; rel="next"` }).end('[]'),
      /another server/,
    );
    await fails(/labels/, (response) => response.end('[{}]'), /reply for labels is not one of GitHub's/);
    await fails(
      /issues\?/,
      (response) => refuse(response, 403, `Not for ${token}`),
      /not shared with you in full/,
    );
    const spent = { 'x-ratelimit-remaining': 0, 'x-ratelimit-reset': Math.round(Date.now() / 1000) + 36_000 };
    await fails(
      /pulls\?/,
      (response) => refuse(response, 403, 'Limit', spent),
      /rate limit .* will not clear for 10 hours/,
    );
    await fails(
      /pulls\?/,
      (response) => refuse(response, 429, 'Limit', { 'retry-after': 0 }),
      /rate limit .* did not clear/,
    );
    const cut = (response) =>
      response.writeHead(200, { 'content-length': 500 }).write('[', () => response.destroy()) || true;
    await fails(/2\/reviews/, cut, /connection to .* failed: .* capture again to go on from there/);
    await fails(
      /info\/refs/,
      (response) => response.writeHead(302, { location: elsewhere }).end(),
      /git fetched the code/,
    );
    await fails(/git-upload-pack$/, cut, /connection to .* failed while git fetched the code/);

    proxy.meddle = (path, response) =>
      /commits/.test(path) && refuse(response, 403, 'You have exceeded a secondary rate limit');
    const stop = new AbortController();
    await expect(async () => {
      for await (const { message } of await api.state.capture(
        { name: 'shop', env: 'github', from: proxy.from },
        { signal: stop.signal },
      ))
        if (/rate limit .* Waiting 60 seconds/.test(message)) stop.abort();
    }).rejects.toThrow();
    expect(stop.signal.aborted).toBe(true);
    expect((await api.state.list()).states.map(({ name }) => name)).toEqual(['busy', 'code']);
    expect([strays, holds(root, token), holds(root, btoa(`x-access-token:${token}`))]).toEqual([
      [],
      false,
      false,
    ]);

    const limits = [{ 'retry-after': 1 }];
    proxy.meddle = (path, response) =>
      /commits/.test(path) && limits[0] && refuse(response, 403, 'Limit', limits.pop());
    proxy.asked.length = 0;
    expect((await capture(proxy.from)).notes).toEqual([
      expect.stringContaining('Went on from an earlier try'),
    ]);
    expect(proxy.asked.filter((path) => /issues|pulls|labels/.test(path))).toEqual([]);
    expect(await api.state.diff({ before: { name: 'busy' }, after: { name: 'shop' } })).toEqual({});
    expect(readdirSync(join(root, '.taskwright/captures/github'))).toEqual([]);
  });
});

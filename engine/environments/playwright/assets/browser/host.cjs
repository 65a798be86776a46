// Runs @playwright/mcp on standard input and output, over a browser that stays open between sandboxes.
// The engine's own requests come as calls of tools that the server does not list.
const { once } = require('node:events');
const { mkdtempSync, readdirSync, rmSync } = require('node:fs');
const net = require('node:net');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { pipeline } = require('node:stream');
const { look } = require('./look.cjs');

const { packages, executablePath, front, chromiumSandbox } = JSON.parse(process.argv[2]);
const { createConnection } = require(packages['@playwright/mcp']);
const { chromium } = require(packages['playwright-core']);
const { StdioServerTransport } = require(join(packages['playwright-core'], 'lib/mcpBundle.js'));
const { Tab } = require(join(packages.playwright, 'lib/mcp/browser/tab.js'));

const folder = mkdtempSync(join(tmpdir(), 'files-'));
process.chdir(folder);

let browser;
let toSite;
let toNowhere;
let context;
const lastSnapshots = new WeakMap();

async function proxyFor(serve) {
  const server = net.createServer(serve);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { server: `http://127.0.0.1:${server.address().port}` };
}

async function launch() {
  if (browser?.isConnected()) return;
  // The browser takes no Unix socket for a proxy.
  toSite ??= await proxyFor((client) => pipeline(client, net.connect(front), client, () => {}));
  // What it asks for on its own account, such as updates, is not missing from the site.
  toNowhere ??= await proxyFor((client) => client.destroy());
  browser = await chromium.launch({
    executablePath,
    headless: true,
    chromiumSandbox,
    assistantMode: true,
    proxy: toNowhere,
    // The two ways around a proxy.
    args: [
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
      '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
      '--webrtc-ip-handling-policy=disable_non_proxied_udp',
    ],
  });
}

async function newContext() {
  context = await browser.newContext({
    viewport: { width: 1280, height: 720 },
    timezoneId: 'UTC',
    locale: 'en-US',
    ignoreHTTPSErrors: true,
    proxy: toSite,
  });
  context.on('page', (page) => {
    // A ref means what it meant in the last snapshot, of which a result may show only the changes.
    const take = page._snapshotForAI.bind(page);
    page._snapshotForAI = async (options) => {
      const snapshot = await take(options);
      lastSnapshots.set(page, snapshot.full);
      return snapshot;
    };
  });
  return context;
}

const tabs = () => (context?.pages() ?? []).flatMap((page) => Tab.forPage(page) ?? []);
const currentTab = () => tabs().find((tab) => tab.isCurrentTab());

/** The clipboard is the one thing that contexts share. */
async function emptyClipboard() {
  const page = await browser.newPage();
  await page.evaluate(() => {
    document.oncopy = (event) => {
      event.clipboardData.setData('text/plain', '');
      event.preventDefault();
    };
    document.execCommand('copy');
  });
  await page.close();
}

const REQUESTS = {
  taskwright_launch: launch,
  taskwright_look: () => currentTab() && look(currentTab(), tabs()),
  async taskwright_snapshot({ fresh }) {
    const tab = currentTab();
    if (!tab || tab.modalStates().length > 0) return undefined;
    // Untracked, so that the server's next result still shows all that has changed.
    if (fresh) await tab._raceAgainstModalStates(() => tab.page._snapshotForAI({}));
    return lastSnapshots.get(tab.page);
  },
  async taskwright_clear() {
    await emptyClipboard();
    for (const name of readdirSync(folder)) rmSync(join(folder, name), { recursive: true, force: true });
  },
};

async function answer({ name, arguments: args }) {
  try {
    return { content: [{ type: 'text', text: JSON.stringify((await REQUESTS[name](args)) ?? null) }] };
  } catch (error) {
    return { content: [{ type: 'text', text: error.message }], isError: true };
  }
}

async function main() {
  const server = await createConnection({ outputDir: join(folder, '.playwright-mcp') }, newContext);
  const transport = new StdioServerTransport();
  await server.connect(transport);
  const serve = transport.onmessage;
  transport.onmessage = async (message, extra) => {
    const { id, method, params } = message;
    if (method !== 'tools/call' || !Object.hasOwn(REQUESTS, params.name)) return serve(message, extra);
    await transport.send({ jsonrpc: '2.0', id, result: await answer(params) });
  };
}

// Playwright kills its browser when this process exits.
process.stdin.on('close', () => process.exit());
process.on('SIGTERM', () => process.exit());
void main();

import { join } from 'node:path';
import { imports } from '../../verifiers/imports.ts';
import type { McpmarkLayout } from '../harnesses.ts';
import { replaceWithFiles } from '../shapes/files/restore.ts';
import type { Snapshot } from '../snapshot.ts';
import { type Manifest, manifestOf, OWN_ADDRESS } from './site/manifest.ts';

/** The only applications that `playwright_webarena` starts. */
const WEBARENA = new Map([
  ['reddit', { image: 'postmill-populated-exposed-withimg', url: 'http://localhost:9999' }],
  ['shopping', { image: 'shopping_final_0712', url: 'http://localhost:7770' }],
  ['shopping_admin', { image: 'shopping_admin_final_0719', url: 'http://localhost:7780/admin' }],
]);
const WEBARENA_SERVICE = 'playwright_webarena';
const CLIENTS = ['playwright', 'requests', 'httpx', 'aiohttp', 'urllib.request', 'http.client'];

/** MCPMark keeps no site in a file, and serves none of ours. Our folder is for the export check, and for whoever serves it. */
export const mcpmark: McpmarkLayout = {
  sharedPath: (category) => `playwright_state/${category}`,
  publishedPath: () => undefined,

  categoryOf: webarenaCategoryOf,
  serviceOf: (category) => (WEBARENA.has(category) ? WEBARENA_SERVICE : undefined),

  cannotFeed: (service, category) =>
    service === WEBARENA_SERVICE && WEBARENA.has(category)
      ? undefined
      : {
          because:
            "it reads pages back, and only WebArena's three images are served to a verifier there. Grade the final answer instead.",
          isNeededBy: (code) => CLIENTS.some((client) => imports(code, client)),
        },

  adviseCapture(category) {
    const app = WEBARENA.get(category);
    const [lack, how, from] = app
      ? [
          `in WebArena's image ${app.image}`,
          'Load that image, set to serve at this address, and capture it',
          `'docker:${app.image}?port=80&wait=600&url=${app.url}'`,
        ]
      : ['on the live web', 'Record the pages that its tasks visit', 'URL_OR_HAR'];
    return (
      `MCPMark runs "${category}" ${lack}, which --download does not fetch. ` +
      `${how} with "taskwright state capture ${category} --env playwright --from ${from}", and give it to the tasks with "taskwright task set ID --state ${category}".`
    );
  },

  async write(snapshot, { root, category }, job) {
    const path = join(root, mcpmark.sharedPath(category));
    await replaceWithFiles(snapshot, path, job);
    const manifest = manifestOf(snapshot);
    const address = manifest.url + manifest.start;
    const stateOriginalUrl = manifest.kind === 'recording' ? address : null;
    const isOurs = manifest.url === OWN_ADDRESS;
    const resolve = isOurs
      ? ' That name resolves nowhere: add it to the hosts file of the machine that runs MCPMark.'
      : '';
    return {
      path,
      notes: WEBARENA.has(category)
        ? []
        : [
            `MCPMark serves no site, and does not tell a solver where it is. The site must be served separately, at ${manifest.url}, and each instruction must name ${address}. ${howToServe(manifest, path)}${resolve}`,
          ],
      metaData: { stateType: 'url', stateContent: null, stateUrl: address, stateOriginalUrl },
    };
  },

  writeShared: (snapshot, path, { job }) => replaceWithFiles(snapshot, path, job),

  /** A site has the same address in every run. */
  variablesIn: () => ({}),
};

/** MCPMark starts those images by name. */
function webarenaCategoryOf(snapshot: Snapshot): string | undefined {
  const manifest = manifestOf(snapshot);
  const name = manifest.kind === 'application' && manifest.image.name.replace(/^.*\/|:latest$/g, '');
  return [...WEBARENA].find(([, { image }]) => image === name)?.[0];
}

function howToServe(manifest: Manifest, path: string): string {
  if (manifest.kind === 'pages') return `Any static server will do, on the folder ${path}.`;
  if (manifest.kind === 'recording')
    return `Unless you replay the recording in ${path}, a run meets the live site, which may have changed.`;
  const { protocol, port } = new URL(manifest.url);
  const outer = port || (protocol === 'https:' ? 443 : 80);
  return `Start a fresh container before each task, as with "docker run --rm -p 127.0.0.1:${outer}:${manifest.port} ${manifest.image.id}".`;
}

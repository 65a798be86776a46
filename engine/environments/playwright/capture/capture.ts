import { statSync } from 'node:fs';
import { CONTAINER_SCHEME } from '#shared/container.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { userPath } from '../../../support/paths.ts';
import type { Capture, CaptureContext } from '../../environment.ts';
import { captureFiles } from '../../shapes/files/capture/capture.ts';
import { FileTree } from '../../shapes/files/file-tree.ts';
import type { Snapshot } from '../../snapshot.ts';
import { firstPageOf, MANIFEST, manifestOf, PLAYWRIGHT } from '../site/manifest.ts';
import { captureAddress } from './address.ts';
import { captureHar } from './har.ts';
import { captureImage } from './image.ts';

const ARCHIVE = /\.(zip|tgz|tar|tar\.gz)$/i;

export async function captureSource(typed: string, context: CaptureContext): Promise<Capture> {
  if (typed.startsWith(CONTAINER_SCHEME)) return captureImage(typed, context);
  if (/^\s*[a-z]{2,}:\/\//i.test(typed) && !typed.startsWith('file:'))
    return captureAddress(typed.trim(), context);
  const path = userPath(typed);
  if (statSync(path).isFile() && !ARCHIVE.test(path)) {
    if (!/\.html?$/i.test(path)) return captureHar(path, context);
    throw new TaskwrightError('bad-input', `${path} is one page. Capture the folder that holds it.`);
  }
  const files = await captureFiles(PLAYWRIGHT, typed, context);
  const { snapshot } = files;
  const fault = whyNoSite(snapshot);
  if (fault) throw new TaskwrightError('bad-input', `${path} cannot be captured. ${fault}`);
  const { kind, start } = manifestOf(snapshot);
  const notes =
    kind === 'pages' && start !== '/' ? [`It has no index.html, so its first page is ${start}.`] : [];
  return { ...files, notes: [...files.notes, ...notes] };
}

/** A folder holds pages, or is one that a restore wrote. */
function whyNoSite(snapshot: Snapshot): string | undefined {
  const [tree, manifest] = [FileTree.of(snapshot), manifestOf(snapshot)];
  if (manifest.kind === 'application') return undefined;
  if (manifest.kind === 'recording') {
    const lost = manifest.exchanges.find(({ file }) => file && tree.entries.get(file)?.kind !== 'file');
    return lost && `${MANIFEST} names "${lost.file}", which is not there.`;
  }
  const har = tree.children('').find(({ name }) => /\.har$/i.test(name));
  if (har && firstPageOf(tree) !== '/')
    return `It holds the recording ${har.name}. Capture that file, unpacked, so that its cookies are removed.`;
  return firstPageOf(tree) ? undefined : 'It holds no .html page.';
}

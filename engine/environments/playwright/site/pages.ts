import { isUtf8 } from 'node:buffer';
import { lookup } from 'mrmime';
import { decoded } from '../../../support/url.ts';
import type { FileTree } from '../../shapes/files/file-tree.ts';
import { type Content, plainReply, type SiteReply } from './content.ts';
import { MANIFEST } from './manifest.ts';

const TEXT = /^text\/|json$|xml$/;

/** A folder of pages, served as a static host would. A page that it lacks is an ordinary 404. */
export function servePages(tree: FileTree, origin: string): Content {
  const isFile = (path: string): boolean => path !== MANIFEST && tree.entries.get(path)?.kind === 'file';
  const reply = (status: number, path: string): SiteReply => {
    const body = tree.objects.read(tree.file(path).hash);
    const type = lookup(path.toLowerCase()) ?? 'application/octet-stream';
    // A page in another encoding names it itself.
    const charset = TEXT.test(type) && isUtf8(body) ? '; charset=utf-8' : '';
    return { status, headers: { 'content-type': type + charset }, body };
  };
  return {
    answer({ method, url }) {
      if (url.origin !== origin) return undefined;
      if (method !== 'GET' && method !== 'HEAD') return undefined;
      const path = decoded(url.pathname).slice(1);
      const inFolder = path === '' || path.endsWith('/');
      const found = (inFolder ? [`${path}index.html`, `${path}index.htm`] : [path, `${path}.html`]).find(
        isFile,
      );
      if (found) return reply(200, found);
      if (tree.entries.get(path)?.kind === 'folder') {
        return { status: 302, headers: { location: `${url.pathname}/${url.search}` }, body: Buffer.alloc(0) };
      }
      return isFile('404.html') ? reply(404, '404.html') : plainReply(404, 'Not found');
    },
  };
}

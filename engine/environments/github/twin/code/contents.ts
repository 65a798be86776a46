import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import type { RouteTable } from '../../../twin/routes.ts';
import { Refusal, type TwinReply, Uncovered } from '../../../twin/twin.ts';
import { type Entry, MODES } from '../../git/formats.ts';
import { entryAt } from '../../git/trees.ts';
import type { Context } from '../context.ts';
import { formatOf, inFormat, notFound, refusal } from '../protocol.ts';
import { encodeBase64 } from './input.ts';
import { apiUrl, inUrl, siteUrl } from './show.ts';

const MOST_ENTRIES = 1000;
const LARGEST_INLINE = 1024 * 1024;
/** Where the site looks for a repository's README, in order. */
const README_HOMES = ['.github', '', 'docs'];

/** A file or a folder, at the ref by which it was asked for. */
export interface Item extends Entry {
  path: string;
  ref: string;
}

type Finder = (path: string) => Promise<Item | undefined>;

export const CONTENT_ROUTES: RouteTable<Context> = {
  async 'GET /repos/{owner}/{repo}/contents/{+path}'(context) {
    const find = await finderFor(context);
    return reply(context, find, await find(context.params.path ?? ''));
  },

  'GET /repos/{owner}/{repo}/readme': (context) => readme(context, README_HOMES),

  'GET /repos/{owner}/{repo}/readme/{+dir}': (context) => readme(context, [context.params.dir ?? '']),

  /** Also raw.githubusercontent.com. Where the ref ends and the path begins is found by trying. */
  async 'GET /{owner}/{repo}/raw/{+path}'({ repository, params }) {
    const steps = (params.path ?? '').split('/');
    for (let end = 1; end < steps.length; end++) {
      const sha = await repository.resolve(steps.slice(0, end).join('/'));
      const tree = sha && (await repository.commit(sha)).tree;
      const entry = tree && (await entryAt(repository.git, tree, steps.slice(end).join('/')));
      if (!entry || !hasBlob(entry)) continue;
      const body = await repository.git.read(entry.sha, 'blob');
      const type = isUtf8(body) ? 'text/plain; charset=utf-8' : 'application/octet-stream';
      return { headers: { 'content-type': type }, body };
    }
    throw new Refusal(404, Buffer.from('404: Not Found'));
  },
};

const hasBlob = ({ mode }: Entry): boolean => mode !== MODES.folder && mode !== MODES.submodule;

/** As a folder's list shows it, where a submodule is a file. */
export async function showItem(context: Context, item: Item): Promise<Record<string, unknown>> {
  const { path, ref, sha, mode } = item;
  const [isFolder, isOurs] = [mode === MODES.folder, mode !== MODES.submodule];
  const at = inUrl(`${ref}/${path}`);
  const { site, fullName } = context.where;
  const raw =
    site === 'https://github.com'
      ? `https://raw.githubusercontent.com/${fullName}`
      : siteUrl(context, '/raw');
  const _links = {
    self: apiUrl(context, `/contents/${inUrl(path)}?ref=${inUrl(ref)}`),
    git: isOurs ? apiUrl(context, `/git/${isFolder ? 'trees' : 'blobs'}/${sha}`) : null,
    html: isOurs ? siteUrl(context, `/${isFolder ? 'tree' : 'blob'}/${at}`) : null,
  };
  return {
    name: posix.basename(path),
    path,
    sha,
    size: hasBlob(item) ? await context.repository.git.sizeOf(sha) : 0,
    url: _links.self,
    html_url: _links.html,
    git_url: _links.git,
    download_url: hasBlob(item) ? `${raw}/${at}` : null,
    type: isFolder ? 'dir' : mode === MODES.link ? 'symlink' : 'file',
    _links,
  };
}

async function finderFor({ repository, query }: Context): Promise<Finder> {
  if (repository.isEmpty) throw refusal(404, 'This repository is empty.');
  const ref = query.get('ref') || repository.defaultBranch;
  const sha = await repository.resolve(ref);
  if (!sha) throw refusal(404, `No commit found for the ref ${ref}`);
  const { tree } = await repository.commit(sha);
  return async (path) => {
    const entry = await entryAt(repository.git, tree, path);
    return entry && { ...entry, ref, path: path.split('/').filter(Boolean).join('/') };
  };
}

async function itemsIn({ repository }: Context, { sha, path, ref }: Item): Promise<Item[]> {
  return (await repository.git.tree(sha)).map((entry) => ({
    ...entry,
    ref,
    path: posix.join(path, entry.name),
  }));
}

async function readme(context: Context, homes: string[]): Promise<TwinReply> {
  const find = await finderFor(context);
  for (const home of homes) {
    const folder = await find(home);
    const items = folder?.mode === MODES.folder ? await itemsIn(context, folder) : [];
    const all = items.filter((item) => hasBlob(item) && /(^|\/)readme(\.\w+)?$/i.test(item.path));
    if (all.length > 0) return reply(context, find, all.find(({ path }) => /\.md$/i.test(path)) ?? all[0]);
  }
  throw notFound();
}

async function reply(context: Context, find: Finder, item: Item | undefined): Promise<TwinReply> {
  if (!item) throw notFound();
  const { git } = context.repository;
  const format = formatOf(context.request);
  if (format === 'html') throw new Uncovered('files rendered as HTML');
  const shown = await showItem(context, item);

  if (item.mode === MODES.folder) {
    const items = (await itemsIn(context, item)).slice(0, MOST_ENTRIES);
    const entries = await Promise.all(items.map((each) => showItem(context, each)));
    return { body: format === 'object' ? { ...shown, entries } : entries };
  }
  if (item.mode === MODES.submodule)
    return { body: { ...shown, type: 'submodule', submodule_git_url: await sourceOf(context, find, item) } };

  const bytes = await git.read(item.sha, 'blob');
  const target = item.mode === MODES.link && (await find(posix.join(item.path, '..', String(bytes))));
  if (target && hasBlob(target) && target.mode !== MODES.link) return reply(context, find, target);
  if (format === 'raw') return inFormat(format, bytes);
  if (item.mode === MODES.link) return { body: { ...shown, target: String(bytes) } };
  const fits = bytes.length <= LARGEST_INLINE;
  return { body: { ...shown, content: fits ? encodeBase64(bytes) : '', encoding: fits ? 'base64' : 'none' } };
}

async function sourceOf({ repository }: Context, find: Finder, { path }: Item): Promise<string> {
  const list = await find('.gitmodules');
  const sections =
    list && hasBlob(list) ? String(await repository.git.read(list.sha, 'blob')).split(/^\s*\[/m) : [];
  const own = sections.find((section) => /^\s*path\s*=\s*(.*?)\s*$/m.exec(section)?.[1] === path);
  return /^\s*url\s*=\s*(\S+)/m.exec(own ?? '')?.[1] ?? '';
}

import { join } from 'node:path';
import { describeError } from '#shared/errors.ts';
import { type Door, openDoor } from '../../../support/door.ts';
import type { Job } from '../../../support/job.ts';
import type { TemporaryFolder } from '../../../workspace/scratch.ts';
import type { StartContext } from '../../environment.ts';
import { FileTree } from '../../shapes/files/file-tree.ts';
import type { Snapshot } from '../../snapshot.ts';
import { Application } from './application.ts';
import { type Content, plainReply, type SiteReply, type SiteRequest } from './content.ts';
import { type Manifest, manifestOf } from './manifest.ts';
import { concealUrl, normaliseBody } from './normalise.ts';
import { servePages } from './pages.ts';
import { SiteProxy } from './proxy.ts';
import { serveRecording } from './recording.ts';
import { isToken } from './tokens.ts';

/** A request that may have changed an application. */
export interface Write {
  method: string;
  /** With its query. */
  path: string;
  /** Normalised, and without tokens, so that the same act gives the same text. */
  body: string;
}

/** What a sandbox serves. */
export interface Site extends AsyncDisposable {
  /** Its origin, with no slash at the end: `{{root}}`. Only the proxy can reach it. */
  readonly url: string;
  /** The address of its first page. */
  readonly startUrl: string;
  /** Whether requests can change it. Only an application's can. */
  readonly changes: boolean;
  /**
   * One HTTP proxy, on loopback and behind a door. It also takes a client that believes it has reached the
   * site itself. Its certificate is signed by nobody, so a client must accept any.
   */
  readonly proxy: { url: string; socket: string };
  /** The requests that it had no answer to since this was last called, such as "GET https://a.example/b". */
  takeMisses(): string[];
  /** Since it was started or reset. */
  writes(): Write[];
  /** Makes it as it was at the start. */
  reset(job?: Job): Promise<void>;
}

const READS = ['GET', 'HEAD', 'OPTIONS'];

export async function startSite(
  snapshot: Snapshot,
  context: Pick<StartContext, 'scratch' | 'job'>,
): Promise<Site> {
  const manifest = manifestOf(snapshot);
  const content = await contentOf(manifest, FileTree.of(snapshot), context.job);
  const site = new ServedSite(manifest, content, context.scratch.forSockets());
  try {
    return await site.listen();
  } catch (error) {
    await site[Symbol.asyncDispose]();
    throw error;
  }
}

function contentOf(manifest: Manifest, tree: FileTree, job: Job): Content | Promise<Content> {
  if (manifest.kind === 'application') return Application.start(manifest, job);
  return manifest.kind === 'pages'
    ? servePages(tree, manifest.url)
    : serveRecording(manifest.exchanges, tree);
}

class ServedSite implements Site {
  readonly url: string;
  readonly startUrl: string;
  readonly changes: boolean;
  readonly proxy: Site['proxy'];
  readonly #content: Content;
  readonly #sockets: TemporaryFolder;
  readonly #server = new SiteProxy((request) => this.#answer(request));
  readonly #misses = new Set<string>();
  #door: Door | undefined;
  #writes: Write[] = [];

  constructor({ kind, url, start }: Manifest, content: Content, sockets: TemporaryFolder) {
    this.url = url;
    this.startUrl = url + start;
    this.changes = kind === 'application';
    this.proxy = { url: '', socket: '' };
    this.#content = content;
    this.#sockets = sockets;
  }

  async listen(): Promise<this> {
    this.#door = await openDoor(join(this.#sockets.path, 'site'), (visitor) => this.#server.accept(visitor));
    this.proxy.socket = this.#door.address;
    this.proxy.url = `http://127.0.0.1:${await this.#server.listen({ host: '127.0.0.1', port: 0 })}`;
    return this;
  }

  takeMisses(): string[] {
    const misses = [...this.#misses];
    this.#misses.clear();
    return misses;
  }

  writes(): Write[] {
    return [...this.#writes];
  }

  async reset(job?: Job): Promise<void> {
    await this.#content.reset?.(job);
    this.#writes = [];
    this.#misses.clear();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    using _sockets = this.#sockets;
    await this.#door?.[Symbol.asyncDispose]();
    await this.#server[Symbol.asyncDispose]();
    await this.#content.dispose?.();
  }

  async #answer(request: SiteRequest): Promise<SiteReply> {
    const { method, url, headers, body } = request;
    if (this.changes && url.origin === this.url && !READS.includes(method)) {
      const path = concealUrl(url.pathname + url.search, isToken);
      this.#writes.push({ method, path, body: normaliseBody(body, headers['content-type'], isToken) });
    }
    let miss = `${method} ${url.href}`;
    try {
      const reply = await this.#content.answer(request);
      if (reply) return reply;
    } catch (error) {
      miss += ` (${describeError(error).message})`;
    }
    // A browser asks for it of its own accord.
    if (url.pathname === '/favicon.ico') return plainReply(404, 'Not found');
    this.#misses.add(miss);
    return plainReply(502, `This copy of the site has no answer to ${miss}`);
  }
}

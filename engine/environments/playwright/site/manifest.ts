import { z } from 'zod';
import { parseJson } from '../../../support/json.ts';
import { decodeTyped } from '../../../support/text.ts';
import type { ObjectStore } from '../../../workspace/objects.ts';
import type { Entry } from '../../shapes/files/entries.ts';
import { FileTree } from '../../shapes/files/file-tree.ts';
import type { Snapshot } from '../../snapshot.ts';

export const PLAYWRIGHT = 'playwright';
/** In the root of a state. A folder of pages needs none. */
export const MANIFEST = 'taskwright-site.json';
/** The address of a site that has none. No resolver answers for `.invalid`. */
export const OWN_ADDRESS = 'http://site.invalid';

const Address = z.url({ protocol: /^https?$/ });
const Origin = Address.transform((url) => new URL(url).origin);

/** One request of a recording, and its reply. */
export const Exchange = z.object({
  method: z.string(),
  url: Address,
  /** The request's body, normalised. */
  sent: z.string().optional(),
  status: z.int().min(200).max(999),
  headers: z.record(z.string(), z.string()),
  /** Where in the state the reply's body is, unless it is empty. */
  file: z.string().optional(),
});
export type Exchange = z.infer<typeof Exchange>;

const common = {
  url: Origin.default(OWN_ADDRESS),
  /** The path of the first page. */
  start: z.string().startsWith('/').default('/'),
};

export const Manifest = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('pages'), ...common }),
  z.object({ kind: z.literal('recording'), ...common, exchanges: z.array(Exchange) }),
  z.object({
    kind: z.literal('application'),
    ...common,
    /** The name is for readers. Only the id is run. */
    image: z.object({ name: z.string(), id: z.string().regex(/^sha256:[0-9a-f]{64}$/) }),
    port: z.int().min(1).max(65535),
    readySeconds: z.number().positive(),
  }),
]);
export type Manifest = z.infer<typeof Manifest>;
export type ManifestOf<Kind> = Extract<Manifest, { kind: Kind }>;

/** A website's state has one part, `files`. */
export function snapshotOf(entries: Iterable<[string, Entry]>, objects: ObjectStore): Snapshot {
  return new FileTree(entries, objects).asState(PLAYWRIGHT);
}

export function manifestOf(snapshot: Snapshot): Manifest {
  const tree = FileTree.of(snapshot);
  if (!tree.has(MANIFEST)) return { kind: 'pages', url: OWN_ADDRESS, start: firstPageOf(tree) ?? '/' };
  return parseJson(decodeTyped(tree.objects.read(tree.file(MANIFEST).hash), MANIFEST), MANIFEST, Manifest);
}

/** The path of a folder's front page: its index, or else the page nearest to its root. */
export function firstPageOf(tree: FileTree): string | undefined {
  if (tree.has('index.html') || tree.has('index.htm')) return '/';
  const rank = (path: string): number => path.split('/').length * 2 - Number(/\/index\.html?$/.test(path));
  const pages = Array.from(tree.files(), ([path]) => path).filter((path) => /\.html?$/i.test(path));
  const [first] = pages.sort((a, b) => rank(a) - rank(b));
  return first && `/${first.split('/').map(encodeURIComponent).join('/')}`;
}

import { lookup, mimes } from 'mrmime';
import { sha256 } from '../../../support/hash.ts';
import { parentOf } from '../../../support/paths.ts';
import { decoded } from '../../../support/url.ts';
import type { Exchange } from '../site/manifest.ts';
import { keyOf } from '../site/recording.ts';

const LONGEST_NAME = 60;
const DEEPEST = 8;
const USUAL_ENDINGS: Record<string, string> = {
  'text/html': 'html',
  'text/plain': 'txt',
  'image/jpeg': 'jpg',
  'application/javascript': 'js',
};

/** A name that every system can hold, in one case since some tell none apart. */
const safe = (name: string): string =>
  decoded(name)
    .toLowerCase()
    .replace(/[^\w.-]+/g, '_')
    .slice(-LONGEST_NAME)
    .replace(/^\.|\.$|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))/g, '_');

function wantedPath({ url, headers }: Exchange): string {
  const { host, pathname } = new URL(url);
  const folders = pathname.split('/').map(safe);
  const name = folders.pop() || 'index';
  const type = headers['content-type']?.split(';')[0]?.trim().toLowerCase() ?? '';
  const ending = USUAL_ENDINGS[type] ?? Object.keys(mimes).find((each) => mimes[each] === type);
  const fits = !ending || (name.includes('.') && lookup(name) === lookup(ending));
  return [safe(host), ...folders.filter(Boolean).slice(0, DEEPEST), fits ? name : `${name}.${ending}`].join(
    '/',
  );
}

/** Where each reply's body goes: under its host and path, so that a recording can be browsed like a folder. */
export function fileNamesOf(exchanges: readonly Exchange[]): Map<Exchange, string> {
  const wanted = new Map(exchanges.map((exchange) => [exchange, wantedPath(exchange)]));
  const taken = new Set<string>();
  for (const path of wanted.values())
    for (let folder = parentOf(path); folder; folder = parentOf(folder)) taken.add(folder);
  for (const [exchange, path] of wanted) {
    const isPlain = exchange.method === 'GET' && !exchange.url.includes('?') && !taken.has(path);
    if (!isPlain)
      wanted.set(exchange, path.replace(/(\.[^./]+)?$/, `~${sha256(keyOf(exchange)).slice(0, 10)}$1`));
    else taken.add(path);
  }
  return wanted;
}

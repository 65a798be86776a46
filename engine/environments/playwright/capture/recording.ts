import { isUtf8 } from 'node:buffer';
import { validateHeaderName, validateHeaderValue } from 'node:http';
import { count, sample } from '#shared/format.ts';
import { pacer } from '../../../support/job.ts';
import { byCodeUnit } from '../../../support/paths.ts';
import { decoded } from '../../../support/url.ts';
import type { Capture, CaptureContext } from '../../environment.ts';
import type { Exchange } from '../site/manifest.ts';
import { concealUrl, normaliseBody } from '../site/normalise.ts';
import { keyOf } from '../site/recording.ts';
import { isSecret, namesPassword } from '../site/tokens.ts';
import { fileNamesOf } from './file-names.ts';
import { Scrubber } from './scrubber.ts';
import { headerOf, type Seen, shortly } from './seen.ts';
import { stateOf } from './state.ts';

/** The headers that decide what a page does. The rest are about one visit, or about getting there. */
const KEPT =
  /^(content-(type|disposition|language)|location|refresh|link|access-control-(allow|expose)-.*|x-(total|page|per-page|next|prev|pagination|wp-total|inertia).*)$/;
const WITH_ADDRESS = ['location', 'refresh', 'link'];
const TEXT = /^text\/|json|xml|javascript/i;

interface Reply {
  exchange: Exchange;
  body: Buffer;
}

/** Makes a state of what a browser saw, without its secrets. `first` is the address of its first page. */
export async function recordingOf(
  seen: readonly Seen[],
  first: string,
  { objects, job }: Pick<CaptureContext, 'objects' | 'job'>,
): Promise<Omit<Capture, 'source'> & { address: string }> {
  const scrubber = new Scrubber();
  const pace = pacer(job, 'Removing cookies and tokens');
  const replies: Reply[] = [];
  for (const each of seen) {
    replies.push(learnFrom(each, scrubber));
    await pace();
  }
  const start = new URL(scrubber.sweep(concealUrl(first, scrubber.hides('query'))));

  const kept = new Map<string, Reply>();
  const ambiguous = new Set<string>();
  for (const reply of replies) {
    const now = swept(reply, scrubber);
    const key = keyOf(now.exchange);
    const before = kept.get(key);
    if (before && (!before.body.equals(now.body) || before.exchange.status !== now.exchange.status))
      ambiguous.add(key);
    // A page that was first refused and then shown, as after signing in, stays shown.
    if (!before || succeeded(now) || !succeeded(before)) kept.set(key, now);
    await pace();
  }

  const ordered = [...kept].sort(([a], [b]) => byCodeUnit(a, b)).map(([, reply]) => reply);
  const names = fileNamesOf(ordered.filter(({ body }) => body.length > 0).map(({ exchange }) => exchange));
  const files = new Map<string, Buffer>();
  const exchanges = ordered.map(({ exchange, body }) => {
    const file = names.get(exchange);
    if (file) files.set(file, body);
    return { ...exchange, file };
  });
  const several = [...ambiguous].map((key) => shortly(kept.get(key)?.exchange.url ?? ''));
  const manifest = { url: start.origin, start: start.pathname + start.search, exchanges };
  return {
    snapshot: stateOf({ kind: 'recording', ...manifest }, files, objects),
    address: manifest.url + manifest.start,
    notes: [
      `Recorded ${count(exchanges.length, 'request')}, replayed at ${manifest.url}.`,
      ...scrubber.notes(),
      ...(several.length > 0
        ? [
            `${count(several.length, 'request')} had several replies, and will always get the last that succeeded: ${sample(several)}.`,
          ]
        : []),
    ],
  };
}

/** A login that succeeds often redirects, where one with a wrong password shows its page again. */
const succeeded = ({ exchange: { status, sent = '' } }: Reply): boolean =>
  status < (namesPassword(decoded(sent)) ? 400 : 300);

function learnFrom(seen: Seen, scrubber: Scrubber): Reply {
  const { method, status, body } = seen;
  const inAddress = scrubber.hides('query');
  scrubber.learnHeaders([...seen.requestHeaders, ...seen.headers]);
  scrubber.learnBody(body, headerOf(seen.headers, 'content-type'));
  const headers: Record<string, string> = {};
  for (const { name: spelt, value } of seen.headers) {
    const name = spelt.toLowerCase();
    if (
      !KEPT.test(name) ||
      (isSecret(name, value) && !name.startsWith('access-control-')) ||
      !canBeSent(name, value)
    )
      continue;
    headers[name] = WITH_ADDRESS.includes(name) ? concealUrl(value, inAddress) : value;
  }
  // A HAR file holds a text as Unicode, whatever it came as.
  const type = headers['content-type'];
  if (type && TEXT.test(type) && isUtf8(body))
    headers['content-type'] = `${type.split(';')[0]}; charset=utf-8`;
  const sent = normaliseBody(
    seen.sent,
    headerOf(seen.requestHeaders, 'content-type'),
    scrubber.hides('form'),
  );
  const url = concealUrl(new URL(seen.url).href, inAddress).replace(/#.*/, '');
  return { exchange: { method, url, sent, status, headers }, body };
}

function swept({ exchange, body }: Reply, scrubber: Scrubber): Reply {
  const { origin, href } = new URL(exchange.url);
  const headers = Object.entries(exchange.headers)
    .sort(([a], [b]) => byCodeUnit(a, b))
    .map(([name, value]) => [name, scrubber.sweep(value)]);
  return {
    exchange: {
      ...exchange,
      url: origin + scrubber.sweep(href.slice(origin.length)),
      sent: scrubber.sweep(exchange.sent ?? '') || undefined,
      headers: Object.fromEntries(headers),
    },
    body: scrubber.sweepBody(body),
  };
}

function canBeSent(name: string, value: string): boolean {
  try {
    validateHeaderName(name);
    validateHeaderValue(name, value);
    return true;
  } catch {
    return false;
  }
}

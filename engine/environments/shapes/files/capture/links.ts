import { badInput } from '#shared/errors.ts';
import { childOf, nameOf, parentOf } from '../../../../support/paths.ts';
import type { Listing } from './listing.ts';
import type { Found } from './source.ts';

const MAX_HOPS = 40;

type Link = Found & { kind: 'link' };

export interface LinkNotes {
  copied: string[];
  dangling: string[];
}

/**
 * Replaces each link with a copy of what it points to, as MCPMark does before every run. So a verifier
 * meets the same tree here and there, and no stored state can point outside itself.
 */
export function resolveLinks(listing: Listing): LinkNotes {
  const original = new Map(listing.entries);
  const notes: LinkNotes = { copied: [], dangling: [] };
  const links = [...original].filter((pair): pair is [string, Link] => pair[1].kind === 'link');
  if (links.length === 0) return notes;

  const children = new Map<string, string[]>();
  for (const path of original.keys()) {
    const siblings = children.get(parentOf(path)) ?? [];
    siblings.push(nameOf(path));
    children.set(parentOf(path), siblings);
  }

  const copy = (from: string, to: string, within: string[]): void => {
    const found = original.get(from);
    if (found?.kind === 'link') {
      const target = follow(original, from, found, 0);
      if (target === undefined) return void notes.dangling.push(to);
      if (target === '' || [...within, from].some((path) => path.startsWith(`${target}/`))) {
        throw badInput(`The link "${from}" leads back to a folder that holds it. Remove the link.`);
      }
      if (!found.hard) notes.copied.push(to);
      copy(target, to, [...within, from]);
    } else if (found) {
      listing.add(found, to);
      for (const name of children.get(from) ?? []) copy(childOf(from, name), childOf(to, name), within);
    }
  };

  for (const [path] of links) {
    listing.entries.delete(path);
    copy(path, path, []);
  }
  return notes;
}

/** Where a link ends, walking one name at a time as the system would. Undefined if nothing is there. */
function follow(
  entries: ReadonlyMap<string, Found>,
  path: string,
  link: Link,
  hops: number,
): string | undefined {
  const leaves = (): Error =>
    badInput(
      `The link "${path}" points to ${link.target}, outside the root. Remove it, or put a copy in its place.`,
    );
  if (hops > MAX_HOPS) throw badInput(`The link "${path}" leads back to itself. Remove the link.`);
  if (/^(\/|[a-z]:\/)/i.test(link.target)) throw leaves();

  let at = link.hard ? '' : parentOf(path);
  let dangles = false;
  for (const name of link.target.split('/')) {
    if (name === '' || name === '.') continue;
    if (name === '..' && at === '') throw leaves();
    at = name === '..' ? parentOf(at) : childOf(at, name);
    const found = entries.get(at);
    const end = found?.kind === 'link' ? follow(entries, at, found, hops + 1) : at;
    dangles ||= end === undefined || (at !== '' && !found);
    at = end ?? at;
  }
  return dangles ? undefined : at;
}

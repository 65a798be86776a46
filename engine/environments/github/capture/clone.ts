import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { badInput } from '#shared/errors.ts';
import { ifPresent } from '../../../support/system-errors.ts';
import { isRefName, isSha } from '../git/formats.ts';

export const HEADS = 'refs/heads/';
export const TAGS = 'refs/tags/';

/**
 * All that is taken from someone's repository. It is read as plain files: git never runs there, so none of its
 * hooks, settings, filters, remotes or submodules can.
 */
export interface Clone {
  /** SHAs, by full name. */
  refs: Map<string, string>;
  /** The branch that is checked out. */
  head?: string;
  /** The branch that is the default where it was cloned from. */
  originHead?: string;
  /** Its folder of objects. */
  objects: string;
}

/** Undefined if `folder` is no repository. It may be a work tree, a linked one, or a git directory. */
export function readClone(folder: string): Clone | undefined {
  const dotGit = join(folder, '.git');
  const linked = /^gitdir: (.+)/.exec(lineOf(dotGit) ?? '')?.[1];
  const own = linked ? resolve(folder, linked) : existsSync(dotGit) ? dotGit : folder;
  const common = resolve(own, lineOf(join(own, 'commondir')) ?? '.');
  if (!existsSync(join(own, 'HEAD')) || !existsSync(join(common, 'objects'))) return undefined;
  if (existsSync(join(common, 'shallow')))
    throw badInput(
      'It is a shallow clone, which lacks part of its history. Run "git fetch --unshallow" there.',
    );
  if (existsSync(join(common, 'reftable')))
    throw badInput('Its refs are in a reftable. Capture a clone that is made with --ref-format=files.');
  const target = (path: string, prefix: string): string | undefined =>
    lineOf(path)?.match(`^ref: ${prefix}(.+)`)?.[1];
  return {
    refs: readRefs(common),
    head: target(join(own, 'HEAD'), HEADS),
    originHead: target(join(common, 'refs/remotes/origin/HEAD'), 'refs/remotes/origin/'),
    objects: join(common, 'objects'),
  };
}

/** A loose ref outdates a packed one. */
export function readRefs(folder: string): Map<string, string> {
  const packed = Array.from(
    (textOf(join(folder, 'packed-refs')) ?? '').matchAll(/^([0-9a-f]+) (\S+)/gm),
    ([, sha = '', ref = '']) => [ref, sha] as const,
  );
  const loose = (path: string): (readonly [string, string])[] =>
    (ifPresent(() => readdirSync(join(folder, path), { withFileTypes: true })) ?? []).flatMap((entry) => {
      const ref = `${path}/${entry.name}`;
      return entry.isDirectory() ? loose(ref) : [[ref, lineOf(join(folder, ref)) ?? ''] as const];
    });
  const refs = [...packed, ...loose('refs')];
  if (refs.some(([, sha]) => /^[0-9a-f]{64}$/.test(sha)))
    throw badInput('Its objects are named by SHA-256, and GitHub has only SHA-1.');
  return new Map(refs.filter(([ref, sha]) => isRefName(ref) && isSha(sha)));
}

export const refsIn = (refs: Clone['refs'], ...prefixes: string[]): Clone['refs'] =>
  new Map([...refs].filter(([ref]) => prefixes.some((prefix) => ref.startsWith(prefix))));

/** Only of a plain file, since a pipe would never end. */
const textOf = (path: string): string | undefined =>
  ifPresent(() => (statSync(path).isFile() ? readFileSync(path, 'utf8') : undefined));

const lineOf = (path: string): string | undefined => textOf(path)?.trim();

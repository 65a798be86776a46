import { badInput, type TaskwrightError } from '#shared/errors.ts';
import { formatBytes } from '#shared/format.ts';
import { parentOf, staysInside } from '../../../../support/paths.ts';
import { LIMITS } from '../../../limits.ts';
import type { Found } from './source.ts';

const SMALLER = 'Capture a smaller part of it.';

/** What a source holds, by tidied path. Each entry keeps the path that its source knows it by. */
export class Listing {
  readonly entries = new Map<string, Found>();
  #bytes = 0;
  #count = 0;

  add(found: Found, at = found.path): void {
    const path = tidy(at);
    if (path === '') return;
    this.#admit(path, found);
    const existing = this.entries.get(path);
    if (existing && existing.kind !== found.kind) throw clash(path, existing, found.kind);
    // Archives may leave folders out.
    const parent = this.entries.get(parentOf(path));
    if (!parent) this.add({ kind: 'folder', path: parentOf(path), modified: found.modified });
    else if (parent.kind !== 'folder') throw clash(parentOf(path), parent, 'folder');
    this.entries.set(path, found);
  }

  #admit(path: string, found: Found): void {
    const names = path.split('/');
    this.#bytes += found.kind === 'file' ? found.size : 0;
    checkCount(++this.#count);
    if (this.#bytes > LIMITS.bytes) {
      throw badInput(`With "${path}" its size is over the limit of ${formatBytes(LIMITS.bytes)}. ${SMALLER}`);
    }
    if (names.length > LIMITS.depth) {
      throw badInput(`"${names[0]}" is nested deeper than the limit of ${LIMITS.depth} folders. ${SMALLER}`);
    }
    if (names.some((name) => Buffer.byteLength(name) > LIMITS.nameBytes)) {
      throw badInput(`"${path}" has a name longer than the limit of ${LIMITS.nameBytes} bytes. Rename it.`);
    }
  }
}

export function checkCount(entries: number): void {
  if (entries <= LIMITS.entries) return;
  throw badInput(
    `It has more files and folders than the limit of ${LIMITS.entries.toLocaleString('en-US')}. ${SMALLER}`,
  );
}

function tidy(path: string): string {
  const tidied = path
    .split('/')
    .filter((name) => name !== '' && name !== '.')
    .join('/');
  if (/^(\/|[a-z]:\/)/i.test(path) || (tidied !== '' && !staysInside(tidied))) {
    throw badInput(`The entry "${path}" leaves the root. Make the archive again from inside its folder.`);
  }
  return tidied;
}

function clash(path: string, existing: Found, kind: Found['kind']): TaskwrightError {
  return badInput(`"${path}" is listed both as a ${existing.kind} and as a ${kind}. Make the archive again.`);
}

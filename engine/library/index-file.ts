import { readFileSync } from 'node:fs';
import { ENVIRONMENTS } from '../environments/registry.ts';
import { sha256 } from '../support/hash.ts';
import { VERSION } from '../support/package.ts';
import { errnoOf } from '../support/system-errors.ts';
import { GATES } from '../validation/gates/gates.ts';
import { writeLocalText } from '../workspace/local-files.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { Entry } from './entry.ts';

const FILE = 'library.index';

/** Raise it when an entry's fields change, or how they are derived. */
const LAYOUT = 2;

/** The first line. It fits only the same entries, of the same folder, derived by the same rules. */
function sealOf({ root }: Workspace, body: Uint8Array | string): string {
  const rules = [VERSION, LAYOUT, GATES.map(({ name }) => name), ENVIRONMENTS.map(({ kind }) => kind)];
  return sha256(JSON.stringify([root, rules, sha256(body)]));
}

/** An index that is missing, damaged or someone else's is an empty one. */
export function loadIndex(workspace: Workspace): Entry[] {
  try {
    const bytes = readFileSync(workspace.scratch.path(FILE));
    const body = bytes.subarray(bytes.indexOf('\n') + 1);
    const seal = bytes.subarray(0, bytes.indexOf('\n')).toString();
    return seal === sealOf(workspace, body) ? JSON.parse(body.toString()) : [];
  } catch {
    return [];
  }
}

/** A workspace that is read-only, or a disk that is full, only makes the next start slower. */
export function saveIndex(workspace: Workspace, entries: Entry[]): void {
  const { scratch } = workspace;
  const body = JSON.stringify(entries);
  try {
    writeLocalText(scratch, scratch.path(FILE), `${sealOf(workspace, body)}\n${body}`);
  } catch (error) {
    if (!errnoOf(error)) throw error;
  }
}

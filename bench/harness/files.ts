import { randomBytes } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export interface Files {
  count: number;
  bytesEach: number;
  /** How many share a subfolder. Without it, all lie at the top. */
  perFolder?: number;
}

/** The bytes are random, so that nothing is saved by compressing them or by storing equal files once. */
export function makeFiles(root: string, { count, bytesEach, perFolder }: Files): void {
  for (let index = 0; index < count; index++) {
    const folder = perFolder ? join(root, `folder-${Math.floor(index / perFolder)}`) : root;
    if (index % (perFolder ?? count) === 0) mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `file-${index}.bin`), randomBytes(bytesEach));
  }
}

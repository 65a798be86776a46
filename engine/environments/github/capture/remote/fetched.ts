import { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { sha256 } from '../../../../support/hash.ts';
import { ifPresent } from '../../../../support/system-errors.ts';
import { readLocal, writeLocal } from '../../../../workspace/local-files.ts';
import { removeFolder, type Scratch } from '../../../../workspace/scratch.ts';

/** After this, what was fetched says too little about the repository as it is. */
const FRESH_MS = 24 * 3600_000;
const STARTED = 'started';

export const Page = z.object({ body: z.unknown(), next: z.string().optional() });
export type Page = z.infer<typeof Page>;

/** What a capture has fetched so far, kept until one succeeds, so that the next try goes on from there. */
export class Fetched {
  /** Where its git objects go. */
  readonly repository: string;
  /** How many replies came from an earlier try. */
  reused = 0;
  readonly #scratch: Scratch;
  readonly #folder: string;

  constructor(scratch: Scratch, repository: string) {
    this.#scratch = scratch;
    const all = scratch.path('captures', 'github');
    this.#folder = join(all, sha256(repository).slice(0, 16));
    this.repository = join(this.#folder, 'repository.git');
    for (const name of ifPresent(() => readdirSync(all)) ?? []) {
      const started = ifPresent(() => statSync(join(all, name, STARTED)).mtimeMs) ?? 0;
      if (Date.now() - started > FRESH_MS) removeFolder(join(all, name));
    }
    if (existsSync(this.#folder)) return;
    mkdirSync(this.#folder, { recursive: true });
    writeFileSync(join(this.#folder, STARTED), '');
  }

  async page(url: string, fetch: () => Promise<Page>): Promise<Page> {
    const path = join(this.#folder, `${sha256(url)}.json`);
    const kept = readLocal(path, Page);
    if (kept) this.reused++;
    const page = kept ?? (await fetch());
    if (!kept) writeLocal(this.#scratch, path, page);
    return page;
  }

  discard(): void {
    removeFolder(this.#folder);
  }
}

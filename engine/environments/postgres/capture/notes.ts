import { sample } from '#shared/format.ts';

const NAMED = 6;

/** What a capture left out or changed. Each kind of thing is said once, with its cases. */
export class Notes {
  readonly #cases = new Map<string, Set<string>>();

  add(what: string, ...cases: string[]): void {
    if (cases.length > 0) this.#cases.set(what, new Set([...(this.#cases.get(what) ?? []), ...cases]));
  }

  list(): string[] {
    return Array.from(this.#cases, ([what, cases]) => `${what}: ${sample([...cases], NAMED)}.`);
  }
}

import type { Snippet } from '#shared/snippet.ts';
import type { Environment } from '../../environments/environment.ts';
import { CHECK_PREFIX, Library } from './library.ts';

export function snippetsFor(environment: Environment): Snippet[] {
  const library = new Library(environment);
  return library.examples.map(({ name, code }) => ({
    name: name.slice(CHECK_PREFIX.length),
    description: /"""(.*)"""/.exec(code)?.[1] ?? '',
    body: code,
    ...library.needsOf(code),
  }));
}

/** A verifier to write by hand. It has one check to start from, and so fails until that is filled in. */
export function blankVerifier(environment: Environment): string {
  const library = new Library(environment);
  return library.script(library.examples.slice(0, 1).map(({ code }) => code));
}

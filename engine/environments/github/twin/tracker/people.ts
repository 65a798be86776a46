import type { Context } from '../context.ts';
import { OWNER } from '../protocol.ts';
import { namesOf, sameName, Tracker } from './tracker.ts';

/** Who can be assigned, or asked for a review: the owner, whoever is or was, and the authors of the default branch. */
export async function collaborators({ store, initial, repository }: Context): Promise<string[]> {
  const head = repository.head(repository.defaultBranch);
  const logins = new Set([OWNER]);
  for (const { fields } of [...initial.childrenOf(initial.root.id), ...Tracker.of(store).items])
    for (const login of [...namesOf(fields.assignees), ...namesOf(fields.reviewers)]) logins.add(login);
  for (const sha of head ? await repository.log(head) : [])
    logins.add(repository.loginOf((await repository.commit(sha)).author.email) ?? OWNER);
  return [...logins].sort();
}

/** Each login as its account spells it, or undefined for one that is no collaborator's. */
export async function asCollaborators(context: Context, logins: string[]): Promise<(string | undefined)[]> {
  const known = logins.every((login) => login === OWNER) ? [OWNER] : await collaborators(context);
  return logins.map((login) => known.find((each) => sameName(each, login)));
}

/** As a field holds names. */
export const nameList = (names: readonly (string | undefined)[]): string[] =>
  [...new Set(names)].filter((name) => name !== undefined).sort();

export const without = (names: unknown, gone: readonly unknown[]): string[] =>
  namesOf(names).filter((name) => !gone.some((each) => sameName(each, name)));

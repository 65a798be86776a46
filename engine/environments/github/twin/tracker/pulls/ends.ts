import type { StoredRecord } from '#shared/records.ts';
import { Uncovered } from '../../../../twin/twin.ts';
import { isSha } from '../../../git/formats.ts';
import { headOfPull } from '../../../git/mirror.ts';
import type { Context } from '../../context.ts';
import { isOpen, numberOf } from '../tracker.ts';

/** The commits that a pull request compares. */
export interface Ends {
  base: string;
  head: string;
}

/** GitHub rebases no more commits. */
const MOST_REBASED = 100;
const NO_COMMIT = '0'.repeat(40);

export const refOf = (pull: StoredRecord): string => headOfPull(numberOf(pull));

/** The best first. An open one follows its branches, and a closed one stays as it was. A mutator may have removed any. */
function candidates({ repository }: Context): (pull: StoredRecord) => Record<keyof Ends, string[]> {
  const refs = repository.refs();
  const usual = repository.head(repository.defaultBranch);
  return (pull) => {
    const { fields, meta } = pull;
    const [base, head] = [fields.base, fields.head].map((name) => refs.get(`refs/heads/${name}`));
    return {
      base: [isOpen(pull) && base, meta?.base_sha, base, usual].filter(isSha),
      head: [isOpen(pull) && head, refs.get(refOf(pull)), meta?.head_sha, head].filter(isSha),
    };
  };
}

/** What replies name. It asks git nothing, so that lists are fast. */
export function namedEnds(context: Context): (pull: StoredRecord) => Ends {
  const of = candidates(context);
  return (pull) => {
    const { base, head } = of(pull);
    return { base: base[0] ?? NO_COMMIT, head: head[0] ?? base[0] ?? NO_COMMIT };
  };
}

/** Ends that git has. One with no head left, which only a mutator makes, changes nothing. */
export async function endsOf(context: Context, pull: StoredRecord): Promise<Ends> {
  const held = async (shas: string[]): Promise<string | undefined> => {
    for (const sha of shas) if (await context.repository.git.find(sha)) return sha;
    return undefined;
  };
  const named = candidates(context)(pull);
  const base = await held(named.base);
  const head = (await held(named.head)) ?? (pull.meta?.id ? undefined : base);
  if (!base || !head)
    throw new Uncovered(`the commits of pull request #${numberOf(pull)}, which the state lacks`);
  return { base, head };
}

/** Trying it takes a process for each commit, which a plain line from the base has no need of. */
export async function canRebase({ repository }: Context, { base, head }: Ends): Promise<boolean> {
  const shas = await repository.commitsBetween(base, head);
  if (shas.length > MOST_REBASED) return false;
  const commits = await Promise.all(shas.map((sha) => repository.commit(sha)));
  const isLine = commits.every(({ parents }, index) => parents.join() === (shas[index - 1] ?? base));
  return isLine || repository.canMerge(base, head, 'rebase');
}

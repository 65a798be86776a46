import { count, sample } from '#shared/format.ts';
import { isRefName } from '../../git/formats.ts';
import { headOfPull } from '../../git/mirror.ts';
import { HEADS, refsIn } from '../clone.ts';
import type { Code } from '../code.ts';
import type { Pull } from './replies.ts';

const isFromFork = ({ head, base }: Pull): boolean => head.repo?.full_name !== base.repo?.full_name;

/** A state is one repository, so a fork's branch comes into it, under the name that MCPMark gives it. */
export function branchOf(pull: Pull): string {
  const { number, head } = pull;
  const owner = head.repo?.full_name.split('/')[0] ?? head.user?.login ?? 'ghost';
  return isFromFork(pull) ? `pr/${number}-${owner}-${head.ref}` : head.ref;
}

/**
 * Adds a branch for each open pull request from a fork. Every file of every branch is a record, so it then keeps only
 * `most`: the default, those of the newest open pull requests, and those with the newest commits. Returns notes.
 */
export async function chooseBranches(
  { git, refs }: Code,
  { defaultBranch, pulls, most }: { defaultBranch: string; pulls: readonly Pull[]; most: number },
): Promise<string[]> {
  const open = pulls.filter(({ state }) => state === 'open').reverse();
  const forked = open.filter(isFromFork).flatMap((pull) => {
    const [ref, sha] = [HEADS + branchOf(pull), refs.get(headOfPull(pull.number))];
    if (!sha || !isRefName(ref)) return [];
    refs.set(ref, sha);
    return ref;
  });

  const dated: [name: string, date: number][] = [];
  for (const [ref, sha] of refsIn(refs, HEADS))
    dated.push([ref.slice(HEADS.length), Date.parse((await git.commit(sha)).committer.date)]);
  const wanted = new Set([
    defaultBranch,
    ...open.flatMap((pull) => [pull.base.ref, branchOf(pull)]),
    ...dated.sort(([a, one], [b, other]) => other - one || (a < b ? -1 : 1)).map(([name]) => name),
  ]);
  const left = [...wanted].filter((name) => refs.has(HEADS + name)).slice(Math.max(1, most));
  for (const name of left) refs.delete(HEADS + name);

  const kept = forked.filter((ref) => refs.has(ref)).map((ref) => ref.slice(HEADS.length));
  const branches = (names: string[]): string => count(names.length, 'branch', 'branches');
  return [
    ...(kept.length > 0
      ? [`Added ${branches(kept)} for open pull requests from forks: ${sample(kept)}.`]
      : []),
    ...(left.length > 0
      ? [`Left out ${branches(left)}: ${sample(left)}. For more, end the URL with ?branches=NUMBER.`]
      : []),
  ];
}

import { type Coverage, isLinked, type Link, type LinkedCheck, uncovered } from '#shared/requirement.ts';
import { addedChecksIn } from '../verifiers/draft/addition.ts';
import type { TaskFolder } from '../workspace/task-folder.ts';
import { isGuard, Matcher } from './match.ts';
import { requirementsOf } from './requirements.ts';
import type { VerifierSource } from './verifier-source.ts';

/** The checks that can be named without running the verifier. */
export function knownChecks(task: TaskFolder, source: VerifierSource): string[] {
  const { report, digest } = task;
  const reported =
    report?.checks.filter((name) => report.digest === digest || source.check(name).lines) ?? [];
  return checksOf(task, source, reported);
}

/** Leaves out checks that were added beside the verifier: one that named none still cannot be judged by them. */
export function checksOf({ files }: TaskFolder, source: VerifierSource, printed: string[]): string[] {
  const added = addedChecksIn(files);
  return [...source.declaredChecks(), ...printed.filter((name) => !added.includes(name))];
}

/** Which check is for which requirement. The expert's word comes first, then a citation, then the wording. */
export function coverageOf(task: TaskFolder, source: VerifierSource, names: readonly string[]): Coverage {
  const requirements = requirementsOf(task);
  const matcher = new Matcher(requirements);
  const read = [...new Set(names)].map((name) => {
    const topic = source.check(name);
    const cited = requirements.filter(({ id }) => topic.cites.includes(id));
    const chosen = requirements.filter(({ linked }) => linked.includes(name));
    const matched = matcher.withDetails([...chosen, ...(cited.length > 0 ? cited : matcher.match(topic))]);
    const links = matched
      .filter(({ unlinked }) => !unlinked.includes(name))
      .map((each): Link => {
        const by = chosen.includes(each) ? 'expert' : cited.includes(each) ? 'citation' : 'words';
        return { requirement: each.id, by };
      });
    const check: LinkedCheck = { name, lines: topic.lines, links, guard: isGuard(name) };
    return { check, topic };
  });
  const coverage = { requirements, checks: read.map(({ check }) => check) };

  // An instruction often asks for one thing twice, and a check then fits both.
  for (const outcome of uncovered(coverage)) {
    for (const { check, topic } of read) {
      if (!matcher.fits(outcome, topic) || outcome.unlinked.includes(check.name)) continue;
      for (const { id, unlinked } of matcher.withDetails([outcome])) {
        if (!isLinked(check, id) && !unlinked.includes(check.name))
          check.links.push({ requirement: id, by: 'words' });
      }
    }
  }
  return coverage;
}

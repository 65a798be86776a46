import type { Requirement } from '#shared/requirement.ts';
import { Matcher } from '../../requirements/match.ts';
import type { DraftedCheck } from './expectations.ts';

/** For each check, the requirements that it cites. */
export function requirementsServed(checks: DraftedCheck[], requirements: Requirement[]): Requirement[][] {
  const matcher = new Matcher(requirements);
  const matches = checks.map((check) => {
    const loose = matcher.match({ words: [check.name, ...stringsIn(check)], paths: check.paths ?? [] });
    const naming = requirements.filter(({ kind, text }) => kind === 'outcome' && gives(text, check.subject));
    return { loose, close: naming.length > 0 ? matcher.withDetails(naming) : loose };
  });
  // A requirement that names no check's subject stays with those that share its words.
  const taken = new Set(matches.flatMap(({ close }) => close));
  return matches.map(({ loose, close }) =>
    requirements.filter((each) => close.includes(each) || (loose.includes(each) && !taken.has(each))),
  );
}

const stringsIn = ({ body }: DraftedCheck): string[] =>
  (body.join('\n').match(/"(?:\\.|[^"\\])*"/g) ?? []).map((text) => text.replace(/\\./g, ' '));

/** As a whole word, in the singular or the plural. */
function gives(text: string, name: string | undefined): boolean {
  const singular = (word: string): string => word.toLowerCase().replace(/s$/, '');
  return !!name && text.split(/[^\p{L}\p{N}_]+/u).some((word) => singular(word) === singular(name));
}

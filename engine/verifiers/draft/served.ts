import type { Requirement } from '#shared/requirement.ts';
import { Matcher } from '../../requirements/match.ts';
import { verbsOf } from '../../requirements/verbs.ts';
import { countShared, keywordsOf } from '../../requirements/words.ts';
import type { DraftedCheck } from './expectations.ts';

/** For each check, the requirements that it cites. */
export function requirementsServed(checks: DraftedCheck[], requirements: Requirement[]): Requirement[][] {
  const matcher = new Matcher(requirements);
  const asking = askingFor(checks, requirements);
  const matches = checks.map((check, at) => {
    if (asking[at]?.length) return { loose: [], close: asking[at] };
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

/** What a sentence plainly asks for, if it asks for one thing. */
function verbAsked(text: string): DraftedCheck['verb'] {
  const [verb, ...more] = verbsOf(text);
  if (more.length > 0) return undefined;
  if (verb === 'remove') return 'removed';
  return verb === 'write' && /^(\w+,? )?(create|send|post)\b/i.test(text) ? 'added' : undefined;
}

/**
 * Pairs each check with the outcomes that have most of its words, and each outcome with such checks. One thing is
 * named by many sentences, so one that creates or deletes is left to a check that does so, and fits it as well.
 */
function askingFor(checks: DraftedCheck[], requirements: Requirement[]): Requirement[][] {
  const outcomes = requirements.filter(({ kind }) => kind === 'outcome');
  const wordings = outcomes.map(({ text }) => keywordsOf(text));
  const asked = outcomes.map(({ text }) => verbAsked(text));
  const shares = checks.map(({ about = [] }) => {
    const words = keywordsOf(about.join(' '));
    return wordings.map((wording) => countShared(wording, words));
  });
  const scores = shares.map((own, index) =>
    own.map((shared, at) => {
      const does = (check?: DraftedCheck): boolean => !!asked[at] && check?.verb === asked[at];
      const isTaken = checks.some((other, its) => does(other) && (shares[its]?.[at] ?? 0) >= shared);
      return checks[index]?.verb && !does(checks[index]) && isTaken ? 0 : shared;
    }),
  );
  const isBest = (own: number[], at: number): boolean =>
    [own, scores.map((each) => each[at] ?? 0)].some((rivals) => own[at] === Math.max(1, ...rivals));
  // "Invite her to it" has no check's words, and goes on from the sentence before.
  const goesOn = (at: number): boolean =>
    at > 0 && /\b(it|them)\b/i.test(outcomes[at]?.text ?? '') && scores.every((each) => each[at] === 0);
  const asks = (own: number[], at: number): boolean => isBest(own, at) || (goesOn(at) && asks(own, at - 1));
  return scores.map((own, index) =>
    outcomes.filter((_, at) => (checks[index]?.verb ? asks(own, at) : isBest(own, at))),
  );
}

const stringsIn = ({ body }: DraftedCheck): string[] =>
  (body.join('\n').match(/"(?:\\.|[^"\\])*"/g) ?? []).map((text) => text.replace(/\\./g, ' '));

/** As a whole word, in the singular or the plural. */
function gives(text: string, name: string | undefined): boolean {
  const singular = (word: string): string => word.toLowerCase().replace(/s$/, '');
  return !!name && text.split(/[^\p{L}\p{N}_]+/u).some((word) => singular(word) === singular(name));
}

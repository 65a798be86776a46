import type { Requirement } from '#shared/requirement.ts';
import { ACTIONS, actionOf, type Verb, verbsOf } from './verbs.ts';
import { countShared, keywordsOf, plain } from './words.ts';

/** What a check is about. */
export interface Topic {
  /** Its name comes first. Then its summary, and the labels and values that it expects. */
  words: readonly string[];
  paths: readonly string[];
}

const GUARD =
  /\b(nothing else|no (other|stray|extra|unexpected)|unchanged|untouched|intact|kept|left alone|still there|not (changed|modified)|preserved)\b/;
/** A check that is called no more than this could be for anything. */
const VAGUE = keywordsOf(
  'correct exists format matches ok output present result right structure valid value',
);
const NAME = /`([^`\n]+)`|(?<![\w/.-])((?:[\w.-]+\/)*[\w-]+(?:\.[\w-]+)*\.[a-z]\w{1,4})\b/gi;
const FILE = /[^./\s]\.[a-z]\w{0,4}$/i;
const PLACEHOLDER = /[<>{}[\]*]|YYYY|NN|XX|_[A-Z]\b/;
/** What stands before a file that is read, or that is only an example. */
const SOURCE =
  /\b(from|of|using|per|by|like|see|read|on|with|against|for|that|e g|example|such as|according to|(ed|en|are|is) in)( the)?( file)?$/;
const DESTINATION = /\b(to|into|as|named|called|move|rename|delete|remove|archive)( the| a)?( new)?( file)?$/;

/** A solver has few tools: it removes by moving or by editing, and makes a folder to move into. */
const SHOWS_AS: Partial<Record<Verb, Verb[]>> = {
  write: ['edit'],
  edit: ['write', 'move'],
  move: ['write', 'edit', 'remove'],
  remove: ['move', 'edit'],
};

/** Whether a check's name says that something stayed as it was. `moved_intact` does not. */
export const isGuard = (name: string): boolean =>
  GUARD.test(plain(name)) && !actionOf(plain(name).split(' ')[0] ?? '');

/** The requirements that a check is for, in their order, judged by words and paths alone. */
export function matchRequirements(requirements: readonly Requirement[], topic: Topic): Requirement[] {
  return new Matcher(requirements).match(topic);
}

interface Reading {
  requirement: Requirement;
  verbs: Verb[];
  actions: Verb[];
  words: Set<string>;
  names: string[];
  /** The file that it asks for by name. */
  target?: string;
}

/** Reads the requirements once, to match many checks. */
export class Matcher {
  readonly #all: Reading[];
  readonly #outcomes: Reading[];
  /** The outcomes that ask for something of their own. Any other says more about a neighbour. */
  readonly #leads: Reading[];

  constructor(requirements: readonly Requirement[]) {
    this.#all = requirements.map(read);
    this.#outcomes = this.#all.filter(({ requirement }) => requirement.kind === 'outcome');
    this.#leads = this.#outcomes.filter(
      (each, index, all) => isLead(each, index === 0) && !isAnsweredBy(each, all[index + 1]),
    );
  }

  match({ words, paths }: Topic): Requirement[] {
    const name = words[0] ?? '';
    const keywords = keywordsOf([...words, ...paths].join(' '));
    const ofKind = (kind: Requirement['kind']): Reading[] =>
      this.#all.filter(({ requirement }) => requirement.kind === kind);
    if (isGuard(name)) return ofKind('leave-alone').map(({ requirement }) => requirement);

    const action = actionOf(name);
    const shares = (each: Reading): boolean => countShared(each.words, keywords) > 0;
    const strengths = this.#leads.map((lead) => strengthOf(lead, action, shares(lead), paths));
    const least = strengths.includes('strong') ? 'strong' : 'weak';
    const choices = [
      this.#leads.filter((_, index) => strengths[index] === least),
      this.#outcomes.filter((each) => !this.#leads.includes(each) && mentions(each, paths)),
      this.#outcomes.filter(({ verbs }) => this.#leads.length === 0 || verbs.includes('arrange')),
      this.#all.filter(({ verbs }) => action === 'answer' && verbs.includes('think')),
      ofKind('leave-alone').filter((each) => !action && (mentions(each, paths) || shares(each))),
      this.#outcomes.filter((each) => !each.target && !action && shares(each)),
      paths.length === 0 && [...keywords].every((word) => VAGUE.has(word)) ? this.#leads : [],
    ];
    return this.withDetails(
      (choices.find((found) => found.length > 0) ?? []).map((each) => each.requirement),
    );
  }

  /** Whether a check may be for an outcome, although another fits it better. */
  fits(requirement: Requirement, { words, paths }: Topic): boolean {
    const reading = this.#outcomes.find((each) => each.requirement === requirement);
    const name = words[0] ?? '';
    if (!reading || isGuard(name)) return false;
    const shares = countShared(reading.words, keywordsOf([...words, ...paths].join(' '))) > 0;
    if (!this.#leads.includes(reading)) return shares || reading.verbs.includes('arrange');
    const action = actionOf(name);
    // Writing one file says nothing about writing another.
    const related = shares || action !== 'write' || mentions(reading, paths);
    return related && strengthOf(reading, action, shares, paths) !== undefined;
  }

  /** Adds the outcomes that say more about these, as "Sort the rows" does about "Write unpaid.csv". */
  withDetails(found: readonly Requirement[]): Requirement[] {
    const leadOf = (detail: Reading): Reading | undefined => {
      const { start } = detail.requirement;
      const named = this.#leads.find(({ target }) => target && mentions(detail, [target]));
      return named ?? this.#leads.findLast(({ requirement }) => requirement.start < start) ?? this.#leads[0];
    };
    const follows = (each: Reading): boolean => {
      const lead = this.#outcomes.includes(each) && !this.#leads.includes(each) ? leadOf(each) : undefined;
      return !!lead && found.includes(lead.requirement);
    };
    return this.#all
      .filter((each) => found.includes(each.requirement) || follows(each))
      .map(({ requirement }) => requirement);
  }
}

function read(requirement: Requirement): Reading {
  const text = requirement.text.replace(/```[\s\S]*/, '');
  const verbs = verbsOf(text);
  const actions = verbs.filter((verb) => ACTIONS.has(verb));
  const found = Array.from(text.matchAll(NAME), (match) => ({
    name: (match[1] ?? match[2] ?? '').replace(/^\.?\/|\/$/g, '').toLowerCase(),
    fixed: !PLACEHOLDER.test(match[0]),
    before: plain(text.slice(0, match.index)),
  }));
  const writes = actions.length === 0 || actions.includes('write');
  const files = found.filter(({ name, fixed, before }) => fixed && FILE.test(name) && !SOURCE.test(before));
  const target =
    files.findLast(({ before }) => DESTINATION.test(before)) ??
    files.find(({ before }) =>
      /\b(create|write|make|update|edit|produce|generate)( \S+){0,3}$/.test(before),
    ) ??
    (writes ? files.at(-1) : undefined);
  const names = found.map(({ name }) => name);
  return { requirement, verbs, actions, words: keywordsOf(requirement.text), names, target: target?.name };
}

function isLead({ requirement, actions, target }: Reading, first: boolean): boolean {
  if (target) return actions.length > 0 || /\b(must|should|need|want)\b/i.test(requirement.text);
  // "Write one name a line" and "Add a header" make nothing new.
  const formats =
    /\b(lines?|rows?|header|heading|columns?|order|format|decimals?|amounts?|dates?|numbers?|keys?|alphabetical\w*|names?)\b/i;
  const fills = actions.every((verb) => verb === 'write' || verb === 'edit');
  const makes = /\b(files?|folders?|director(y|ies))\b|\//i.test(requirement.text);
  return actions.length > 0 && (first || !fills || makes || !formats.test(requirement.text));
}

/** In "Who has not paid? Put their names in late.txt", the question asks for no reply. */
function isAnsweredBy({ requirement, actions }: Reading, next: Reading | undefined): boolean {
  const question = requirement.text.endsWith('?') && actions.every((verb) => verb === 'answer');
  return question && !!next?.target && next.actions.includes('write');
}

/** Whether one lies on the other's path, as `reports` and `may.csv` do on `2025/reports/may.csv`. */
const liesOn = (part: string, path: string): boolean =>
  `/${path.toLowerCase()}/`.includes(`/${part.toLowerCase()}/`);

const mentions = ({ names }: Reading, paths: readonly string[]): boolean =>
  names.some((name) => paths.some((path) => liesOn(name, path) || liesOn(path, name)));

function strengthOf(
  lead: Reading,
  action: Verb | undefined,
  sharesWords: boolean,
  paths: readonly string[],
): 'strong' | 'weak' | undefined {
  const { target, actions, names } = lead;
  const same = !!action && actions.includes(action);
  if (action === 'answer' || actions.every((verb) => verb === 'answer')) {
    if (same) return 'strong';
    if (action === 'answer' || (action && !target)) return undefined;
  }
  const files = paths.filter((path) => FILE.test(path));
  if (target && files.length > 0) {
    if (files.some((path) => liesOn(target, path) || liesOn(path, target))) return 'strong';
    // One sentence may ask for two things: "Move the logs to `old`, and list them in `moved.txt`."
    const several = actions.length > 1 || names.filter((name) => FILE.test(name)).length > 1;
    return several && (mentions(lead, paths) || (same && action !== 'write')) ? 'weak' : undefined;
  }
  const possible = !action || same || actions.some((verb) => SHOWS_AS[verb]?.includes(action));
  if (!possible && !target) return undefined;
  const makesRoom = action === 'write' && files.length === 0 && actions.includes('move');
  if (makesRoom) return !target || mentions(lead, paths) ? 'strong' : 'weak';
  if (mentions(lead, paths)) return same || !action ? 'strong' : 'weak';
  if (sharesWords) return !action || (same && !target) ? 'strong' : 'weak';
  return same && !target ? 'weak' : undefined;
}

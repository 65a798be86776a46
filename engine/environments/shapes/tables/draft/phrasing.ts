import { escapePattern } from '../../../../support/patterns.ts';
import { shortName } from './scene.ts';

/** How an instruction speaks of each thing that a solution may have of its own accord. */
const TOPICS = {
  required:
    /not[ -]null|non-?null|required?|mandatory|must (?:always )?(?:have|be (?:set|given|present|filled))|(?:never|not|cannot|can't|n't) (?:be )?(?:null|empty|missing|blank|left)|no nulls|always/i,
  optional:
    /optional|(?<!non-?|not )nullable|(?:may|can) (?:be|stay) (?:left )?(?:null|empty|missing|blank)|allows? null/i,
  default:
    /default|unless|automatic|starts? (?:at|as|out)|(?:not|none is) (?:given|supplied|specified)|omitted/i,
  generated: /serial|identity|auto|generated|sequence/i,
  computed: /generated|computed|automatic|always/i,
  primary: /primary|\bPK\b|\bkeyed\b/i,
  unique:
    /primary|\bPK\b|unique|(?<!foreign )\bkey(?:ed)?\b|duplicate|at most one|only one|only once|twice|no two|distinct|identif/i,
  reference: /foreign|\bFK\b|refer|point|link|exist|belong|cascad|orphan|integrity/i,
  limit:
    /check|constrain|must|only|between|at (?:least|most)|never|can ?not|can't|may not|prevent|negative|positive|one of|reject|refuse|allow|enforce|valid|[<>]|greater|above|below|\benum/i,
  index: /index|indices|optimi[sz]|fast|slow|speed|perform|look-?up|quick|scan/i,
  descending: /\bdesc(?:ending)?\b|newest|latest first|(?:highest|largest|recent) first/i,
  include: /includ|covering|index-only/i,
  login: /log ?in|logs in|sign in|\buser\b|password|connect|account/i,
  comment: /comment|document|descri/i,
  ownType: /\benum|\btype\b|\bdomain\b/i,
  extension: /extension/i,
  renaming: /renam/i,
  noOtherIndex:
    /(?:no|any) (?:other|more|extra|further|new) ind(?:ex|ices)|(?:one|single) (?:\w+ )?index|(?:not|never|n't) (?:add|create)[^.]*ind(?:ex|ices)/i,
  nothingElse: /(?:nothing|anything|everything) else|no other|any other/i,
  numbering:
    /\b(?:next|highest|largest|max(?:imum)?)\b[^.\n]{0,30}[ _`](?:id|key)s?\b|\bnext \W?\w*id\b|numbered|consecutive|sequential/i,
};
export type Topic = keyof typeof TOPICS;

const patternOf = (name: string): string => `(?<![\\p{L}\\p{N}_])${escapePattern(name)}(?![\\p{L}\\p{N}_])`;

/** What an instruction names is demanded. The rest is the solver's choice. */
export class Phrasing {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }

  names(name: string): boolean {
    return [name, shortName(name)].some((each) => each && this.has(each));
  }

  /** For a name that is usually free. A policy called `own` is not named by "their own notes". */
  prescribes(name: string): boolean {
    if (!/^\p{Ll}+$/u.test(name)) return this.names(name);
    const kind = 'named|called|policy|trigger|index|constraint|rule';
    return new RegExp(`[\`'"“]${name}[\`'"”]|\\b(?:${kind}) ${patternOf(name)}`, 'iu').test(this.text);
  }

  has(words: string): boolean {
    return new RegExp(patternOf(words), 'iu').test(this.text);
  }

  speaksOf(topic: Topic): boolean {
    return TOPICS[topic].test(this.text);
  }

  /** The words around each mention of a column, as far as the next of its `siblings`. */
  about(column: string, siblings: string[]): Phrasing {
    const others = siblings.filter((name) => name !== column).map(patternOf);
    const end = new RegExp([String.raw`[.;](?:\s|$)|\n|$`, ...others].join('|'), 'iu');
    const start = new RegExp([String.raw`[.;,:]\s|\n|\band\b|\bwith\b`, ...others].join('|'), 'iu');
    const clauses = Array.from(this.text.matchAll(new RegExp(patternOf(column), 'giu')), ({ index }) => {
      const [lead, rest] = [this.text.slice(0, index), this.text.slice(index + column.length)];
      const tail = rest.slice(0, rest.search(end)).replace(/(?:,|\band) an? [^,]*$/, '');
      return `${lead.split(start).at(-1)} ${tail}`;
    });
    return new Phrasing(clauses.join('\n'));
  }
}

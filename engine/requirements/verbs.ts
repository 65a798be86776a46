import { plain, stem } from './words.ts';

const VERBS = {
  write: `write wrote written create make made generate produce save list record store export output put copy
    extract merge combine split convert summarise summarize compile build draft log note document collect
    index define implement populate send`,
  edit: `edit update change replace fix correct add append insert set fill mark rewrite modify redact mask
    bump increase raise lower reduce amend adjust translate strip
    grant alter enable disable enforce restrict assign label reopen approve invite decline react pin`,
  move: `move rename file archive organise organize classify relocate place group flatten categorise categorize
    restore`,
  remove: 'delete remove drop discard erase purge empty clear revoke truncate',
  answer: 'answer reply respond tell say report state return',
  /** These ask for a result, and do not say how it shows. */
  arrange: `run tidy clean prepare process reconcile handle do finish complete apply help migrate consolidate
    deduplicate refactor close bring get turn triage`,
  /** These say more about what another sentence asks for. */
  refine: `sort order give use name call format round include exclude omit skip ignore separate keep start begin
    end follow treat show ensure preserve leave`,
  think: `find identify determine count calculate compute work figure sum compare analyse analyze decide locate`,
  look: `read look scan check review inspect examine explore open search see consult browse study consider
    remember think take try refer go navigate traverse understand verify be feel`,
};

export type Verb = keyof typeof VERBS;

const BY_WORD = new Map(
  Object.entries(VERBS).flatMap(([verb, words]) => words.split(/\s+/).map((word) => [word, verb as Verb])),
);
const BY_STEM = new Map([...BY_WORD].map(([word, verb]) => [stem(word), verb]));

/** Those whose trace in an end state is known. */
export const ACTIONS: ReadonlySet<Verb> = new Set(['write', 'edit', 'move', 'remove', 'answer']);

const CLAUSE = /[,;:.]\s|\s[-–—]\s|\s(?:and|then|but|so|or)\s/i;
/** In "do not move, rename or delete", the later verbs are forbidden too. */
const FORBIDDEN = /(\b(?:not|never|don['’]t) \w+)(?:, \w+)*,? (?:or|nor|and) \w+/gi;
const OPENING =
  /^(?:(?:please|also|so|then|now|next|first|finally|just|only|and|kindly|always|afterwards|\p{L}{4,}ly) |(?:can|could|would|will) you |(?:you|we|i) (?:d like|would like|need|want|have|are|will need)(?: you)? to |you (?:should|must|will) |your (?:task|job|goal) is to )+/u;
/** In a tracker, words that elsewhere leave no trace make something. */
const FILING =
  /^(?:(?:open|submit|post|leave|request) (?:an?|one|another) (?:\S+ ){0,2}(?:issue|pull request|pr|review|comment)|comment on)\b/;
const STATEMENT = /^\S+ (?:\S+ )?(?:is|are|was|were|has|have|should|must|will|can|may)\b/;

/** What each clause of a sentence tells the solver to do. */
export function verbsOf(sentence: string): Verb[] {
  const prose = sentence
    .replace(/```[\s\S]*/, '')
    .replace(/`[^`]*`|"[^"]*"|“[^”]*”/g, 'x')
    .replace(/\([^()]*\)|[*_]/g, '');
  const verbs = prose
    .replace(FORBIDDEN, '$1')
    .split(CLAUSE)
    .flatMap((clause): Verb[] => {
      const words = plain(clause).replace(OPENING, '');
      if (/^(make sure|(do not|don t|never) (include|add|write|list|put|count))\b/.test(words))
        return ['refine'];
      if (/^(do not|don t|note that|note$|\S+ (nothing|no other)\b)/.test(words)) return [];
      if (FILING.test(words)) return ['write'];
      if (/^let (me|us) know/.test(words)) return ['answer'];
      if (/^add (\S+ )?up\b|^(extract|collect)\b(?!.* (in)?to )/.test(words)) return ['think'];
      const verb = BY_WORD.get(words.split(' ')[0] ?? '');
      const noun =
        !words.includes(' ') || (STATEMENT.test(words) && !/^\S+ (what|who|which|how|me) /.test(words));
      return verb && !noun ? [verb] : [];
    });
  return verbs.length === 0 && /\?[*_]*$/.test(prose.trim()) ? ['answer'] : verbs;
}

/** What a check's name says was done, as in `moved_to_paid` or `answer_is_right`. */
export function actionOf(name: string): Verb | undefined {
  const verbs = plain(name)
    .split(' ')
    .filter((word) => /(ed|^wrote|^written|^made|^answer|^reply)$/.test(word))
    .map((word) => BY_STEM.get(stem(word)));
  return verbs.find((verb) => verb && ACTIONS.has(verb));
}

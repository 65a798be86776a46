import type { RequirementKind } from '#shared/requirement.ts';
import type { Sentence } from './spans.ts';
import { ACTIONS, verbsOf } from './verbs.ts';
import { plain } from './words.ts';

const BOILERPLATE =
  /\b(use|using) .{0,30}\b(tools?|python|code|scripts?)\b|\bfollowing tasks?$|^(thanks|thank you|good luck|hint|tip)\b|\byou (may|can|might)\b/;
const LEAVE_ALONE = [
  /\b(leave|keep|stays?|remains?|left)\b.*\b(alone|untouched|unchanged|intact|in place|(as|where) (it is|they are)|original (location|place))/,
  /\b(not|don t|never|without) (be )?(chang|modif|touch|delet|edit|alter|remov|mov|renam|overwrit)/,
  /\b(change|touch|modify|edit|move|delete|create|add|write) (nothing|no other)\b|^(nothing else|no other)\b/,
];
const DEMAND = /\b(must|should|shall|needs? to|ha(s|ve) to|(i|we) (need|want|would like|d like))\b/;
const FORMAT =
  /^(\S+ ){0,3}(header|heading|format|columns?|first line|last line|keys?)\b|\bone .{1,30} (per|a|on each) (line|row)\b|\bgo(es)? (in|into|to)\b/;
const METHOD =
  /^(please )?(use|start by|begin by) .*\b(first|before|to (find|see|look|read|check)|reading)\b/;
const ASIDE = /\b(background|context|hints?|tips?|overview)\b/i;

/** A guess from the wording of each sentence, which the expert can overrule. */
export function guessKinds(instruction: string, sentences: readonly Sentence[]): RequirementKind[] {
  const textOf = ({ start, end }: Sentence): string => instruction.slice(start, end);
  const kindOf = (sentence: Sentence): RequirementKind => {
    const [words, verbs] = [plain(textOf(sentence)), verbsOf(textOf(sentence))];
    const acts = verbs.some((verb) => ACTIONS.has(verb) || verb === 'arrange');
    if (acts) return 'outcome';
    if (LEAVE_ALONE.some((pattern) => pattern.test(words))) return 'leave-alone';
    if (BOILERPLATE.test(words) || ASIDE.test(sentence.heading ?? '')) return 'guidance';
    if (METHOD.test(words)) return 'guidance';
    if (verbs.includes('refine') || words.startsWith('format ')) return 'outcome';
    if (verbs.length > 0) return 'guidance';
    if (DEMAND.test(words) || FORMAT.test(words)) return 'outcome';
    return sentence.intro ? kindOf(sentence.intro) : 'guidance';
  };

  const kinds = sentences.map(kindOf);
  if (kinds.includes('outcome')) return kinds;
  // Every task asks for something. If no wording shows what, it is whatever is to be found out, or all of it.
  const sought = sentences.filter((sentence) => verbsOf(textOf(sentence)).includes('think'));
  const asked =
    sought.length > 0 ? sought : sentences.filter((each) => !BOILERPLATE.test(plain(textOf(each))));
  return sentences.map((sentence, index) =>
    kinds[index] === 'guidance' && asked.includes(sentence) ? 'outcome' : (kinds[index] ?? 'guidance'),
  );
}

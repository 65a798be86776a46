/** What an instruction asks of the solver's final reply. */

const FILE = String.raw`(?:\bfile\b|\w\.[a-z]\w{1,4}\b)`;
const ASKS_FOR_REPLY =
  /<answer>|\b(?:tell (?:me|us)|let (?:me|us) know|give (?:me|us)|report back|(?:reply|respond|answer|finish|end) (?:with|in|only|just|yes|by (?:saying|stating))|(?:your|final) (?:final )?(?:answer|reply|response|message))\b/i;
const ORDERS_REPLY =
  /(?:^|\b(?:then|and|please|finally),? |, )(?:report|state|say|return|answer|reply|respond) (?:the|how|wh\w+|its?|their|that|this|only|just)\b/i;
const INQUIRES =
  /\?|\b(?:how (?:many|much)|which|what|who|whether|find|count|identify|determine|calculate|compute|work out|add up|sum|list|name|give)\b/i;
const WRITES = new RegExp(
  String.raw`\b(?:write|save|put|store|record|create|append|output)\b.*${FILE}|\b(?:to|into) \S*\w\.[a-z]`,
  'i',
);
const CHANGES = /\b(?:move|rename|delete|remove|replace|edit|update|fix|create|write|copy|merge|split)\b/i;
const COUNTED = /\b(?:how many|number of) (?:[\p{L}-]+ ){0,2}?(\p{L}+s|people)\b/gu;
const MEASURES = /\b(?:total|sum|average|mean|median|balance|size|count|amount)\b/g;
const ASKS_FOR_IDS =
  /\b(?:list|which|what are|give|tell me|reply with|report) (?:(?!of )\w+ ){0,3}(?:ids|identifiers|codes|ports)\b|\blist the (?:\w+ )?numbers\b|\bcomma.separated list\b/i;
/** "Which orders are late?", unless it goes on to ask for something of theirs. */
const ASKS_WHICH = /\bwhich (?:\w+ )?\w+s (?:are|were|have)\b(?!.*\b(?:their|they|them|what)\b)/i;
/** Those of `HEDGES` in `answer_helpers.py` that can name a task's subject, or be part of its question. */
const HEDGING_NOUNS = /\b(?:candidate|option|correction)(?=s?\b)/g;
const HEDGING_WORDS = /\b(?:actually|either|might|unclear|uncertain|(?:could|may) be|between \W?\d)\b/g;

export interface Question {
  /** Whether it asks for a reply at all. */
  asked: boolean;
  /** Whether a list must come in one order. */
  ordered: boolean;
  /** Whether the reply must stand in `<answer>` tags. */
  tagged: boolean;
  /** Whether a path must be given in full. */
  absolute: boolean;
  /** Whether it asks for a version, where 3.10 is not 3.1. */
  version: boolean;
  /** Whether it asks for one thing, which is no quantity: then figures in a reply are only colour. */
  withoutFigures: boolean;
  /** Whether it asks for a list, and not for one thing after another. */
  listing: boolean;
  /** Whether it asks for several ids, so that 101,102 is two of them. */
  ids: boolean;
  /** The words for the figure that it asks for, such as "invoices" or "total". */
  about: string[];
  /** Its own words that would otherwise read as doubt in a reply, such as "candidates". */
  echoes: string[];
}

export function readQuestion(instruction: string): Question {
  const sentences = instruction
    .split(/(?<=[.?!])\s+|\n+/)
    .map((line) => line.replace(/^[\W\d]+ /, '').trim());
  const last = sentences.findLastIndex((sentence) => WRITES.test(sentence));
  const direct = sentences.filter(
    (sentence, at) =>
      (ASKS_FOR_REPLY.test(sentence) &&
        !/\b(?:write|save|put) your (?:final )?\w+ (?:to|in|into) \S*\w\.\w/i.test(sentence)) ||
      ORDERS_REPLY.test(sentence) ||
      (at > last && sentence.endsWith('?') && !/^(?:can|could|would|will) you\b/i.test(sentence)),
  );
  const implied = last < 0 && !CHANGES.test(instruction) && INQUIRES.test(instruction);
  const asking = sentences
    .filter((sentence) => direct.includes(sentence) || INQUIRES.test(sentence))
    .join(' ');
  const lower = instruction.toLowerCase();
  const counted = Array.from(lower.matchAll(COUNTED), ([, noun = '']) => noun);
  return {
    asked: direct.length > 0 || implied,
    ordered:
      /\b(?:order(?:ed)? (?:by|of|them|they)|in (?:\w+ )?order|sort(?:ed)?|rank(?:ed|ing)?|alphabetical(?:ly)?|chronological(?:ly)?|\w+est (?:first|to)|(?:a|de)scending)\b/i.test(
        instruction,
      ) && !/\b(?:any order|order (?:does not|doesn.t) matter)\b/i.test(instruction),
    absolute: /\babsolute paths?\b/i.test(instruction),
    version: /\b(?:which|what)(?: is the)?(?: (?!does|is)\w+){0,2} version\b(?!(?:'s)? (?:price|cost))/i.test(
      asking,
    ),
    tagged: /<answer>/i.test(instruction),
    withoutFigures:
      /\b(?:who|which|whether|yes or no)\b/i.test(asking) &&
      !/\b(?:and|with (?:its|their|the (?!name|file))|how|number|count|year|each|id)\b/i.test(asking),
    listing: /\b(?:list|which|all|any order)\b/i.test(asking) && !/\bhow (?:many|much)\b/i.test(asking),
    ids:
      (ASKS_FOR_IDS.test(asking) || ASKS_WHICH.test(asking)) &&
      !/\bhow (?:many|much)\b/i.test(asking) &&
      !asking.toLowerCase().match(MEASURES),
    about: [...new Set(counted.length > 0 ? counted : (lower.match(MEASURES) ?? []))],
    echoes: [
      ...new Set([
        ...(lower.match(HEDGING_NOUNS) ?? []).flatMap((noun) => [noun, `${noun}s`]),
        ...(asking.toLowerCase().match(HEDGING_WORDS) ?? []),
      ]),
    ],
  };
}

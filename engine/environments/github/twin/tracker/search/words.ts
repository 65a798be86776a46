const ENDING = /(?<=\p{L}{3})(?:ings?|ed|es|e|(?<!s)s)(?= )/gu;

/** A text as it is searched: whole words in lower case between spaces. A phrase is then in a text that includes it. */
export const wordsOf = (text: string): string => ` ${text.toLowerCase()} `.replace(/[^\p{L}\p{N}]+/gu, ' ');

/** The same for prose, without the commonest English endings. */
export const stemsOf = (text: string): string => wordsOf(text).replace(ENDING, '');

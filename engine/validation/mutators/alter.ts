/** Ways to turn a word or a number into another, which nobody could take for the same. */

export const NUMBER = /\d+(?:\.\d+)?/g;
export const WORD = /\p{L}{2,}/gu;

const RINGS = ['aeiou', 'bcdfghjklmnpqrstvwxyz', 'AEIOU', 'BCDFGHJKLMNPQRSTVWXYZ'];
const OPPOSITES = new Map(Object.entries({ true: 'false', false: 'true', yes: 'no', no: 'yes' }));
const MAX_QUOTED = 60;

/** Keeps the length and the case. Every letter changes, so that it is not taken for a slip of the finger. */
export function scramble(word: string): string {
  return word.replace(/\p{L}/gu, (letter) => {
    const ring = RINGS.find((letters) => letters.includes(letter));
    // In many alphabets the next code point is the same letter in the other case.
    if (!ring) return String.fromCodePoint((letter.codePointAt(0) ?? 0) + 2);
    return ring.charAt((ring.indexOf(letter) + 1) % ring.length);
  });
}

export function otherWord(word: string): string {
  return OPPOSITES.get(word.toLowerCase()) ?? scramble(word);
}

/** A near miss of the same length. Far down the decimals that would be rounding, so there it is the first digit. */
export function otherNumber(number: string): string {
  const digit = /\.\d{3}/.test(number) ? /\d/ : /\d(?=\D*$)/;
  return number.replace(digit, (found) => (found === '9' ? '8' : String(Number(found) + 1)));
}

/** A text of the same form that says something else. */
export function otherText(text: string): string {
  return text.replace(/\p{L}+/gu, scramble).replace(NUMBER, otherNumber);
}

export function splice(text: string, start: number, end: number, inserted: string): string {
  return text.slice(0, start) + inserted + text.slice(end);
}

export function quote(text: string): string {
  const characters = Array.from(
    text
      .trim()
      .slice(0, MAX_QUOTED * 4)
      .replace(/\s+/g, ' '),
  );
  return `"${characters.slice(0, MAX_QUOTED).join('')}${characters.length > MAX_QUOTED ? '...' : ''}"`;
}

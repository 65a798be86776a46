/** Stands where a secret was. */
export const REMOVED = 'REMOVED';

export const JWT = /\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g;

const PASSWORD = /\b(pass ?(word|wd|phrase|code)\d?|pass|pwd|otp)\b/;
const TOKEN =
  /(token|secret|credentials?|authori[sz]ation|cookie|sess(ion)? ?id)$|\b((api|access|secret|private|subscription|form) ?key|csrf|xsrf|jwt|bearer|saml response)\b/;
/** These say which page is wanted, and open nothing. */
const PAGING = /\b(page|next|prev|previous|continuation|cursor|sync)/;
/** Also the names of ordinary things, such as `session=morning`. */
const DOUBTFUL = /\b(key|code|auth|session|sid|sig|signature|ticket)$|nonce$/;

/** In lower case, with a space between them. */
export const wordsOf = (name: string): string =>
  name
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .replace(/[^a-z\d]+/gi, ' ')
    .trim()
    .toLowerCase();

/** Whether a machine made it up, so that it cannot be a word of a page by chance. */
export const isOpaque = (value: string): boolean =>
  !/\s|:\/\//.test(value) && /(?=[a-z]*\d)[a-z\d]{16}|^[\da-f-]{32,}$/i.test(value);

/** Whether the name alone says that it holds a token. */
export function namesToken(name: string): boolean {
  const words = wordsOf(name);
  return TOKEN.test(words) && !PAGING.test(words);
}

/** What a site hands out to let a client in. It differs from one visit to the next. */
export function isToken(name: string, value: string): boolean {
  if (value === '') return false;
  return namesToken(name) || value.search(JWT) === 0 || (DOUBTFUL.test(wordsOf(name)) && isOpaque(value));
}

export const namesPassword = (text: string): boolean => PASSWORD.test(wordsOf(text));

export const isSecret = (name: string, value: string): boolean =>
  isToken(name, value) || (value !== '' && namesPassword(name));

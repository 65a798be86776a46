import type { Sensitive } from '#shared/scrub.ts';
import type { Field } from '../../environments/wording.ts';
import { bare, luhn } from './checksums.ts';

const ROLES =
  'customer|client|user|employee|staff|person|people|contact|member|patient|student|teacher|author|owner|manager|actor|guest|passenger|driver|recipient|sender|holder|cardholder|applicant|candidate';

const PASSWORD = /(pass(word|wd|phrase)( (hash|digest))?|\b(db|smtp|mail|ftp|admin|root|user) pass)$/;

/** Each is matched against a field's name, in lower case and with a space between its words. */
const LABELS: [Sensitive, RegExp][] = [
  ['secret', PASSWORD],
  ['secret', /\b(pwd|secret|token|(api|access|secret|private) ?key)$/],
  ['card', /\b((credit ?)?card|cc) ?(number|num|no)?$/],
  ['national-id', /\b(ssn|nino|social security|passport|national ?(id|insurance)|tax ?id)( ?(number|no))?$/],
  ['phone', /(phone|\bmobile|\bfax|\btel)( ?(number|no|\d))?$/],
  ['name', /\b(first|last|middle|given|family|full|maiden|sur|fore|nick|[fl]) ?name$/],
  ['name', new RegExp(`\\b(?!user ?name)(${ROLES}) ?name$`)],
];

/** Such a field may as well hold a product's name or a role, so more must speak for it. */
const PERHAPS_A_NAME = new RegExp(`^(name|${ROLES})$`);
const ABOUT_PEOPLE = new RegExp(`\\b((${ROLES})s?|e ?mail|phone|birth\\w*)\\b`);

const LETTER = String.raw`(?:[\p{L}\p{M}]|\\u[\da-fA-F]{4})`;
const NAME = new RegExp(`^(?=.{2,80}$)${LETTER}(?:${LETTER}|[\\s\\p{So}'’.,-])*$`, 'su');
const WHOLE_NAME = /^\p{Lu}\S+,? (\S+ ){0,3}\p{Lu}\S+$/u;
const NOTHING = /^(null|none|nil|n\.?a\.?|unknown|true|false|string|required|password|secret|postgres)$/i;

/** A program's own word or expression. */
const CODE = /^([a-z_.]+|[a-z_]\w*(\.\w+)+)[,;]?$/;

/** A mask, or what stands for a password that is kept elsewhere. */
const PLACEHOLDER = /^([*•x]+|\$[A-Z_]+|[A-Z]+(_[A-Z]+)+|\$?[{(<[].*[})>\]]|%.*[%s])$/;

const FITS: Partial<Record<Sensitive, (value: string) => boolean>> = {
  // Neither a reference to a secret, nor a mask.
  secret: (value) => /^[^\s(){}<>]{6,}$/.test(value) && !/^(\$?[A-Z_]+|\*+)$/.test(value),
  card: (value) => /^\d[\d -]{11,22}$/.test(value) && luhn(bare(value)) === 0,
  'national-id': (value) => /^[A-Z\d][A-Z\d ./-]{4,22}[A-Z\d]$/i.test(value) && /\d.*\d.*\d.*\d/.test(value),
  phone: (value) =>
    /^\+?[\d ()./-]+(?: ?(?:x|ext\.?) ?\d+)?$/.test(value) && value.replace(/\D/g, '').length >= 7,
  name: (value) => NAME.test(value),
};

const wordsOf = (name: string): string =>
  name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, ' ')
    .trim();

export const isAboutPeople = (context: string): boolean => ABOUT_PEOPLE.test(wordsOf(context));

type Test = (field: Field) => Sensitive | undefined;

/** Makes a function that says what a field holds, going by its name. A table asks of each name many times. */
export function fieldReader(): (field: Field) => Sensitive | undefined {
  let known = { context: '', tests: new Map<string, Test>() };
  return (field) => {
    const { name, value, context } = field;
    if (known.context !== context) known = { context, tests: new Map() };
    const test = known.tests.get(name) ?? testFor(wordsOf(name), context);
    known.tests.set(name, test);
    return NOTHING.test(value) ? undefined : test(field);
  };
}

function testFor(name: string, context: string): Test {
  const [kind] = LABELS.find(([, label]) => label.test(name)) ?? [];
  const takesAny = PASSWORD.test(name);
  if (kind)
    return (field) =>
      (takesAny && isPassword(field)) || (!isCode(field) && FITS[kind]?.(field.value)) ? kind : undefined;
  if (!PERHAPS_A_NAME.test(name) || !isAboutPeople(context)) return () => undefined;
  const fits = (value: string): boolean => NAME.test(value) && (name === 'name' || WHOLE_NAME.test(value));
  return (field) => (!isCode(field) && fits(field.value) ? 'name' : undefined);
}

const isCode = ({ value, isCell }: Field): boolean => !isCell && CODE.test(value);

/** A secret is replaced wherever it stands, which would garble all the text that has such words. */
const PLAIN_WORDS = /^([a-z]{1,9}|[A-Za-z]+( [a-z]+)+)$/;

/** A password may look like anything else. But outside a table, several words are more likely its label. */
const isPassword = ({ value, isCell, isLiteral }: Field): boolean =>
  value.length >= 6 &&
  !PLAIN_WORDS.test(value) &&
  !PLACEHOLDER.test(value) &&
  Boolean(isCell || (isLiteral && !/\s/.test(value)));

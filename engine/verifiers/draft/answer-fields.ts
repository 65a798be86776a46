import { expandReferences } from '../../sandboxes/references.ts';
import { underRules } from '../rules/answer.ts';
import type { Fact } from './answer.ts';
import { entriesOf, type Form, fieldsOf, readForm, textOfValue, type Value } from './answer-form.ts';
import type { DraftedCheck, DraftSource, Expectations } from './expectations.ts';
import { keyOf, type Mention, mentionsIn, wordsOf } from './mentions.ts';
import { call, enclose, literal } from './python.ts';
import { readQuestion } from './question.ts';

const READERS = { pairs: 'answer_pairs', table: 'answer_table', json: 'answer_json' };

/** A field's whole text, of the kind that it is if it is one value and no more. */
export function asMention(text: string): Mention {
  const [only, second] = mentionsIn(text);
  const alone = only && !second && wordsOf(text).length === wordsOf(only.text).length;
  return { kind: alone ? only.kind : 'text', text, start: 0, end: text.length };
}

/** The other replies' forms, unless one of them is free of this form. */
export function formsLike(form: Form, replies: string[], instruction: string): Form[] | undefined {
  const shapeOf = ({ kind, value }: Form): string =>
    `${kind} ${fieldsOf(value)
      .map(({ name }) => name.toLowerCase())
      .sort()}`;
  const forms = replies.flatMap((reply) => readForm(reply, instruction) ?? []);
  const alike = forms.length === replies.length && forms.every((each) => shapeOf(each) === shapeOf(form));
  return alike ? forms : undefined;
}

/** One check for each field of an answer in a dictated form. `others` are those of valid examples. */
export function draftFieldChecks(
  form: Form,
  others: Form[],
  { tagged }: { tagged: boolean },
  source: DraftSource,
  expectations: Expectations,
): DraftedCheck[] {
  const { instruction, sandbox } = source.shown;
  const { ordered, echoes } = readQuestion(instruction);
  const order = ordered ? ['in_order=True'] : [];
  const text = (value: string): string =>
    expectations.text('answer', expandReferences(value, sandbox.instance.variables));

  const toPython = (value: Value, likes: Value[]): string => {
    if (value instanceof Map) {
      const inner = (name: string): Value[] =>
        likes.flatMap((like) => entriesOf(like).flatMap(([key, each]) => (key === name ? [each] : [])));
      return bracket(
        '{}',
        [...value].map(([key, each]) => `${literal(key)}: ${toPython(each, inner(key))}`),
      );
    }
    if (Array.isArray(value)) {
      const items = value.map((item, at) => toPython(item, counterparts(value, at, likes, ordered)));
      return bracket('[]', items);
    }
    const own: Fact = asMention(textOfValue(value));
    const [fact = own] = underRules({ facts: [own], inOrder: false, tagged }, source).facts;
    const shown = likes.map(textOfValue).filter((like) => keyOf(asMention(like)) !== keyOf(own));
    const orElse = [...new Set([...(fact.orElse ?? []), ...shown])];
    const options = [
      ...(orElse.length > 0 ? [`or_else=${bracket('[]', orElse.map(text))}`] : []),
      ...(fact.tolerance ? [`tolerance=${fact.tolerance}`] : []),
    ];
    return options.length > 0 ? call('Fact', text(own.text), ...options) : text(own.text);
  };

  const columns = form.kind === 'table' ? entriesOf(entriesOf(form.value)[0]?.[1]) : [];
  const reply = call(
    READERS[form.kind],
    ...columns.map(([name]) => literal(name)),
    ...(tagged ? ['tagged=True'] : []),
    ...(echoes.length > 0 ? [`besides=${bracket('[]', echoes.map(literal))}`] : []),
  );
  const likes = others.map(({ value }) => value);
  const names = [...new Set(fieldsOf(form.value).map(({ name }) => name))];
  if (!(form.value instanceof Map)) {
    const summary = `The reply has these ${form.kind === 'table' ? 'rows' : 'items'}, and no others.`;
    const body = [call('expect_given', '"the answer"', reply, toPython(form.value, likes), ...order)];
    return [{ name: 'final answer', summary, body, about: names }];
  }
  const keys = [...form.value.keys()];
  return [
    ...[...form.value].map(([key, value]) => {
      const inner = likes.flatMap((like) =>
        like instanceof Map && like.has(key) ? [like.get(key) ?? null] : [],
      );
      const within = Array.isArray(value) || value instanceof Map ? order : [];
      return {
        name: `answer ${key.replace(/(?<=[\p{Ll}\d])(?=\p{Lu})/gu, ' ')}`,
        summary: `The reply gives this value for ${key}.`,
        body: [call('expect_field', reply, literal(key), toPython(value, inner), ...within)],
        about: [key],
      };
    }),
    {
      name: 'answer form',
      summary: 'The reply has no other fields.',
      body: [call('expect_no_other_fields', reply, ...keys.map(literal))],
      about: keys,
    },
  ];
}

/** What stands for a list's item in other lists: that in its place, or else that which starts alike. */
function counterparts(list: Value[], at: number, likes: Value[], ordered: boolean): Value[] {
  const lead = (item: Value | undefined): string =>
    keyOf(asMention(textOfValue(fieldsOf(item ?? '')[0]?.value ?? '')));
  const isUnique = list.filter((item) => lead(item) === lead(list[at])).length === 1;
  return likes.flatMap((like) =>
    entriesOf(like).flatMap(([, item], place) =>
      (ordered ? place === at : isUnique && lead(item) === lead(list[at])) ? [item] : [],
    ),
  );
}

const bracket = ([open = '', close = '']: string, items: string[]): string => enclose(open, items, close, 90);

import { ANSWER } from '#shared/example.ts';
import type { Draw } from '../../../support/draw.ts';
import { asMention } from '../../../verifiers/draft/answer-fields.ts';
import {
  entriesOf,
  type Field,
  type Form,
  fieldsOf,
  partsOf,
  textOfValue,
  type Value,
  withValue,
} from '../../../verifiers/draft/answer-form.ts';
import { keyOf, mentionsIn } from '../../../verifiers/draft/mentions.ts';
import { otherText, quote, splice } from '../alter.ts';
import type { Mutation, Mutator } from '../mutator.ts';
import { emptyAnswer } from './empty-answer.ts';
import { hedgedAnswer } from './hedged-answer.ts';
import { missingAnswer } from './missing-answer.ts';
import { partialAnswer } from './partial-answer.ts';
import type { AnswerScene } from './scene.ts';
import { swappedAnswer } from './swapped-answer.ts';
import { wrongAnswer } from './wrong-answer.ts';

type Mutate = (scene: FormScene, draw: Draw) => Iterable<Mutation | undefined>;

/** An answer in a dictated form. Each of its fields is a place of its own. */
class FormScene {
  readonly answer: AnswerScene;
  readonly form: Form;
  readonly fields: Field[];

  constructor(answer: AnswerScene, form: Form) {
    this.answer = answer;
    this.form = form;
    this.fields = fieldsOf(form.value);
  }

  /** The answer with another text where its form stands. */
  rewritten({ name }: Field, text: string, description: string): Mutation | undefined {
    const { start, end } = this.form;
    const mutation = this.answer.reply(splice(this.answer.answer, start, end, text), description);
    // Without a rule, nothing in a field is free.
    const rewrite = this.answer.ruled ? mutation?.rewrite : undefined;
    return mutation && { ...mutation, rewrite, place: name ? `${ANSWER}/${name}` : ANSWER };
  }

  set(field: Field, value: Value | undefined, description?: string): Mutation | undefined {
    const said =
      value === undefined
        ? `leaves out ${field.name || 'an item'}, ${quote(textOfValue(field.value))}`
        : `gives ${quote(textOfValue(value))} for ${field.name || 'an item'}, and not ${quote(textOfValue(field.value))}`;
    const text = this.form.write(withValue(this.form.value, field.path, value));
    return this.rewritten(field, text, description ?? `The final answer ${said}.`);
  }

  /** Wrong values for a field. Where it holds several values, each is wrong in one of them. */
  rivalsOf({ value }: Field): Value[] {
    if (typeof value === 'boolean') return [!value];
    const text = textOfValue(value);
    const rivals = mentionsIn(text).flatMap((mention) => {
      const rival = this.answer.rivalOf(mention);
      return rival ? [splice(text, mention.start, mention.end, rival)] : [];
    });
    if (rivals.length === 0) rivals.push(otherText(text) === text ? 'other' : otherText(text));
    return rivals.map((rival) => (typeof value === 'number' ? Number(rival) : rival));
  }
}

const nameOf = ({ name }: Field): string => name;
const sameness = (value: Value): string => keyOf(asMention(textOfValue(value)));

/** Every field has its turn before any has a second. */
const wrong: Mutate = function* (scene, draw) {
  const fields = [...draw.varied(scene.fields, nameOf)];
  for (const field of fields) yield scene.set(field, scene.rivalsOf(field)[0]);
  for (const field of fields) {
    for (const rival of scene.rivalsOf(field).slice(1, 3)) yield scene.set(field, rival);
    // Fools a search for the right digits anywhere in the field.
    const text = textOfValue(field.value);
    if (/^[1-9][\d.]*$/.test(text))
      yield scene.set(field, typeof field.value === 'number' ? Number(`1${text}`) : `1${text}`);
  }
};

const hedged: Mutate = function* (scene, draw) {
  const { form } = scene;
  const fields = [...draw.varied(scene.fields, nameOf)];
  for (const [at, field] of fields.entries()) {
    const [text, rival = ''] = [textOfValue(field.value), scene.rivalsOf(field)[0]];
    yield scene.set(field, `${text} or ${rival}`);
    if (at > 0) continue;
    // A reader that keeps only the first, or only the last, is fooled by one of these.
    const both = [form.write(form.value), form.write(withValue(form.value, field.path, rival))];
    for (const [first, second] of [both, both.toReversed()]) {
      const description = `The final answer is given twice, ${first === both[0] ? 'then' : 'first'} with ${quote(textOfValue(rival))} for ${field.name || 'an item'}.`;
      yield scene.rewritten({ ...field, name: '' }, `${first}\n${second}`, description);
    }
  }
};

const partial: Mutate = function* (scene, draw) {
  const parts = partsOf(scene.form.value).filter(({ path }) => path.length > 0);
  if (scene.fields.length < 2) return;
  for (const part of draw.varied(parts, nameOf)) yield scene.set(part, undefined);
};

const swapped: Mutate = function* (scene, draw) {
  const { form, answer } = scene;
  const kindOf = ({ value }: Field): string => asMention(textOfValue(value)).kind;
  // Only two fields of one record are sure to be told apart. Items of a list are so by an order that was asked for.
  for (const whole of draw.sample(partsOf(form.value))) {
    const isList = Array.isArray(whole.value);
    if (isList && !answer.ordered) continue;
    const inner = partsOf(whole.value, whole.path, whole.name).filter(
      ({ path }) => path.length === whole.path.length + 1,
    );
    for (const [at, first] of inner.entries()) {
      const isFit = (other: Field): boolean =>
        sameness(other.value) !== sameness(first.value) &&
        (isList || (entriesOf(first.value).length === 0 && kindOf(other) === kindOf(first)));
      const second = inner.slice(at + 1).find(isFit);
      if (!second) continue;
      const value = withValue(withValue(form.value, first.path, second.value), second.path, first.value);
      const which = isList ? `two items of ${whole.name || 'its list'}` : `${first.name} and ${second.name}`;
      yield scene.rewritten(first, form.write(value), `The final answer swaps ${which}.`);
      if (isList) break;
    }
  }
};

const padded: Mutate = function* (scene) {
  for (const list of partsOf(scene.form.value)) {
    const item = Array.isArray(list.value) ? list.value.at(-1) : undefined;
    const [lead] = item === undefined ? [] : fieldsOf(item);
    if (!Array.isArray(list.value) || item === undefined || !lead) continue;
    const extra = withValue(item, lead.path, scene.rivalsOf(lead)[0]);
    yield scene.set(
      list,
      [...list.value, extra],
      `The final answer also lists ${quote(textOfValue(extra))}.`,
    );
  }
};

const byField = (kind: Omit<Mutator<AnswerScene>, 'mutate'>, mutate: Mutate): Mutator<AnswerScene> => ({
  ...kind,
  mutate: (scene, draw) => (scene.form ? mutate(new FormScene(scene, scene.form), draw) : []),
});

/** The same causes as for an answer in free words. */
export const FIELD_MUTATORS: readonly Mutator<AnswerScene>[] = [
  byField(wrongAnswer, wrong),
  byField(hedgedAnswer, hedged),
  emptyAnswer,
  missingAnswer,
  byField(partialAnswer, partial),
  byField(swappedAnswer, swapped),
  byField({ cause: 'answer-padded', when: 'the final answer lists something more' }, padded),
];

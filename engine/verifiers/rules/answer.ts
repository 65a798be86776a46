import { ANSWER } from '#shared/example.ts';
import type { Demand, Fact } from '../draft/answer.ts';
import { readAnswer } from '../draft/answer-values.ts';
import type { DraftedCheck, DraftSource, Expectations } from '../draft/expectations.ts';
import { keyOf, mentionsIn } from '../draft/mentions.ts';
import { call, literal } from '../draft/python.ts';
import { readQuestion } from '../draft/question.ts';
import { isValueRule } from './expected.ts';
import { plansOf } from './outputs.ts';
import type { Plan } from './plan.ts';
import { express, optionsOf } from './python.ts';
import { piecesOf } from './selection.ts';
import { mentions } from './values.ts';

/** Whether an answer is still compared by its values, in any wording. Other rules make it a text. */
export const isByValue = ({ rules }: Plan): boolean =>
  rules.every(
    ({ must, origin }) => origin !== 'expert' || ['number', 'one-of', 'any-order'].includes(must.be),
  );

/** Whether a reply mentions just what the answer does, and so may pass for it. */
export function statesTheSame(answer: string, reply: string, instruction: string): boolean {
  const values = readAnswer(answer, '').values;
  const given = readAnswer(reply, '').values;
  const { ordered } = readQuestion(instruction);
  const displaced = values.some((value, at) => {
    const other = value.label
      ? given.find(({ label }) => label === value.label)
      : ordered && value.listed && given[at];
    return other && keyOf(other) !== keyOf(value);
  });
  const known = new Set(mentionsIn(answer).map(keyOf));
  return (
    !displaced &&
    !/\b(or|not|maybe|perhaps|either|might)\b/i.test(reply) &&
    values.every(({ text }) => mentions(reply, text)) &&
    given.every((value) => known.has(keyOf(value)) || mentions(answer, value.text))
  );
}

/** The check on an answer that the expert's rules have made a text. */
export function answerAsText(
  name: string,
  { shown, files }: DraftSource,
  expectations: Expectations,
): DraftedCheck | undefined {
  const plan = plansOf(shown, files).get(ANSWER);
  if (!plan || isByValue(plan)) return undefined;
  const { comparison } = plan;
  const expected =
    typeof comparison.expected === 'string'
      ? { call: 'exactly' as const, args: [plan.text] as [string] }
      : comparison.expected;
  const helper = isValueRule(expected) ? 'expect_rule' : 'expect_prose';
  const value = express(name, expected, expectations);
  return {
    name,
    summary: 'The reply follows the rules that are set on it.',
    body: [call(helper, literal('the answer'), 'final_reply()', value, ...optionsOf(comparison))],
  };
}

/** What a reply must state, once the expert's rules on its values are taken in. */
export function underRules(demand: Demand, { shown, files }: DraftSource): Demand {
  const plan = plansOf(shown, files).get(ANSWER);
  let { facts, inOrder } = demand;
  for (const rule of plan?.rules.filter(({ origin }) => origin === 'expert') ?? []) {
    const { must } = rule;
    const pieces = plan ? piecesOf(plan, rule) : [];
    const isReached = (fact: Fact): boolean => pieces.some(({ text }) => mentions(text, fact.text));
    if (must.be === 'any-order') inOrder = false;
    facts = facts.map((fact) => {
      if (!isReached(fact)) return fact;
      if (must.be === 'number' && fact.kind === 'number') return { ...fact, tolerance: must.tolerance };
      return must.be === 'one-of'
        ? { ...fact, orElse: must.values.filter((value) => value !== fact.text) }
        : fact;
    });
  }
  return { ...demand, facts, inOrder };
}

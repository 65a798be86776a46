import { TaskwrightError } from '#shared/errors.ts';
import { answerOf, FIELD, type Field, fieldsOf } from '#shared/plan.ts';
import type { Demonstration } from '../verifiers/demonstration.ts';
import { readAnswer } from '../verifiers/draft/answer-values.ts';
import type { DraftedCheck } from '../verifiers/draft/expectations.ts';
import { call, literal } from '../verifiers/draft/python.ts';

/** Stands in for a live figure, so that nothing in a draft depends on what the figure happens to be. */
const STAND_IN = 70_001;

export const isFigure = (value: unknown): boolean =>
  typeof value === 'number' || (typeof value === 'string' && /^-?\d+(\.\d+)?$/.test(value));

/** The plan's answer read with stand-ins for its fields: the words that tell its figures apart, and what is asked. */
export function readTemplateOf({ task, solved, instruction }: Demonstration) {
  const fields = fieldsOf(task.solution);
  const standIn = (path: string): string | undefined => {
    const at = fields.findIndex((field) => field.path === path);
    if (at < 0) return undefined;
    return isFigure(solved.transcript.reference?.values?.[path]) ? String(STAND_IN + at) : 'it';
  };
  const text = answerOf(task.solution).replace(FIELD, (whole, path: string) => standIn(path) ?? whole);
  const reading = readAnswer(text, instruction);
  const labelOf = (path: string): string | undefined =>
    reading.values.find((value) => value.text === standIn(path))?.label;
  return { ...reading, text, fields: fields.map((field) => ({ ...field, label: labelOf(field.path) })) };
}

/** The check that compares a reply with the reference's result. Undefined unless the solution is a plan. */
export function draftPlanCheck(shown: Demonstration): DraftedCheck[] | undefined {
  const { reference } = shown.solved.transcript;
  if (!reference) return undefined;
  if (reference.error)
    throw new TaskwrightError('bad-input', `The plan has no result to compare with. ${reference.error}`);
  const { fields, about, asides, echoes, ordered, tagged, text } = readTemplateOf(shown);
  const besides = new Set(
    asides.flatMap((aside) =>
      ['number', 'name'].includes(aside.kind) && !text.includes(aside.text) ? [literal(aside.text)] : [],
    ),
  );
  for (const word of echoes) besides.add(literal(word));
  const options = [
    about.length > 0 && `about=${literal(about.join(' '))}`,
    besides.size > 0 && `besides=[${call('', ...besides).slice(1, -1)}]`,
    ordered && 'in_order=True',
    tagged && /<answer>/i.test(text) && 'tagged=True',
  ].filter((option) => option !== false);
  return [
    {
      name: 'final answer',
      summary: 'The reply states what the reference found beside it, and offers nothing else.',
      // All that is asked of a plan ends up in its answer.
      about: shown.sandbox.extras.onlyLive ? [shown.instruction] : [],
      body: [call('expect_reference', ...fields.map(toPython), ...options)],
    },
  ];
}

function toPython({ path, label, tolerance }: Field & { label?: string }): string {
  const margin =
    tolerance && `${tolerance.endsWith('%') ? 'percent' : 'within'}=${Number.parseFloat(tolerance)}`;
  const options = [label && `label=${literal(label)}`, margin].flatMap((option) => option || []);
  return call('LiveValue', literal(path), ...options);
}

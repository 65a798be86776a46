import { TaskwrightError } from '#shared/errors.ts';
import { ANSWER } from '#shared/example.ts';
import type { Must, Output, Span } from '#shared/rule.ts';
import { expandReferences, insertReferences } from '../../sandboxes/references.ts';
import type { TaskFiles } from '../../workspace/task-folder.ts';
import type { Demonstration } from '../demonstration.ts';
import { alikeOf, plansOf } from './outputs.ts';
import type { Plan } from './plan.ts';
import { describeSubject, flawOf, idOf, keyOf, readRules, type StoredRule, type Subject } from './rule.ts';
import { piecesOf, spansOf, subjectsAt } from './selection.ts';
import { splitNumbers } from './values.ts';

export function presentOutputs(shown: Demonstration, files: TaskFiles): Output[] {
  const plans = plansOf(shown, files);
  const stored = expandReferences(readRules(files), shown.sandbox.instance.variables);
  const sharing = (place: string, where: Subject): number =>
    stored.find((rule) => rule.outputs.includes(place) && keyOf(rule.where) === keyOf(where))?.outputs
      .length ?? 1;
  return Array.from(plans.values(), (plan) => ({
    place: plan.place,
    text: plan.text,
    comparison: describeComparison(plan),
    rules: plan.rules
      .map((rule) => ({
        id: idOf(plan.place, rule),
        subject: describeSubject(rule.where),
        spans: spansOf(plan, rule),
        must: rule.must,
        origin: rule.origin,
        because: rule.because,
        sharedWith: sharing(plan.place, rule.where) - 1,
      }))
      // The expert's stay in view when they reach nothing, so that they can be taken back.
      .filter(({ origin, spans }) => origin === 'expert' || spans.length > 0),
    alike: alikeOf(plan, plans).length,
    advice: plan.advice,
  }));
}

function describeComparison({ place, nature, rules, unruled }: Plan): string {
  if (place === ANSWER && rules.length === 0) return 'The answer, by its value';
  return nature === 'bytes' ? 'Byte for byte' : unruled.words;
}

interface NewRule {
  place: string;
  selection: Span | { rule: string };
  must: Must;
  reach: 'selection' | 'column';
  alike: boolean;
}

/** The task's rules with one more, which replaces any about the same thing. */
export function withRule(
  shown: Demonstration,
  { place, selection, must, reach, alike }: NewRule,
): StoredRule[] {
  const plans = plansOf(shown);
  const plan = plans.get(place);
  if (!plan) {
    throw new TaskwrightError(
      'not-found',
      `The solution writes no text at "${place}". Choose one of its outputs.`,
    );
  }
  const flaw = flawOf(must);
  if (flaw) throw new TaskwrightError('bad-input', flaw);
  const outputs = [place, ...(alike ? alikeOf(plan, plans).map((other) => other.place) : [])];
  const subjects =
    'rule' in selection ? [subjectOf(plan, selection.rule)] : subjectsAt(plan, selection, must, reach);
  const added = subjects.map((where) => ({ outputs, where, must }));
  for (const { where } of must.be === 'number' ? added : []) {
    const rule = { where, must, origin: 'expert' } as const;
    const counts = piecesOf({ ...plan, rules: [rule] }, rule).map(
      ({ text }) => splitNumbers(text).numbers.length,
    );
    if (Math.max(...counts) !== 1) {
      const cause = counts.some(Boolean) ? 'are several numbers' : 'is no number';
      throw new TaskwrightError(
        'bad-input',
        `There ${cause} in ${describeSubject(where)}. Select a value with one, or use a pattern.`,
      );
    }
  }
  const portable = insertReferences(added, shown.sandbox.instance.variables);
  const replaced = new Set(portable.map(({ where }) => keyOf(where)));
  const kept = without(
    readRules(shown.task.files),
    (rule, each) => outputs.includes(each) && replaced.has(keyOf(rule.where)),
  );
  return [...kept, ...portable];
}

function subjectOf({ place, rules }: Plan, id: string): Subject {
  const found = rules.find((rule) => idOf(place, rule) === id);
  if (found) return found.where;
  throw new TaskwrightError('not-found', 'That rule is no longer in force. Select its part again.');
}

export function withoutRule(shown: Demonstration, id: string): StoredRule[] {
  const rules = readRules(shown.task.files);
  const isIt = ({ where }: StoredRule, place: string): boolean =>
    idOf(place, { origin: 'expert', where: expandReferences(where, shown.sandbox.instance.variables) }) ===
    id;
  const found = rules.find((rule) => rule.outputs.some((place) => isIt(rule, place)));
  if (found) return rules.filter((rule) => rule !== found);
  throw new TaskwrightError(
    'not-found',
    `The expert has set no rule "${id}". To overrule a proposed one, set its part to exact.`,
  );
}

const without = (rules: StoredRule[], drop: (rule: StoredRule, place: string) => boolean): StoredRule[] =>
  rules
    .map((rule) => ({ ...rule, outputs: rule.outputs.filter((place) => !drop(rule, place)) }))
    .filter(({ outputs }) => outputs.length > 0);

/** Refuses rules under which the solution itself would fail, or doing nothing would pass. */
export function checkRules(shown: Demonstration, files: TaskFiles): void {
  const was = plansOf(shown);
  const troubleWith = (plan?: Plan): string | undefined => {
    if (!plan || plan.nature === 'bytes') return undefined;
    if (plan.comparison.accepts(plan.text) === false)
      return 'the solution itself would fail. Allow what it has there';
    const idle = plan.before !== undefined && plan.comparison.accepts(plan.before);
    return idle ? 'leaving it unedited would pass. Choose a stricter rule' : undefined;
  };
  for (const [place, plan] of plansOf(shown, files)) {
    const trouble = troubleWith(plan);
    if (trouble && !troubleWith(was.get(place))) {
      throw new TaskwrightError(
        'bad-input',
        `With this rule on ${place === ANSWER ? 'the answer' : place}, ${trouble}.`,
      );
    }
  }
}

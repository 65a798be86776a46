import { count } from '#shared/format.ts';
import type { DraftedCheck, DraftSource, Expectations } from '../../../../verifiers/draft/expectations.ts';
import { call, indent, literal } from '../../../../verifiers/draft/python.ts';
import type { Comparison } from '../../../../verifiers/rules/expected.ts';
import { compareText } from '../../../../verifiers/rules/formats/document.ts';
import { plansOf } from '../../../../verifiers/rules/outputs.ts';
import { express, optionsOf } from '../../../../verifiers/rules/python.ts';
import { type Group, subjectOf } from './groups.ts';
import type { TextOutcome } from './outcomes.ts';

/** One call of a helper. */
interface Expectation extends Pick<Comparison, 'helper' | 'expected' | 'words'> {
  path: string;
  options: string[];
}

export function textCheck(
  verb: 'wrote' | 'edited',
  group: Group<TextOutcome>,
  expectations: Expectations,
  { shown, files }: DraftSource,
): DraftedCheck {
  const name = `${verb} ${subjectOf(group)}`;
  const plans = plansOf(shown, files);
  // Files that are compared alike share a loop.
  const alike = new Map<string, Group<Expectation>>();
  for (const { path, text, hash } of group) {
    const plan = plans.get(path);
    const comparison = plan?.comparison ?? compareText(text);
    const each =
      plan?.nature === 'bytes'
        ? { path, helper: 'expect_bytes', expected: hash, options: [], words: 'Byte for byte' }
        : { ...comparison, path, options: optionsOf(comparison) };
    const key = [each.helper, ...each.options].join();
    if (!alike.get(key)?.push(each)) alike.set(key, [each]);
  }
  const noun = verb === 'wrote' ? 'new file' : 'edited file';
  const ways = new Set([...alike.values()].map(([{ words }]) => words));
  const problem = group.map(({ path }) => plans.get(path)?.advice?.problem).find(Boolean);
  const summary = [
    group.length === 1 ? `The ${noun} is right.` : `Each of ${count(group.length, noun)} is right.`,
    ...(ways.size === 1 ? [`${[...ways].join()}.`] : []),
    ...(problem ? [problem] : []),
  ];
  return {
    name,
    summary: summary.join(' '),
    body: [...alike.values()].flatMap((some) => callsFor(some, name, expectations)),
  };
}

function callsFor(some: Group<Expectation>, name: string, expectations: Expectations): string[] {
  const [{ helper, path, expected, options }] = some;
  if (some.length === 1) {
    const value =
      typeof expected === 'string'
        ? expectations.text(name, expected)
        : express(name, expected, expectations);
    return [call(helper, literal(path), value, ...options)];
  }
  const all = express(name, new Map(some.map((each) => [each.path, each.expected])), expectations, false);
  return [`for path, expected in ${all}.items():`, indent(call(helper, 'path', 'expected', ...options))];
}

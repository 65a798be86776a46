import { count } from '#shared/format.ts';
import type { DraftedCheck, DraftSource, Expectations } from '../../../../verifiers/draft/expectations.ts';
import { call, indent, literal } from '../../../../verifiers/draft/python.ts';
import { type Group, subjectOf } from './groups.ts';
import type { TextOutcome } from './outcomes.ts';

export function textCheck(
  verb: 'wrote' | 'edited',
  group: Group<TextOutcome>,
  expectations: Expectations,
  _source: DraftSource,
): DraftedCheck {
  const name = `${verb} ${subjectOf(group)}`;
  const noun = verb === 'wrote' ? 'new file' : 'edited file';
  if (group.length === 1) {
    const [{ path, text }] = group;
    const body = [call('expect_text', literal(path), expectations.text(name, text))];
    return { name, summary: `The ${noun} holds the expected text.`, body };
  }
  const { texts, resolve } = expectations.portable(group.map(({ text }) => text));
  const frozen = expectations.freeze(
    name,
    Object.fromEntries(group.map(({ path }, at) => [path, texts[at]])),
  );
  return {
    name,
    summary: `Each of ${count(group.length, noun)} holds its expected text.`,
    body: [`for path, text in ${frozen}.items():`, indent(call('expect_text', 'path', resolve('text')))],
  };
}

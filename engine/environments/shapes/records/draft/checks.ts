import { count, pluralOf, sample } from '#shared/format.ts';
import type { StoredRecord } from '#shared/records.ts';
import { groupBy } from '../../../../support/collections.ts';
import type {
  DraftedCheck,
  DraftedPart,
  DraftSource,
  Expectations,
} from '../../../../verifiers/draft/expectations.ts';
import { call, indent } from '../../../../verifiers/draft/python.ts';
import { plansOf } from '../../../../verifiers/rules/outputs.ts';
import { express } from '../../../../verifiers/rules/python.ts';
import { Leeway } from '../leeway.ts';
import { placeOf } from '../outputs.ts';
import type { RecordTree } from '../record-tree.ts';
import { Work } from '../work.ts';
import { freeParts } from './free.ts';
import { guardCheck } from './guard.ts';
import { type Outcome, outcomesOf } from './outcomes.ts';
import { Wanted } from './wanted.ts';

/** What every service's drafts share, each after those that it needs. The service's reader defines `top`. */
export const RECORD_TEMPLATES = [
  'value_rules',
  'line_rules',
  'yaml_reader',
  'meaning_helpers',
  'record_model',
  'record_values',
  'record_finding',
  'record_checks',
  'record_guard',
];

/** More checks of one sort than this, and a reader skips them. */
const MAX_ALIKE = 6;
/** Up to this many calls are spelt out in a check. More become a loop over the side file. */
const MAX_CALLS = 8;
const NAMED_WORDS = 6;

type Group = [Outcome, ...Outcome[]];

export function draftRecordChecks(
  before: RecordTree,
  expectations: Expectations,
  source: DraftSource,
): DraftedPart {
  const work = [...Work.allOf(source.shown).values()].find(({ initial }) => initial === before);
  if (!work) throw new Error('These records are no part of the demonstration.');
  // The reader reads these by their keys.
  for (const [key, value] of Object.entries(before.vocabulary.reading.address?.(before) ?? {}))
    expectations.freeze(key, value);
  const wanted = new Wanted(work, plansOf(source.shown, source.files));
  const outcomes = groupsOf(outcomesOf(work, wanted)).map((group) => checkFor(group, work, expectations));
  const prose = [...work.changed.keys()].flatMap((id) => proseIn(work, work.solved.records.get(id)));
  if (prose.length > 0) {
    expectations.warnings.push(
      `The instruction does not give the words of ${sample(prose)}. Prose cannot be graded fairly, so only its facts are checked. Quote the text in the instruction, or set a rule.`,
    );
  }
  for (const { cue, what } of before.vocabulary.reading.unseen ?? []) {
    if (cue.test(work.instruction))
      expectations.warnings.push(
        `The instruction may ask for ${what}, which no drafted check sees. Write one.`,
      );
  }
  return { outcomes, guard: guardCheck(work, expectations), free: freeParts(work) };
}

const proseIn = (work: Work, record: StoredRecord): string[] =>
  [...Leeway.of(work).demandsOn(record)].flatMap(([field, demand]) =>
    demand === 'facts' && !work.solved.kindOf(record).log ? [placeOf(work, record, field)] : [],
  );

/** A check for each record if there are few of its sort, then one for each place, and then one for all. */
function groupsOf(outcomes: Outcome[]): Group[] {
  const sorts = groupBy(outcomes, ({ verb, records }) => `${verb} ${records[0].kind}`);
  return [...sorts.values()].flatMap((alike) => {
    const ways = [
      groupBy(alike, ({ records }) => records[0].id),
      groupBy(alike, ({ home }) => home?.id ?? ''),
    ];
    return [...(ways.find(({ size }) => size <= MAX_ALIKE)?.values() ?? [alike])];
  });
}

function checkFor(group: Group, work: Work, expectations: Expectations): DraftedCheck {
  const { solved } = work;
  const [
    {
      verb,
      home,
      records: [first],
    },
  ] = group;
  const records = [...new Set(group.flatMap((outcome) => outcome.records))];
  const { noun, title } = solved.kindOf(first);
  const isOwnWords = (record: StoredRecord): boolean =>
    (Leeway.of(work).demandsOn(record).get(solved.kindOf(record).title) ?? 'whole') !== 'whole';
  const nameOf = (record: StoredRecord): string =>
    isOwnWords(record) ? '' : solved.titleOf(record).split(/\s+/).slice(0, NAMED_WORDS).join(' ');
  // The title of what the solver must find says nothing of the requirement that asks for it.
  const isNamed = (record: StoredRecord): boolean =>
    !isOwnWords(record) && (work.hasArrived(record) || Leeway.of(work).isSaid(solved.titleOf(record)));
  const isOneHome = home && home.parent !== null && group.every((outcome) => outcome.home === home);
  const untitled = (record: StoredRecord): string =>
    `the ${work.hasArrived(record) ? 'new ' : ''}${record.fields.type ?? solved.kindOf(record).noun}`;
  const where = isOneHome ? ` in ${nameOf(home) || untitled(home)}` : '';
  const isLine = solved.kindOf(first).prose?.includes(title) && verb === 'added';
  const name = `${verb} ${records.length > 1 ? pluralOf(noun) : `${noun} ${isLine && where ? '' : nameOf(first)}`}${where}`;
  return {
    name,
    summary: summaryOf(
      group,
      records.length > 1 ? count(records.length, noun) : `The ${noun}`,
      records.length > 1,
    ),
    body: [...groupBy(group, ({ helper }) => helper).values()].flatMap((some) =>
      callsFor(some, name, expectations),
    ),
    paths: records.flatMap((record) => (solved.kindOf(record).unique ? [solved.titleOf(record)] : [])),
    verb,
    about: [
      noun,
      ...(verb === 'removed' ? ['remove', 'delete'] : []),
      ...[...(isOneHome ? [home] : []), ...records].filter(isNamed).map((record) => solved.titleOf(record)),
      ...records.flatMap((record) => settingsIn(work, record)),
    ],
  };
}

/** The names and the values of the fields that a solver must set just so. */
function settingsIn(work: Work, record: StoredRecord): string[] {
  const fields = work.solved.portable(record);
  const { title, asked = {} } = work.solved.kindOf(record);
  return [...Leeway.of(work).demandsOn(record)].flatMap(([field, demand]) => {
    const values = [fields[field] ?? []].flat().filter((value) => typeof value !== 'object');
    const isSet = values.length > 0 || work.formerOf(record);
    if (demand !== 'whole' || !isSet || field === title) return [];
    return [asked[field] ?? field.replace(/^\w+:/, ''), ...values.map(String)];
  });
}

function summaryOf([{ verb, helper }]: Group, subject: string, many: boolean): string {
  const [is, has] = many ? ['are', 'have'] : ['is', 'has'];
  if (verb === 'removed') return `${subject} ${is} gone from there.`;
  if (helper === 'expect_fields') return `${subject} ${has} the new values.`;
  if (helper === 'expect_among') return `${subject} ${is} there.`;
  if (helper === 'expect_added') return `${subject} ${is} there, once, and ${is} right.`;
  return `${subject} ${is} right, and in the right ${helper === 'expect_together' ? 'order' : 'place'}.`;
}

function callsFor(some: Group, name: string, expectations: Expectations): string[] {
  const [{ helper }] = some;
  const spell = (value: Outcome['args'][number]): string => express(name, value, expectations);
  if (some.length <= MAX_CALLS)
    return some.map(({ path, args }) => call(helper, call('find', ...path.map(spell)), ...args.map(spell)));
  const rows = some.map(({ path, args }) => [path, ...args]);
  return [
    `for path, *wanted in ${express(name, rows, expectations, false)}:`,
    indent(call(helper, 'find(*path)', '*wanted')),
  ];
}

import { isCallStep, type Step } from '#shared/calls.ts';
import type { StoredRecord } from '#shared/records.ts';
import { groupBy } from '../../../support/collections.ts';
import type { McpmarkLayout } from '../../harnesses.ts';
import { RecordTree } from '../../shapes/records/record-tree.ts';
import { idOf, numberOf } from '../twin/tracker/tracker.ts';
import { carriedItems, itemsOf } from './from-records.ts';
import { redrawMentions } from './texts.ts';

const NUMBER_ARGUMENTS = ['issue_number', 'pullNumber', 'duplicate_of'];
const ID_ARGUMENTS = ['sub_issue_id', 'after_id', 'before_id'];
const PROSE_ARGUMENTS = ['title', 'body', 'message', 'commit_title', 'commit_message'];
const MENTIONED_NUMBER = /(?<![\w&])#(\d+)\b/g;
/** No item has it, so a call about one that the set-up drops fails, and does not reach another. */
const GONE = 2 ** 31 - 1;

/** A solver finds an item by what it says, so the solution is given each item's new number. */
export const rehearse: NonNullable<McpmarkLayout['rehearse']> = (own, found, solution) => {
  const [before, after] = [RecordTree.of(own), RecordTree.of(found)];
  const pairs = pairUp(before, after);
  const numbers = new Map(pairs.map(([old, now]) => [numberOf(old), numberOf(now)]));
  const ids = new Map(pairs.map(([old, now]) => [idOf(old), idOf(now)]));
  const [last, newLast] = [lastNumberIn(before), lastNumberIn(after)];
  // What the solution makes comes after the last.
  const renumber = (number: number): number | undefined =>
    number > last ? newLast + number - last : numbers.get(number);
  const most = last + solution.length;
  const renumberIn = (text: string): string =>
    text.replace(MENTIONED_NUMBER, (whole, digits) =>
      Number(digits) > most ? whole : `#${renumber(Number(digits)) ?? digits}`,
    );

  const carry = (name: string, value: unknown): unknown => {
    if (NUMBER_ARGUMENTS.includes(name) && Number(value)) return renumber(Number(value)) ?? GONE;
    if (ID_ARGUMENTS.includes(name)) return ids.get(Number(value)) ?? value;
    return PROSE_ARGUMENTS.includes(name) && typeof value === 'string'
      ? redrawMentions(renumberIn(value))
      : value;
  };
  const carryStep = (step: Step): Step => {
    if (!isCallStep(step)) return { answer: renumberIn(step.answer) };
    const carried = Object.entries(step.arguments).map(([name, value]) => [name, carry(name, value)]);
    return { ...step, arguments: Object.fromEntries(carried) };
  };

  const store = after.edit();
  // A template has no logins, but GitHub knows whose each address is.
  store.update(store.root.id, {}, { logins: before.records.root.meta?.logins });
  for (const { id, fields } of after.visible)
    if (typeof fields.body === 'string') store.update(id, { body: redrawMentions(fields.body) });
  return { initial: after.with(store).snapshot, solution: solution.map(carryStep) };
};

/** The set-up keeps titles and their order, but skips what GitHub refuses. */
function pairUp(before: RecordTree, after: RecordTree): [old: StoredRecord, now: StoredRecord][] {
  const keyOf = ({ kind, fields }: StoredRecord): string => `${kind} ${String(fields.title).trim()}`;
  const made = groupBy(itemsOf(after), keyOf);
  return carriedItems(before).flatMap((old) => {
    const now = made.get(keyOf(old))?.shift();
    return now ? [[old, now]] : [];
  });
}

const lastNumberIn = (tree: RecordTree): number => Math.max(0, ...itemsOf(tree).map(numberOf));

import { diffArrays } from 'diff';
import {
  canonical,
  changedFields,
  type Fields,
  type RecordChange,
  type StoredRecord,
} from '#shared/records.ts';
import { Matching } from './match.ts';
import type { RecordTree } from './record-tree.ts';
import { mapRefs } from './refs.ts';

/** In the later state's order, so that a change's parent and the sibling that it follows are there before it. */
export function diffRecords(before: RecordTree, after: RecordTree): RecordChange[] {
  const matching = new Matching(before, after);
  const { base, ids, copies } = matching;
  const earlier = copies.size > 0 ? before.with(base) : before;
  // A new record's id may be one that the earlier state gave to something else.
  const idOf = (id: string): string => ids.get(id) ?? (isInUse(id) ? `${id}'` : id);
  const isInUse = (id: string): boolean => {
    const old = base.find(id);
    return old !== undefined && !base.isHidden(old) && after.pathOf(id) !== undefined;
  };
  const translate = (record: StoredRecord): StoredRecord => ({
    ...record,
    id: idOf(record.id),
    parent: record.parent && idOf(record.parent),
    fields: mapRefs(record.fields, ({ $ref }) => ({
      // What still points at a deleted record does not point at the one that was made in its place.
      $ref: matching.isTaken($ref) && after.pathOf($ref) === undefined ? `${$ref}'` : idOf($ref),
    })),
  });
  const editsOf = (old: StoredRecord, record: StoredRecord, now: StoredRecord): string[] => {
    const fields = old.fields === now.fields && old.content === now.content ? [] : changedFields(old, now);
    if (now.fields === record.fields) return fields;
    const live = (tree: RecordTree, { fields: all }: StoredRecord, rename = (id: string) => id): Fields =>
      mapRefs(all, ({ $ref }) => (tree.pathOf($ref) === undefined ? null : rename($ref)));
    const [was, is] = [live(earlier, old), live(after, record, idOf)];
    return fields.filter((name) => name === 'content' || canonical(was[name]) !== canonical(is[name]));
  };

  const changes: RecordChange[] = [];
  const rest: StoredRecord[] = [];
  const note = (record: StoredRecord, follows: string | null | undefined, isOutOfOrder: boolean): void => {
    const now = translate(record);
    const old = ids.has(record.id) && !copies.has(record.id) ? base.get(now.id) : undefined;
    const common = { path: after.pathOf(record.id) ?? '', noun: after.kindOf(record).noun, after: now };
    if (!old)
      return void changes.push({ type: 'record-added', ...common, follows, copyOf: copies.get(record.id) });
    const edited = editsOf(old, record, now);
    const { unique, title } = after.kindOf(record);
    if (old.parent !== now.parent || isOutOfOrder || (unique && record.content && edited.includes(title)))
      changes.push({
        type: 'record-moved',
        ...common,
        from: earlier.pathOf(old.id) ?? '',
        before: old,
        follows,
      });
    else if (edited.length > 0) changes.push({ type: 'record-edited', ...common, before: old });
    else if (old !== record && canonical(old.meta) !== canonical(now.meta)) rest.push(now);
  };

  note(after.records.root, undefined, false);
  for (const parent of after.visible) {
    const children = after.records.childrenOf(parent.id);
    if (children.length === 0) continue;
    const ordered = children.filter((each) => after.kindOf(each).ordered).map(({ id }) => idOf(id));
    const moved = outOfOrder(
      base.childrenOf(idOf(parent.id)).map(({ id }) => id),
      ordered,
    );
    let previous: string | null = null;
    for (const record of children) {
      const isOrdered = after.kindOf(record).ordered;
      note(record, isOrdered ? previous : undefined, moved.has(idOf(record.id)));
      if (isOrdered) previous = idOf(record.id);
    }
  }
  changes.push(...removals(earlier, matching));

  // One that was made again lives on in that, and what it held is gone.
  const remade = new Set<string | null>();
  for (const record of after.records.walk(undefined, { hidden: true })) {
    if (after.pathOf(record.id) !== undefined) continue;
    if (matching.isTaken(record.id) || remade.has(record.parent)) remade.add(record.id);
    const [old, now] = [base.find(record.id), translate(record)];
    const isAsItWas = old && base.isHidden(old) && (old === record || canonical(old) === canonical(now));
    if (!isAsItWas && !remade.has(record.id)) rest.push(now);
  }
  // One that was hidden comes back without the children that it has lost.
  for (const change of changes) {
    const held = change.type === 'record-added' ? base.childrenOf(change.after.id) : [];
    for (const child of held)
      if (base.isHidden(child) && !after.records.find(child.id)) rest.push({ ...child, hidden: true });
  }
  const [first, ...others] = changes;
  return first && rest.length > 0 ? [{ ...first, rest }, ...others] : changes;
}

/** The fewest of the siblings that must have moved for the rest to have stayed. */
function outOfOrder(before: string[], after: string[]): Set<string> {
  const [was, now] = [new Set(before), new Set(after)];
  const [old, current] = [before.filter((id) => now.has(id)), after.filter((id) => was.has(id))];
  if (old.every((id, at) => id === current[at])) return new Set();
  return new Set(diffArrays(old, current).flatMap(({ added, value }) => (added ? value : [])));
}

function removals(earlier: RecordTree, matching: Matching): RecordChange[] {
  const isGone = (id: string | null): boolean => id !== null && !matching.isTaken(id);
  return earlier.visible
    .filter((record) => isGone(record.id) && !isGone(record.parent) && !earlier.kindOf(record).log)
    .map((record) => ({
      type: 'record-removed',
      path: earlier.pathOf(record.id) ?? '',
      noun: earlier.kindOf(record).noun,
      before: record,
      below: earlier.records.walk(record).filter(({ id }) => isGone(id)).length - 1,
    }));
}

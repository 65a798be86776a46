import { z } from 'zod';
import type { StoredRecord } from '#shared/records.ts';
import type { RecordStore } from '../../../shapes/records/store.ts';
import type { RouteTable } from '../../../twin/routes.ts';
import type { Context } from '../context.ts';
import { invalid, paged, parseBody, refusal } from '../protocol.ts';
import { checkFilled, checkLengths, lacking } from './input.ts';
import { sorted } from './lists.ts';
import { nameList, without } from './people.ts';
import { PLAIN_COLOR, showLabel, showLabels } from './show.ts';
import { editRecord, found, freshId, itemAt, namesOf, sameName, Tracker, textOf } from './tracker.ts';

const MOST_ON_AN_ITEM = 100;

export const LabelNames = z.array(
  z.union([z.string(), z.object({ name: z.string() }).transform(({ name }) => name)]),
);
const Looks = z.object({ color: z.string().optional(), description: z.string().nullish() });
type Label = z.infer<typeof Looks> & { name: string };

/** The names as the repository spells them. Those that it lacks become labels. */
export function ensureLabels({ store }: Context, names: string[]): string[] {
  if (names.length > MOST_ON_AN_ITEM)
    throw invalid({
      resource: 'Issue',
      field: 'labels',
      code: 'custom',
      message: `Issues can have a maximum of ${MOST_ON_AN_ITEM} labels`,
    });
  // All are checked first, so that a refusal leaves no new label behind.
  for (const name of names) if (!Tracker.of(store).label(name.trim())) checkName(name);
  return nameList(
    names.map((name) =>
      textOf((Tracker.of(store).label(name.trim()) ?? saveLabel(store, { name })).fields.name),
    ),
  );
}

function checkName(name: string): void {
  checkFilled('Label', 'name', name);
  checkLengths('Label', { name });
}

function saveLabel(
  store: RecordStore,
  { name, color, description }: Label,
  old?: StoredRecord,
): StoredRecord {
  checkName(name);
  checkLengths('Label', { description });
  if (color !== undefined && !/^[\da-f]{6}$/i.test(color))
    throw invalid({ resource: 'Label', code: 'invalid', field: 'color' });
  const other = Tracker.of(store).label(name.trim());
  if (other && other.id !== old?.id)
    throw invalid({ resource: 'Label', code: 'already_exists', field: 'name' });
  const fields = {
    name: name.trim(),
    color: color ?? old?.fields.color ?? PLAIN_COLOR,
    description: textOf(description === undefined ? old?.fields.description : description),
  };
  return old
    ? store.update(old.id, fields)
    : store.put({ id: freshId(store, fields), kind: 'label', parent: store.root.id, fields });
}

/** On every item that has it. With no new name, it is taken off. */
function relabel(store: RecordStore, old: unknown, name?: string): void {
  for (const { id, fields } of Tracker.of(store).items)
    if (namesOf(fields.labels).some((each) => sameName(each, old)))
      store.update(id, { labels: nameList([...without(fields.labels, [old]), name]) });
}

const labelAt = ({ store, params }: Context): StoredRecord => found(Tracker.of(store).label(params.name));
const show = (context: Context, { fields }: StoredRecord) => showLabel(context, textOf(fields.name));

/** GitHub also takes the bare list. */
const namesGiven = ({ body }: Context): string[] =>
  parseBody(z.object({ labels: LabelNames.default([]) }), Array.isArray(body) ? { labels: body } : body)
    .labels;

function setLabels(context: Context, item: StoredRecord, labels: string[]): { body: unknown } {
  return { body: showLabels(context, editRecord(context.store, item, { labels })) };
}

export const LABEL_ROUTES: RouteTable<Context> = {
  'GET /repos/{owner}/{repo}/labels'(context) {
    const labels = sorted(
      Tracker.of(context.store).labels,
      ({ fields }) => textOf(fields.name).toLowerCase(),
      'asc',
    );
    return paged(context.request, labels, (label) => show(context, label));
  },

  'POST /repos/{owner}/{repo}/labels'(context) {
    const label = saveLabel(context.store, parseBody(Looks.extend({ name: z.string() }), context.body));
    return { status: 201, body: show(context, label) };
  },

  'GET /repos/{owner}/{repo}/labels/{name}': (context) => ({ body: show(context, labelAt(context)) }),

  'PATCH /repos/{owner}/{repo}/labels/{name}'(context) {
    lacking(context, 'archived');
    const old = labelAt(context);
    const { new_name, ...looks } = parseBody(Looks.extend({ new_name: z.string().optional() }), context.body);
    const label = saveLabel(context.store, { name: new_name ?? textOf(old.fields.name), ...looks }, old);
    relabel(context.store, old.fields.name, textOf(label.fields.name));
    return { body: show(context, label) };
  },

  'DELETE /repos/{owner}/{repo}/labels/{name}'(context) {
    const { id, fields } = labelAt(context);
    context.store.remove(id);
    relabel(context.store, fields.name);
    return { status: 204 };
  },

  'GET /repos/{owner}/{repo}/issues/{issue_number}/labels': (context) =>
    paged(context.request, namesOf(itemAt(context).fields.labels), (name) => showLabel(context, name)),

  'POST /repos/{owner}/{repo}/issues/{issue_number}/labels'(context) {
    const item = itemAt(context);
    return setLabels(
      context,
      item,
      ensureLabels(context, nameList([...namesOf(item.fields.labels), ...namesGiven(context)])),
    );
  },

  'PUT /repos/{owner}/{repo}/issues/{issue_number}/labels': (context) =>
    setLabels(context, itemAt(context), ensureLabels(context, namesGiven(context))),

  'DELETE /repos/{owner}/{repo}/issues/{issue_number}/labels'(context) {
    setLabels(context, itemAt(context), []);
    return { status: 204 };
  },

  'DELETE /repos/{owner}/{repo}/issues/{issue_number}/labels/{name}'(context) {
    const item = itemAt(context);
    const left = without(item.fields.labels, [context.params.name]);
    if (left.length === namesOf(item.fields.labels).length) throw refusal(404, 'Label does not exist');
    return setLabels(context, item, left);
  },
};

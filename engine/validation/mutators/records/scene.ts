import {
  changedFields,
  type Fields,
  type InlineRecordChange,
  isRef,
  type RecordChange,
  type StoredRecord,
} from '#shared/records.ts';
import { readText } from '../../../environments/shapes/files/content.ts';
import { inlineContent } from '../../../environments/shapes/files/inline.ts';
import { type Demand, Leeway } from '../../../environments/shapes/records/leeway.ts';
import { outputsOf, placeOf, type RecordOutput } from '../../../environments/shapes/records/outputs.ts';
import type { RecordTree } from '../../../environments/shapes/records/record-tree.ts';
import { Work } from '../../../environments/shapes/records/work.ts';
import { partOf, type Snapshot } from '../../../environments/snapshot.ts';
import { toReferences } from '../../../sandboxes/references.ts';
import type { Draw } from '../../../support/draw.ts';
import type { Demonstration } from '../../../verifiers/demonstration.ts';
import { otherNumber, otherText } from '../alter.ts';
import type { Mutation } from '../mutator.ts';

const MOST_UNTOUCHED = 14;

/** A record that the solution added, edited or moved, as it is in the solved state. */
export interface Outcome {
  path: string;
  record: StoredRecord;
  change: Exclude<RecordChange, { type: 'record-removed' }>;
  /** The fields that the solution set, and that a solver must set too. */
  written: { field: string; demand: Demand }[];
}

/** What the solution did to a tree of records. */
export class RecordScene {
  readonly initial: RecordTree;
  readonly solved: RecordTree;
  readonly leeway: Leeway;
  readonly changes: RecordChange[];
  readonly outcomes: Outcome[];
  /** Those of the initial state that the solution left alone. Logs are left out, since no verifier guards one. */
  readonly untouched: StoredRecord[];
  /** What valid examples do differently, which is therefore not wrong. */
  readonly #allowed = new Set<string>();
  readonly #shown: Demonstration;
  readonly #part: string;
  readonly #work: Work;
  readonly #outputs: Map<string, RecordOutput>;

  constructor(shown: Demonstration, part: string) {
    const treeOf = (snapshot: Snapshot): RecordTree => partOf(snapshot, part) as RecordTree;
    const work = Work.allOf(shown).get(part);
    if (!work) throw new Error(`The part "${part}" holds no records.`);
    const { initial, solved } = work;
    this.#work = work;
    this.#outputs = outputsOf(work);
    this.#shown = shown;
    this.#part = part;
    this.initial = initial;
    this.solved = solved;
    this.leeway = Leeway.of(work);
    this.changes = work.changes;
    this.outcomes = this.changes.flatMap((change) =>
      change.type === 'record-removed' ? [] : this.#outcomeOf(change),
    );
    const changed = new Set(this.changes.map(({ path }) => path));
    this.untouched = solved.visible.filter(
      (record) =>
        record.parent !== null &&
        initial.records.find(record.id) &&
        !solved.kindOf(record).log &&
        this.leeway.isSteady(record) &&
        ![record.id, record.parent].some((id) => this.leeway.isSpent(id)) &&
        !changed.has(this.pathOf(record)),
    );
    for (const { label, end } of shown.examples) {
      const differences = label === 'valid' && end ? solved.diff(treeOf(end.snapshot)) : [];
      for (const effect of differences.flatMap(effectsOf)) this.#allowed.add(effect);
    }
  }

  pathOf({ id }: StoredRecord): string {
    return this.solved.pathOf(id) ?? '';
  }

  /** Such as `the issue issues/#3 Fix the login`. */
  nameOf(record: StoredRecord): string {
    return `the ${this.solved.kindOf(record).noun} ${this.pathOf(record)}`.trim();
  }

  /** Survivors are grouped by the kind of record, which outlives a new recording. */
  placeOf(record: StoredRecord, adjective: 'new' | 'changed' | 'untouched' | 'removed'): string {
    return `${adjective} ${this.solved.kindOf(record).noun}`;
  }

  placeOfOutcome({ record, change }: Outcome): string {
    return this.placeOf(record, change.type === 'record-added' ? 'new' : 'changed');
  }

  /** One of each kind, before a second of any. More would only prove the same again. */
  someUntouched(draw: Draw): StoredRecord[] {
    return [...draw.varied(this.untouched, ({ kind }) => kind)].slice(0, MOST_UNTOUCHED);
  }

  /** Its untouched siblings of its own kind. */
  beside({ parent, kind }: StoredRecord): StoredRecord[] {
    return this.untouched.filter((each) => each.parent === parent && each.kind === kind);
  }

  /** A field's value, or for "content" the record's text. */
  valueOf(record: StoredRecord, field: string): unknown {
    return field === 'content' && record.content
      ? readText(record.content, this.solved.objects)?.text
      : record.fields[field];
  }

  /** A value of the same form that says something else. Undefined if there is none. */
  otherValue(record: StoredRecord, field: string): unknown {
    const value = this.valueOf(record, field);
    const choices = this.solved.kindOf(record).choices?.[field];
    if (choices) return choices.includes(value) ? choices.find((choice) => choice !== value) : undefined;
    if (typeof value === 'boolean') return !value;
    if (typeof value === 'number') return Number(otherNumber(String(value)));
    if (Array.isArray(value)) return value.length > 0 ? value.slice(1) : undefined;
    if (isRef(value)) {
      const target = this.solved.records.find(value.$ref);
      const other = target && this.beside(target).find(({ id }) => id !== target.id && id !== record.id);
      return other ? { $ref: other.id } : null;
    }
    if (typeof value !== 'string') return undefined;
    if (/^\d{4}-\d\d-\d\d/.test(value)) return value.replace(/^\d{4}/, (year) => String(Number(year) - 4));
    // What a sibling has is likeliest to be allowed there, as a select's option is.
    const isText = field === 'content' || field === this.solved.kindOf(record).title;
    const used = isText
      ? undefined
      : this.beside(record).find(({ fields }) => fields[field] && fields[field] !== value);
    const other = used?.fields[field] ?? otherText(value);
    return other === value ? undefined : other;
  }

  /** Sets fields, or with "content" the text. */
  edited(record: StoredRecord, values: Fields): InlineRecordChange {
    const { content: _, ...own } = record;
    const { content: text, ...fields } = values;
    const changed = {
      ...own,
      fields: { ...record.fields, ...fields },
      ...(typeof text === 'string' && { text }),
    };
    return { type: 'record-edited', path: this.pathOf(record), record: changed };
  }

  removed(record: StoredRecord): InlineRecordChange {
    return { type: 'record-removed', path: this.pathOf(record), id: record.id };
  }

  moved(
    { content: _, ...record }: StoredRecord,
    parent: string | null,
    follows?: string | null,
  ): InlineRecordChange {
    return {
      type: 'record-moved',
      path: this.pathOf(record),
      record: { ...record, parent },
      ...(follows !== undefined && { follows }),
    };
  }

  /** With its content, which may be the initial state's. */
  added({ content, ...record }: StoredRecord, path: string, follows?: string | null): InlineRecordChange {
    const bytes = content && inlineContent(this.solved.objects.read(content.hash));
    return {
      type: 'record-added',
      path,
      record: { ...record, ...bytes },
      ...(follows !== undefined && { follows }),
    };
  }

  /** Another record like this one, with an id of its own and no meta. */
  twinOf({ meta: _, ...record }: StoredRecord, fields: Fields = {}): StoredRecord {
    return { ...record, id: this.solved.edit().newId(), fields: { ...record.fields, ...fields } };
  }

  /** Undefined if nothing changes, or only what a valid example changes too, or what the service never lets change. */
  change(place: string, description: string, ...changes: InlineRecordChange[]): Mutation | undefined {
    if (changes[0] && this.#upsetsFixture(changes[0])) return undefined;
    const effects = this.solved.resolve(changes, this.solved.objects).flatMap(effectsOf);
    const isAllowed = effects.every((effect) => this.#allowed.has(effect));
    return isAllowed ? undefined : this.#mutation(place, description, changes);
  }

  /** Gives a record another text, which the rules on it may allow. */
  reworded(outcome: Outcome, field: string, text: string, description: string): Mutation | undefined {
    const [group, place] = [this.placeOfOutcome(outcome), placeOf(this.#work, outcome.record, field)];
    const edit = this.edited(outcome.record, { [field]: text });
    if (!this.#outputs.has(place)) return this.change(group, description, edit);
    // An example in other words frees no more of an output than its rules say.
    return { ...this.#mutation(group, description, [edit]), rewrite: { place, text } };
  }

  /** The same for the output at a place, if that is one of these records'. */
  rewrite(place: string, text: string, description: string): Mutation | undefined {
    const output = this.#outputs.get(place);
    const outcome = this.outcomes.find(({ record }) => record === output?.record);
    return output && outcome && this.reworded(outcome, output.field, text, description);
  }

  #upsetsFixture(change: InlineRecordChange): boolean {
    if (change.type === 'record-edited') return false;
    const record = change.type === 'record-removed' ? this.solved.records.find(change.id) : change.record;
    return !!record && !!this.solved.kindOf(record).isFixture?.(record);
  }

  #mutation(place: string, description: string, changes: InlineRecordChange[]): Mutation {
    const diff = { [this.#part]: toReferences(changes, this.#shown.sandbox.instance.variables) };
    return {
      place,
      description: description.charAt(0).toUpperCase() + description.slice(1),
      variation: { diff },
    };
  }

  #outcomeOf(change: Outcome['change']): Outcome[] {
    const record = this.solved.at(change.path);
    if (!record) return [];
    const { derived } = this.solved.kindOf(record);
    const written = Array.from(this.leeway.demandsOn(record), ([field, demand]) => ({
      field,
      demand,
    })).filter(({ field, demand }) => demand !== 'none' && !derived?.includes(field));
    return this.leeway.isNeeded(record) ? [{ path: change.path, record, change, written }] : [];
  }
}

function effectsOf(change: RecordChange): string[] {
  if (change.type === 'record-added') return [`another ${change.after.kind} in ${change.after.parent}`];
  if (change.type === 'record-removed') return [`${change.before.id} gone`];
  const fields = changedFields(change.before, change.after).map((field) => `${change.before.id} ${field}`);
  return change.type === 'record-moved' ? [...fields, `${change.before.id} moved`] : fields;
}

export const labelOf = (field: string): string => field.replace(/^\w+:/, '');

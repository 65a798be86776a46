import { isRef, type StoredRecord } from '#shared/records.ts';
import type { Expected } from '../../../../verifiers/rules/expected.ts';
import type { Plan } from '../../../../verifiers/rules/plan.ts';
import { Leeway } from '../leeway.ts';
import { placeOf } from '../outputs.ts';
import type { Work } from '../work.ts';

/** A call of one of the helpers in `record_*.py`, where a value is expected. */
export const called = (call: string, ...args: Expected[]): Expected => ({ call, args }) as Expected;

/** Turns the solution's records into what a check expects of a solver's. */
export class Wanted {
  readonly #work: Work;
  readonly #leeway: Leeway;
  readonly #plans: Map<string, Plan>;
  /** By kind, the fields that are left out where they are false. */
  readonly #flags = new Map<string, Set<string>>();

  constructor(work: Work, plans: Map<string, Plan>) {
    this.#work = work;
    this.#leeway = Leeway.of(work);
    this.#plans = plans;
    for (const record of work.solved.visible) {
      const { optional } = work.solved.kindOf(record);
      const flags = this.#flags.get(sortOf(record)) ?? new Set();
      for (const [field, value] of Object.entries(record.fields))
        if (value === true && !optional?.includes(field)) flags.add(field);
      this.#flags.set(sortOf(record), flags);
    }
  }

  planFor(record: StoredRecord, field: string): Plan | undefined {
    return this.#plans.get(placeOf(this.#work, record, field));
  }

  /** A text if it must be that, and otherwise a rule. */
  titleOf(record: StoredRecord): Expected {
    return this.#valueOf(record, this.#work.solved.kindOf(record).title);
  }

  /** The fields that the solution set, as far as a solver must set them too. */
  fieldsOf(record: StoredRecord): Map<string, Expected> {
    const demanded = [...this.#leeway.demandsOn(record)].filter(([, demand]) => demand !== 'none');
    return new Map(demanded.map(([field]) => [field, this.#pointing(record, field)]));
  }

  /** A record that is new in its place, with all that is in it. */
  like(record: StoredRecord): Expected {
    const work = this.#work;
    const { title, optional = [], derived = [] } = work.solved.kindOf(record);
    const isEmpty = (field: string): boolean => record.fields[field] === null && !derived.includes(field);
    const kept = Object.keys(record.fields).filter((field) => work.formerOf(record) || isEmpty(field));
    const unset = [...(this.#flags.get(sortOf(record)) ?? [])].filter((field) => !(field in record.fields));
    const fields = new Map([
      ...[...kept, ...unset]
        .filter((field) => !optional.includes(field) && work.solved.isRead(record, field))
        .map((field) => [field, this.#valueOf(record, field)] as const),
      ...this.fieldsOf(record),
    ]);
    fields.delete(title);
    const children = work.isCopy(record) ? [] : work.childrenOf(record);
    const needed = children.filter((child) => !work.changed.has(child.id) || this.#leeway.isNeeded(child));
    const inside = needed.map((child) => this.like(child));
    const rest = inside.length > 0 ? [fields, inside] : fields.size > 0 ? [fields] : [];
    return called('like', record.kind, this.#pointing(record, title), ...rest);
  }

  #valueOf(record: StoredRecord, field: string): Expected {
    const work = this.#work;
    if (this.#leeway.demandsOn(record).get(field) === 'none') return called('anything');
    if (work.solved.kindOf(record).log && this.#leeway.demandsOn(record).get(field) === 'facts')
      return called('mentioning', ...this.#leeway.factsIn(record, field));
    const plan = this.planFor(record, field);
    if (field === 'content' && (!plan || plan.nature === 'bytes'))
      return called('with_sha256', record.content?.hash ?? '');
    if (plan) return comparedBy(plan);
    const { title } = work.solved.kindOf(record);
    // A title is read as a text, even if it is a number.
    const expected = (value: unknown): Expected =>
      this.#expected(field === title && typeof value === 'number' ? String(value) : value);
    const own = expected(record.fields[field] ?? (field === title ? '' : null));
    const others = work.changed.has(record.id) ? work.othersFor(record, field) : [];
    return others.length > 0 ? called('either', own, ...others.map(expected)) : own;
  }

  #expected(value: unknown): Expected {
    const { solved } = this.#work;
    if (typeof value === 'string') return solved.steady(value);
    if (typeof value !== 'object' || value === null) return (value ?? null) as Expected;
    if (Array.isArray(value))
      return value.map((item) => this.#expected(item)).filter((item) => item !== null);
    if (!isRef(value))
      return new Map(Object.entries(value).map(([key, item]) => [key, this.#expected(item)]));
    return solved.pathOf(value.$ref) === undefined ? null : this.titleOf(solved.records.get(value.$ref));
  }

  /** A number or a SHA in a written text stands for what it points at, unless the solver was given it. */
  #pointing(record: StoredRecord, field: string): Expected {
    const work = this.#work;
    const { mentions } = work.solved.vocabulary.reading;
    const value = this.#valueOf(record, field);
    const text = this.#leeway.demandsOn(record).has(field) && work.textOf(record, field);
    if (!mentions || !text) return value;
    const given = new Set(
      `${work.instruction}\n${work.textOf(work.formerOf(record), field) ?? ''}`.match(mentions.pattern),
    );
    const targets = new Map<string, Expected>();
    for (const mention of new Set(text.match(mentions.pattern))) {
      const target = work.solved.visible.find((each) => mentions.isOf(mention, each));
      if (!target || given.has(mention)) targets.set(mention, null);
      else if (!work.solved.kindOf(target).log) targets.set(mention, this.titleOf(target));
      // Of a commit that the solver makes, all that can be asked is that there is one.
      else targets.set(mention, work.changed.has(target.id) ? `a ${target.kind}` : null);
    }
    return [...targets.values()].some(Boolean) ? called('pointing', value, targets) : value;
  }
}

/** Records of one sort have the same fields. */
const sortOf = ({ kind, parent, fields }: StoredRecord): string => `${kind} ${fields.type ?? parent}`;

function comparedBy({ comparison: { helper, expected, options } }: Plan): Expected {
  if (helper === 'expect_whole') return expected;
  const chosen = Object.keys(options).length > 0 ? [new Map(Object.entries(options))] : [];
  return called(helper.replace('expect_', 'as_'), expected, ...chosen);
}

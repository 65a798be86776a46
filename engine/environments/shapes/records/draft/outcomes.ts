import type { StoredRecord } from '#shared/records.ts';
import { groupBy } from '../../../../support/collections.ts';
import type { Expected } from '../../../../verifiers/rules/expected.ts';
import { Leeway } from '../leeway.ts';
import type { Work } from '../work.ts';
import { Locator } from './locate.ts';
import { called, type Wanted } from './wanted.ts';

/** One thing that must hold in a solved state: a call of a helper on the record that `path` leads to. */
export interface Outcome {
  verb: 'added' | 'edited' | 'moved' | 'removed';
  /** What it is about. One that is removed is as it was. */
  records: [StoredRecord, ...StoredRecord[]];
  /** The record that they are in. */
  home: StoredRecord | undefined;
  helper: string;
  path: Expected[];
  args: Expected[];
}

export function outcomesOf(work: Work, wanted: Wanted): Outcome[] {
  return new Finder(work, wanted).all();
}

class Finder {
  readonly #work: Work;
  readonly #wanted: Wanted;
  readonly #leeway: Leeway;
  readonly #locator: Locator;

  constructor(work: Work, wanted: Wanted) {
    this.#work = work;
    this.#wanted = wanted;
    this.#leeway = Leeway.of(work);
    this.#locator = new Locator(work, wanted);
  }

  all(): Outcome[] {
    const { root } = this.#work.solved.records;
    return [...this.#edit(root), ...this.#within(root)];
  }

  #within(home: StoredRecord): Outcome[] {
    const work = this.#work;
    const children = work.childrenOf(home);
    const changed = children.filter((each) => work.changed.has(each.id) && this.#leeway.isNeeded(each));
    const runs = this.#runsOf(changed);
    const inRuns = new Set(runs.flat());
    const others = changed.filter((each) => !inRuns.has(each));
    const arrived = others.filter((each) => work.hasArrived(each));
    const isSettled = (each: StoredRecord): boolean => !work.hasArrived(each) && !inRuns.has(each);
    return [
      ...runs.map((run) => this.#run(home, run)),
      ...[...groupBy(arrived, ({ kind }) => kind).values()].flatMap((alike) => this.#arrivals(home, alike)),
      ...others.filter(isSettled).flatMap((each) => this.#edit(each)),
      ...this.#departures(home),
      // What is in a newcomer is expected with it.
      ...children
        .filter((each) => isSettled(each) || work.isCopy(each))
        .flatMap((each) => this.#within(each)),
    ];
  }

  /** Neighbours that are checked by where they stand. That is also how a line in new words is found. */
  #runsOf(changed: StoredRecord[]): Outcome['records'][] {
    const work = this.#work;
    const runs: Outcome['records'][] = [];
    for (const record of changed.filter((each) => work.solved.kindOf(each).ordered)) {
      const isEdit = work.changed.get(record.id)?.type === 'record-edited';
      if (isEdit && !this.#locator.isLoose(record)) continue;
      const line = work.lineOf(record);
      const last = runs.at(-1);
      if (last && last.at(-1) === line[line.indexOf(record) - 1] && this.#leeway.isPlaced(record))
        last.push(record);
      else runs.push([record]);
    }
    return runs.filter((run) => run.length > 1 || !work.hasArrived(run[0]) || this.#leeway.isPlaced(run[0]));
  }

  #run(home: StoredRecord, records: Outcome['records']): Outcome {
    const work = this.#work;
    const [first] = records;
    const line = work.lineOf(first);
    const likes = records.map((record) => this.#wanted.like(record));
    const common = { verb: this.#verbFor(first), records, home, path: this.#locator.pathTo(home) };
    if (!this.#leeway.isPlaced(first)) return { ...common, helper: 'expect_together', args: [likes] };
    const at = line.indexOf(first);
    const [previous, next] = [line[at - 1], line[at + records.length]];
    // What may stand anywhere cannot say where these end.
    const isOpen = next && work.changed.has(next.id) && !this.#leeway.isPlaced(next);
    const [after, before] = [previous, next].map((each) => (each ? this.#locator.stepTo(each) : null));
    return isOpen
      ? { ...common, helper: 'expect_after', args: [after ?? null, likes] }
      : { ...common, helper: 'expect_between', args: [after ?? null, likes, before ?? null] };
  }

  /** Those whose titles are free are expected together, so that one record cannot stand for two. */
  #arrivals(home: StoredRecord, alike: Outcome['records']): Outcome[] {
    const { solved } = this.#work;
    const siblings = solved.records.childrenOf(home.id, alike[0].kind);
    const keyOf = (record: StoredRecord): string =>
      this.#locator.isLoose(record) ? 'loose' : `titled ${solved.titleOf(record).trim()}`;
    return Array.from(groupBy(alike, keyOf), ([key, records]) => {
      const likes = records.map((record) => this.#wanted.like(record));
      const common = { verb: this.#verbFor(records[0]), records, home, path: this.#locator.pathTo(home) };
      if (solved.kindOf(records[0]).log) return { ...common, helper: 'expect_among', args: [likes] };
      const besides = siblings.filter(
        (each) => !records.includes(each) && (key === 'loose' || keyOf(each) === key),
      );
      const titles = besides.length > 0 ? [this.#locator.titlesOf(besides)] : [];
      return { ...common, helper: 'expect_added', args: [likes, ...titles] };
    });
  }

  #edit(record: StoredRecord): Outcome[] {
    const work = this.#work;
    const fields = this.#wanted.fieldsOf(record);
    if (fields.size === 0) return [];
    const common = {
      verb: this.#verbFor(record),
      records: [record] as [StoredRecord],
      home: work.parentOf(record),
    };
    const edit = { ...common, helper: 'expect_fields', path: this.#locator.pathTo(record), args: [fields] };
    const former = work.formerOf(record);
    const isRenamed = former && fields.has(work.solved.kindOf(record).title);
    return isRenamed && common.home ? [edit, { ...common, ...this.#absence(common.home, former) }] : [edit];
  }

  #departures(home: StoredRecord): Outcome[] {
    const { variants, initial } = this.#work;
    if (this.#leeway.isSpent(home.id)) return [];
    const isKept = (record: StoredRecord): boolean =>
      variants.some(({ tree }) => tree.records.find(record.id)?.parent === record.parent);
    return this.#work
      .leftFrom(home)
      .filter((record) => !isKept(record) && !initial.kindOf(record).log)
      .map((record) => ({ verb: 'removed', records: [record], home, ...this.#absence(home, record) }));
  }

  #absence(home: StoredRecord, former: StoredRecord): Pick<Outcome, 'helper' | 'path' | 'args'> {
    const { solved } = this.#work;
    const title = solved.titleOf(former);
    const siblings = solved.records.childrenOf(home.id, former.kind);
    const left = siblings.filter((each) => solved.titleOf(each).trim() === title.trim()).length;
    const like = called('like', former.kind, solved.steady(title));
    const path = this.#locator.pathTo(home);
    return left > 0
      ? { helper: 'expect_count', path, args: [like, left] }
      : { helper: 'expect_gone', path, args: [like] };
  }

  #verbFor({ id }: StoredRecord): Outcome['verb'] {
    return (this.#work.changed.get(id)?.type ?? 'record-edited').replace('record-', '') as Outcome['verb'];
  }
}

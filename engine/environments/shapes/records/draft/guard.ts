import { canonical, changedFields, type StoredRecord } from '#shared/records.ts';
import { groupBy } from '../../../../support/collections.ts';
import type { DraftedCheck, Expectations } from '../../../../verifiers/draft/expectations.ts';
import { call } from '../../../../verifiers/draft/python.ts';
import { Leeway } from '../leeway.ts';
import type { RecordTree } from '../record-tree.ts';
import { RecordStore } from '../store.ts';
import { Work } from '../work.ts';
import { digestOf, digestOfFields } from './digest.ts';

/** Where a state has no more of a kind than this, the guard asks each for what costs a request. */
const FEW = 12;
const HINT_LENGTH = 32;

/** A record that must stay as it is, with all in it: two fingerprints, its kind, and the start of its title. */
type Line = string;

/** A record in which, or below which, something may change. */
interface Opened {
  is: Line;
  /** The fields that may change. */
  apart_from?: string[];
  may_go?: true;
  may_move?: true;
  holds?: Entry[];
  /** How many more of each kind it may hold. */
  may_gain?: Record<string, number>;
}

type Entry = Line | Opened;

export function guardCheck(work: Work, expectations: Expectations): DraftedCheck {
  return {
    name: 'nothing else changed',
    summary: 'Nothing else was edited, moved, removed or added.',
    body: [call('expect_unchanged', expectations.freeze('initial', baselinesOf(work)))],
  };
}

/** Where a harness cannot copy the whole state, its copies have a baseline of their own. */
function baselinesOf(work: Work): object {
  const { initial, solved, instruction, variants } = work;
  const own = new Baseline(work).frozen();
  const { restored } = initial.vocabulary.reading;
  if (!restored || initial.titleOf(initial.records.root).startsWith(restored.mark)) return own;
  const copyOf = (tree: RecordTree): RecordTree =>
    tree.with(new RecordStore(restored.recordsOf(tree, initial)));
  const examples = variants.map(({ name, tree }) => ({ name, tree: copyOf(tree) }));
  const other = new Baseline(new Work(copyOf(initial), copyOf(solved), instruction, examples)).frozen();
  return canonical(other) === canonical(own) ? own : { ...own, restored: { mark: restored.mark, ...other } };
}

/** The initial state, in as much detail as it takes to leave the solution's changes out. */
class Baseline {
  readonly #work: Work;
  readonly #leeway: Leeway;
  readonly #tree: RecordTree;
  /** By kind, the fields that are not compared. */
  readonly #ignored = new Map<string, string[]>();
  /** Those whose children are listed one by one. */
  readonly #opened = new Set<string>();

  constructor(work: Work) {
    const { solved, changed, variants } = work;
    this.#work = work;
    this.#leeway = Leeway.of(work);
    this.#tree = solved;
    const { costly, unsteady } = solved.vocabulary.reading;
    const asked = new Set(
      [...changed.keys()].flatMap((id) => {
        const record = solved.records.get(id);
        const demands = work.formerOf(record) ? [...this.#leeway.demandsOn(record)] : [];
        return demands.flatMap(([field, demand]) => (demand === 'none' ? [] : `${record.kind} ${field}`));
      }),
    );
    for (const [kind, { optional = [] }] of Object.entries(solved.vocabulary.kinds)) {
      const fields = [...optional, ...(unsteady?.fields[kind] ?? [])];
      this.#ignored.set(
        kind,
        fields.filter((field) => !asked.has(`${kind} ${field}`)),
      );
    }
    const kinds = groupBy(solved.visible, ({ kind }) => kind);
    for (const record of solved.visible) {
      const isFew = record.kind in costly && (kinds.get(record.kind)?.length ?? 0) <= FEW;
      const isAsked =
        (isFew || changed.has(record.id)) &&
        !solved.kindOf(record).prose?.includes(solved.kindOf(record).title);
      const holdsCostly = work.childrenOf(record).some(({ kind }) => costly[record.kind]?.includes(kind));
      const differs =
        work.leftFrom(record).length > 0 || variants.some(({ extras }) => extras.has(record.id));
      if ((isAsked && record.kind in costly) || holdsCostly || differs || work.isCopy(record))
        this.#open(record);
      else if (changed.has(record.id) || this.#mayGo(record) || this.#variedIn(record).length > 0)
        this.#open(work.parentOf(record));
    }
    this.#open(solved.records.root);
  }

  frozen(): object {
    const { titles = {}, onlyRemoved } = this.#tree.vocabulary.reading.unsteady ?? {};
    return {
      ignored_fields: Object.fromEntries([...this.#ignored].filter(([, fields]) => fields.length > 0)),
      ignored_titles: Object.fromEntries(Object.entries(titles).map(([kind, { source }]) => [kind, source])),
      ...(onlyRemoved && {
        ignored_if: Object.fromEntries(onlyRemoved.map((kind) => [kind, this.#excused(kind)])),
      }),
      top: this.#entryOf(this.#tree.records.root),
    };
  }

  /** What a harness removes may be missing. If it is there, it is as it was, or the task is to write it. */
  #excused(kind: string): { as_before: string[]; written: string[] } {
    const { initial, solved, variants } = this.#work;
    const title = solved.vocabulary.reading.unsteady?.titles[kind];
    const inTree = (tree: RecordTree): StoredRecord[] =>
      tree.visible.filter((record) => record.kind === kind && title?.test(tree.titleOf(record)));
    const before = new Set(inTree(initial).map((record) => this.#own(initial, record)));
    const written = [solved, ...variants.map(({ tree }) => tree)].flatMap((tree) =>
      inTree(tree).flatMap((record) => (before.has(this.#own(tree, record)) ? [] : tree.titleOf(record))),
    );
    return { as_before: [...before].sort(), written: [...new Set(written)].sort() };
  }

  #open(record: StoredRecord | undefined): void {
    for (let each = record; each && !this.#opened.has(each.id); each = this.#work.parentOf(each))
      this.#opened.add(each.id);
  }

  #entryOf(record: StoredRecord): Entry {
    const work = this.#work;
    const { title } = this.#tree.kindOf(record);
    const [isCopy, isSpent] = [work.isCopy(record), this.#leeway.isSpent(record.id)];
    const unsteady = this.#leeway.isSteady(record, title) ? [] : [title];
    const apartFrom = [...new Set([...work.fieldsSetIn(record), ...this.#variedIn(record), ...unsteady])];
    const mayMove = work.changed.get(record.id)?.type === 'record-moved';
    const options = {
      ...(apartFrom.length > 0 && { apart_from: apartFrom }),
      ...((isCopy || isSpent || this.#mayGo(record)) && { may_go: true as const }),
      ...(mayMove && { may_move: true as const }),
      ...(this.#opened.has(record.id) && !isSpent && this.#insideOf(record)),
    };
    const below = isSpent || 'holds' in options ? '-' : this.#below(record);
    const line = this.#lineOf(this.#tree, record, apartFrom, below);
    return Object.keys(options).length > 0 ? { is: line, ...options } : line;
  }

  #insideOf(parent: StoredRecord): Pick<Opened, 'holds' | 'may_gain'> {
    const work = this.#work;
    const children = this.#guarded(work.childrenOf(parent));
    const isNew = (record: StoredRecord): boolean => work.hasArrived(record) && !work.isCopy(record);
    const gains: Record<string, number> = {};
    for (const { extras } of [{ extras: undefined }, ...work.variants]) {
      const arrivals = [...children.filter(isNew), ...this.#guarded(extras?.get(parent.id) ?? [])];
      for (const [kind, { length }] of groupBy(arrivals, ({ kind }) => kind))
        gains[kind] = Math.max(gains[kind] ?? 0, length);
    }
    const gone = this.#guarded(work.leftFrom(parent)).map(
      (record): Opened => ({ is: this.#lineOf(work.initial, record, [], '-'), may_go: true }),
    );
    return {
      holds: [...children.filter((each) => !isNew(each)).map((each) => this.#entryOf(each)), ...gone],
      ...(Object.keys(gains).length > 0 && { may_gain: gains }),
    };
  }

  #lineOf(tree: RecordTree, record: StoredRecord, apartFrom: string[], below: string): Line {
    const hint = [...tree.steady(tree.titleOf(record))].slice(0, HINT_LENGTH).join('');
    return `${this.#own(tree, record, apartFrom)} ${below} ${record.kind} ${hint}`;
  }

  #own(tree: RecordTree, record: StoredRecord, apartFrom: string[] = []): string {
    return digestOfFields(tree, record, [...apartFrom, ...(this.#ignored.get(record.kind) ?? [])]);
  }

  /** "0" for one that holds nothing. */
  #below(parent: StoredRecord): string {
    const [ordered, others]: [string[], string[]] = [[], []];
    for (const record of this.#guarded(this.#work.childrenOf(parent)))
      (this.#tree.kindOf(record).ordered ? ordered : others).push(
        this.#own(this.#tree, record) + this.#below(record),
      );
    return ordered.length + others.length > 0 ? digestOf([...ordered, ...others.sort()]) : '0';
  }

  #guarded(records: StoredRecord[]): StoredRecord[] {
    return records.filter((record) => !this.#tree.kindOf(record).log && this.#leeway.isSteady(record));
  }

  #mayGo({ id }: StoredRecord): boolean {
    return this.#work.variants.some(({ counterparts }) => !counterparts.has(id));
  }

  /** The fields in which a valid example differs. */
  #variedIn(record: StoredRecord): string[] {
    return this.#work.variants.flatMap(({ tree, counterparts }) => {
      const other = counterparts.get(record.id);
      return other
        ? changedFields(
            { ...record, fields: this.#tree.portable(record) },
            { ...other, fields: tree.portable(other) },
          )
        : [];
    });
  }
}

import type { Arguments, Call, CallStep } from '#shared/calls.ts';
import { FIELD, PLAN_PYTHON, spellValue, stepNameOf } from '#shared/plan.ts';
import { mapLeaves } from '#shared/references.ts';
import type { Snapshot } from '../environments/snapshot.ts';

/** Such as `{{new_page.results.0.id}}`, or `{{new_page}}` for all of it. As with `{{root}}`, "literal:" keeps one from being filled in. */
const REFERENCE = /\{\{((?:literal:)*)(\w+)((?:\.[\w-]+)*)\}\}/g;
/** What a service makes up for something new: a UUID, a hash, or a long number. */
const ID = /\b([0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{40}|\d{7,})\b/g;
const ID_KEY = /^(\w+_)?(id|sha)$/;

/** Whether a value is one reference and no more, and so may stand for any type. */
export const isResultReference = (value: unknown): boolean =>
  typeof value === 'string' && value.match(REFERENCE)?.[0] === value && !value.startsWith('{{literal:');

const idsByState = new WeakMap<Snapshot, Set<string>>();

/** The results of a sandbox's named steps, for later steps to refer to. */
export class Results {
  readonly #initial: Snapshot;
  readonly #byName = new Map<string, unknown>();
  /** For each id that the initial state lacks, a reference to where it was first seen. */
  readonly #references = new Map<string, string>();

  constructor(initial: Snapshot) {
    this.#initial = initial;
  }

  /** The results that these calls left. */
  static of(initial: Snapshot, calls: readonly Call[]): Results {
    const results = new Results(initial);
    for (const { name, result } of calls)
      if (name && !result.failed) results.#byName.set(name, parse(result.text));
    return results;
  }

  /** What a path such as "new_page.id" leads to, if anything. */
  at(path: string): unknown {
    const name = stepNameOf(path);
    const result = this.#byName.get(name);
    if (name !== path) return follow(result, path.slice(name.length));
    return result instanceof Plain ? result.text : result;
  }

  /** A final answer with its references spelt out. */
  fill(answer: string): string {
    return answer.replace(FIELD, (whole, path: string) => {
      const value = this.at(path);
      return value === undefined ? whole : spellValue(value);
    });
  }

  /** What a step sends. Code is left alone, or a server's text could become part of it. */
  argumentsOf({ tool, arguments: args }: CallStep): Arguments {
    return tool === PLAN_PYTHON ? { ...this.expand(args), code: args.code } : this.expand(args);
  }

  /** A reference that is a whole value keeps its type. One that leads nowhere stays as it is. */
  expand(args: Arguments): Arguments {
    if (this.#byName.size === 0) return args;
    return mapLeaves(args, (value) => {
      if (typeof value !== 'string') return value;
      const [first] = value.matchAll(REFERENCE);
      const fill = (whole: string, literal = '', name = '', path = ''): unknown => {
        if (!this.#byName.has(name)) return whole;
        if (literal) return whole.replace('literal:', '');
        const found = this.at(name + path);
        return found === undefined ? whole : found;
      };
      if (first?.[0] === value) return fill(value, first[1], first[2], first[3]);
      return value.replace(REFERENCE, (whole, literal, name, path) => {
        const found = fill(whole, literal, name, path);
        return typeof found === 'string' ? found : JSON.stringify(found);
      });
    });
  }

  /** Writes the ids that earlier steps made as references to them. */
  insert(args: Arguments): Arguments {
    if (this.#references.size === 0) return args;
    return mapLeaves(args, (value) => {
      const whole = this.#references.get(String(value));
      if (!whole)
        return typeof value === 'string' ? value.replace(ID, (id) => this.#references.get(id) ?? id) : value;
      // One tool may give as text an id that the next takes as a number.
      if (this.expand({ whole }).whole === value) return whole;
      return whole.replace(/\}\}$/, typeof value === 'number' ? '.as_number}}' : '.as_text}}');
    });
  }

  /** Returns the step's name. With `mayName`, one without a name gets one if its result has a new id, or `always`. */
  keep({ tool, name: given }: CallStep, text: string, mayName: boolean | 'always'): string | undefined {
    if (!given && !mayName) return undefined;
    const result = parse(text);
    const fresh = this.#freshIdsIn(result);
    const name = given ?? (fresh.length > 0 || mayName === 'always' ? this.#freeName(tool) : undefined);
    if (!name) return undefined;
    this.#byName.set(name, result);
    for (const [id, reference] of this.#references)
      if (reference.startsWith(`{{${name}.`)) this.#references.delete(id);
    for (const [id, path] of fresh)
      if (!this.#references.has(id)) this.#references.set(id, `{{${name}${path}}}`);
    return name;
  }

  /** With their paths, the shallowest first. */
  #freshIdsIn(result: unknown): [id: string, path: string][] {
    const known = idsByState.get(this.#initial) ?? idsIn(this.#initial);
    idsByState.set(this.#initial, known);
    const fresh: [string, string][] = [];
    const waiting: [unknown, string][] = [[result, '']];
    for (const [value, path] of waiting) {
      for (const [key, item] of Object.entries(typeof value === 'object' ? (value ?? {}) : {})) {
        if (!/^[\w-]+$/.test(key) || key === 'request_id') continue;
        const id = typeof item === 'object' ? undefined : String(item);
        if (id === undefined) waiting.push([item, `${path}.${key}`]);
        else if (ID_KEY.test(key) && id.match(ID)?.[0] === id && !known.has(id) && !this.#references.has(id))
          fresh.push([id, `${path}.${key}`]);
      }
    }
    return fresh;
  }

  #freeName(tool: string): string {
    const stem = tool.replace(/^API-/, '').replace(/\W+/g, '_');
    let number = 1;
    while (this.#byName.has(`${stem}_${number}`)) number++;
    return `${stem}_${number}`;
  }
}

function idsIn({ parts }: Snapshot): Set<string> {
  return new Set(Object.values(parts).flatMap((part) => part.serialise().toString().match(ID) ?? []));
}

/** A result that is no JSON. */
class Plain {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return new Plain(text);
  }
}

function follow(result: unknown, path: string): unknown {
  const step = (value: unknown, key: string): unknown => {
    if (key === 'as_text' && typeof value === 'number') return String(value);
    if (key === 'as_number' && /^\d+$/.test(String(value))) return Number(value);
    return typeof value === 'object' && value !== null && Object.hasOwn(value, key)
      ? Reflect.get(value, key)
      : undefined;
  };
  return path.slice(1).split('.').reduce(step, result);
}

import type { Arguments, CallStep } from '#shared/calls.ts';
import { canonical, type Fields } from '#shared/records.ts';
import { isObject } from '../../../support/json.ts';
import type { Entity } from '../context-tree.ts';
import { stemOf, wordsOf } from '../populate/names.ts';
import { ancestorsOf, mapUses, Use, usesIn } from './bind.ts';
import { type Bench, type Chain, labelOf, run, titleOf } from './chains.ts';
import { pathsIn } from './paths.ts';
import { type KnownTool, parametersOf, QUERY } from './toolkit.ts';

/** How a solver gets from words to an id. */
export interface Route {
  /** What the instruction says. */
  phrase: string;
  /** The read-only calls, in order. Each has been run. */
  reads: CallStep[];
  /** The id as the solution gives it: a reference to the last result, if that is JSON. */
  id: unknown;
  /** The entity as that result shows it, and the start of a reference to it. */
  shown?: { at: string; fields: Fields };
  /** Whether the phrase names the parent too. */
  withParent?: boolean;
}

export const inWords = (name: string): string =>
  wordsOf(name)
    .filter((word) => !/^ids?$/.test(word))
    .join(' ');
export const quoted = (value: unknown): string =>
  typeof value === 'string' ? `“${value}”` : JSON.stringify(value);
const TELLING = /start|date|due/i;
const folded = (value: unknown): string => String(value).trim().toLowerCase();

/** Finds, and runs, the read-only calls that lead to an entity of the initial state and to no other. */
export class Finder {
  readonly routes = new Map<Entity, Route>();
  readonly #bench: Bench;
  readonly #chain: Chain;
  readonly #reads = new Map<string, { step: CallStep; text?: string }>();

  constructor(bench: Bench, chain: Chain) {
    this.#bench = bench;
    this.#chain = chain;
  }

  /** Says as little as it can: its place in something that is named already, or else its title. */
  async find(entity: Entity): Promise<Route | undefined> {
    const route = this.routes.get(entity) ?? this.#byRelation(entity) ?? (await this.#byTitle(entity));
    if (route) this.routes.set(entity, route);
    return route;
  }

  #byRelation(entity: Entity): Route | undefined {
    for (const [holder, { phrase, reads, shown }] of this.routes) {
      for (const [field, value] of Object.entries(shown?.fields ?? {})) {
        const isHome = holder.parent === entity && stemOf(field) === stemOf(entity.type.name);
        const isLink =
          holder.type.references[field] === entity.type.name && holder.fields[field] === entity.id;
        const inner =
          isObject(value) && value[entity.type.key ?? ''] === entity.id ? `.${entity.type.key}` : '';
        if (!(isHome || isLink) || (value !== entity.id && !inner) || !/^\w+$/.test(field)) continue;
        const isSteady = !this.#chain.touched.has(`${labelOf(holder)} ${field}`);
        // "from" and "to" name no role.
        if (isHome || (isSteady && inWords(field).length > 4))
          return {
            phrase: `the ${inWords(field)} of ${phrase}`,
            reads,
            id: `{{${shown?.at}.${field}${inner}}}`,
          };
      }
    }
    return undefined;
  }

  async #byTitle(entity: Entity): Promise<Route | undefined> {
    const { type, parent } = entity;
    const title = titleOf(entity);
    if (!title.trim()) return undefined;
    const namesakes = this.#bench.entities.filter(
      (each) => each !== entity && each.type === type && folded(titleOf(each)) === folded(title),
    );
    const readers = this.#bench.tools
      .filter(({ reads }) => reads)
      .sort((a, b) => Number(b.subject === type) - Number(a.subject === type));

    for (const withParent of parent ? [false, true] : [false]) {
      const rivals = namesakes.filter((each) => !withParent || each.parent === parent);
      // A parent says more to a person than a field does.
      if (rivals.length > 0 && parent && !withParent) continue;
      const clue = rivals.length > 0 ? clueTo(entity, rivals) : undefined;
      const home = withParent && parent ? await this.find(parent) : undefined;
      if ((rivals.length > 0 && !clue) || (withParent && !home)) continue;
      const whose = clue ? ` whose ${inWords(clue)} is ${quoted(entity.fields[clue])}` : '';
      const phrase = `the ${inWords(type.name)} ${quoted(title)}${whose}${home ? ` in ${home.phrase}` : ''}`;
      for (const tool of readers) {
        const args = this.#argumentsFor(tool, title, withParent ? ancestorsOf(entity) : []);
        const read = args && (await this.#read(tool, args, `Find ${phrase}`));
        const found = read?.text && soleIn(read.text, read.step.name, entity, clue);
        if (!found) continue;
        const before = [
          ...(home?.reads ?? []),
          ...usesIn(args).flatMap((each) => this.routes.get(each)?.reads ?? []),
        ];
        return { phrase, reads: [...new Set([...before, read.step])], withParent, ...found };
      }
    }
    return undefined;
  }

  /** Only from what a solver has by then: the title, and the ids of the parents that are named. */
  #argumentsFor(tool: KnownTool, title: string, ancestors: Entity[]): Arguments | undefined {
    const args: Arguments = {};
    for (const [name, schema] of parametersOf(tool.schema)) {
      const known = ancestors.find((each) => each.type === tool.takes.get(name) && this.routes.has(each));
      if (known) args[name] = schema.items ? [new Use(known)] : new Use(known);
      else if (QUERY.test(name)) args[name] = title;
      else if (tool.schema.required?.includes(name)) return undefined;
    }
    return args;
  }

  async #read(tool: KnownTool, args: Arguments, purpose: string): Promise<{ step: CallStep; text?: string }> {
    const literal = { tool: tool.name, arguments: mapUses(args, ({ id }) => id) };
    const known = this.#reads.get(canonical(literal));
    if (known) return known;
    const ran = await run(this.#bench, [literal]);
    const isSound = ran && !ran.last.result.failed && ran.end === this.#bench.sandbox.initial;
    const name = `${tool.name.replace(/\W+/g, '_')}_${this.#reads.size + 1}`;
    const step = {
      tool: tool.name,
      arguments: mapUses(args, (entity) => this.routes.get(entity)?.id),
      purpose,
      name,
    };
    const read = { step, text: isSound ? ran.last.result.text : undefined };
    this.#reads.set(canonical(literal), read);
    return read;
  }
}

/** A plain field in which it differs from all of its namesakes. */
const clueTo = ({ type, fields }: Entity, rivals: Entity[]): string | undefined =>
  Object.keys(fields)
    .sort((a, b) => Number(TELLING.test(b)) - Number(TELLING.test(a)))
    .find(
      (name) =>
        ![type.key, ...type.volatile, ...Object.keys(type.references)].includes(name) &&
        ['string', 'number'].includes(typeof fields[name]) &&
        fields[name] !== '' &&
        rivals.every((rival) => folded(rival.fields[name]) !== folded(fields[name])),
    );

/** Undefined unless all that fits the words in the result has this very id. */
function soleIn(
  text: string,
  step: string | undefined,
  entity: Entity,
  clue?: string,
): Pick<Route, 'id' | 'shown'> | undefined {
  const { type, id } = entity;
  const words = [titleOf(entity), ...(clue ? [entity.fields[clue]] : [])].map(folded);
  if (!/^\s*[[{]/.test(text)) {
    const lines = text.split('\n').filter((line) => words.every((word) => folded(line).includes(word)));
    return lines.length === 1 && lines[0]?.split(/[^\w.@-]+/).includes(String(id)) ? { id } : undefined;
  }
  const fitting = pathsIn(
    text,
    (value) => isObject(value) && words.every((word) => Object.values(value).map(folded).includes(word)),
  );
  const keys = fitting.map(
    ({ value }) =>
      Object.entries(value as Fields).find(([key, each]) => each === id && /^\w+$/.test(key))?.[0],
  );
  const [first] = fitting;
  if (!first || keys.includes(undefined)) return undefined;
  const at = `${step}${first.path}`;
  const key = (first.value as Fields)[type.key ?? ''] === id ? type.key : keys[0];
  return { id: `{{${at}.${key}}}`, shown: { at, fields: first.value as Fields } };
}

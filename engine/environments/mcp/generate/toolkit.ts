import type { Tool } from '#shared/calls.ts';
import { type EntityType, handlerFile, type Recording, type Setup } from '#shared/servers.ts';
import { isObject } from '../../../support/json.ts';
import type { Evidence } from '../populate/infer.ts';
import { columnsOf } from '../populate/infer-types.ts';
import { stemOf, wordsOf } from '../populate/names.ts';

/** As much of JSON Schema as making a value needs. */
export interface Schema {
  type?: string | string[];
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  anyOf?: Schema[];
  enum?: unknown[];
  examples?: unknown[];
  minimum?: number;
}

/** A tool, and how it depends on the context tree. */
export interface KnownTool {
  /** As the sandbox offers it. */
  name: string;
  server: string;
  schema: Schema;
  reads: boolean;
  /** The type that it is about. */
  subject?: EntityType;
  /** By parameter, at any depth, the type whose ids it takes. */
  takes: Map<string, EntityType>;
  /** By parameter, what it was given in calls that succeeded, with stand-ins for personal data. */
  examples: Map<string, unknown[]>;
}

export const QUERY = /^(q|query|search|keywords?|term|search_?(term|query|text))$/i;
/** Many servers mark nothing as read-only. Each such call is also seen to change nothing. */
const READING = /^(get|list|search|read|find|open|query|fetch|lookup|show)$/;

/** Without the null that an optional value may also be. */
export const plain = (schema: Schema): Schema => schema.anyOf?.find(({ type }) => type !== 'null') ?? schema;

export const parametersOf = (schema: Schema): [string, Schema][] =>
  Object.entries(plain(plain(schema).items ?? schema).properties ?? {}).map(([name, each]) => [
    name,
    plain(each),
  ]);

/** The tools that have handlers. `offered` are in the order of the servers, and may be renamed where names clash. */
export function toolkitOf(setup: Setup, offered: readonly Tool[], evidence: Evidence): KnownTool[] {
  return setup.servers
    .flatMap(({ name: server, tools }) => tools.map((tool) => ({ server, tool })))
    .flatMap(({ server, tool }, at) => {
      if (!Object.hasOwn(setup.handlers, handlerFile(server, tool.name))) return [];
      const schema: Schema = tool.inputSchema;
      const names = leavesOf(schema);
      const given = argumentsIn(
        setup.recordings.filter((each) => each.server === server && each.tool === tool.name),
      );
      const subject = subjectOf(tool.name, names, evidence);
      const takes = names.flatMap((name) => {
        const type = typeTaken(name, subject, given.get(name) ?? [], evidence);
        return type ? [[name, type] as const] : [];
      });
      return {
        name: offered[at]?.name ?? tool.name,
        server,
        schema,
        reads:
          tool.readOnly ||
          wordsOf(tool.name)
            .slice(0, 2)
            .some((word) => READING.test(word)),
        subject,
        takes: new Map(takes),
        examples: new Map([...given].map(([name, values]) => [name, evidence.sanitiser.clean(values)])),
      };
    });
}

const leavesOf = (schema: Schema): string[] =>
  parametersOf(schema).flatMap(([name, each]) => (parametersOf(each).length > 0 ? leavesOf(each) : [name]));

function argumentsIn(recordings: Recording[]): Map<string, unknown[]> {
  const found = new Map<string, unknown[]>();
  const visit = (value: unknown, name: string): void => {
    if (Array.isArray(value)) for (const item of value) visit(item, name);
    else if (isObject(value)) for (const [key, item] of Object.entries(value)) visit(item, key);
    else found.set(name, [...(found.get(name) ?? []), value]);
  };
  for (const each of recordings)
    if (!each.result.failed && !each.corruption && !each.heldOut) visit(each.arguments, '');
  return found;
}

/** The first type that its name has, or else the one with most of its parameters as fields. */
function subjectOf(tool: string, parameters: string[], { observed }: Evidence): EntityType | undefined {
  const words = `_${stemOf(tool)}_`;
  const placeOf = ({ name }: EntityType): number => words.indexOf(`_${stemOf(name)}_`);
  const [named] = observed
    .filter(({ type }) => placeOf(type) >= 0)
    .sort((a, b) => placeOf(a.type) - placeOf(b.type));
  const [alike] = observed
    .map(({ type, entities }) => ({
      type,
      shared: parameters.filter((name) => name !== 'id' && columnsOf(entities).has(name)),
    }))
    .filter(({ shared }) => shared.length > 0)
    .sort((a, b) => b.shared.length - a.shared.length);
  return (named ?? alike)?.type;
}

/** By its name, by the field that it fills, or by what it was given. */
function typeTaken(
  name: string,
  subject: EntityType | undefined,
  given: unknown[],
  { observed }: Evidence,
): EntityType | undefined {
  const types = observed.map(({ type }) => type);
  const stem = stemOf(name);
  if (QUERY.test(name) || name === subject?.title) return undefined;
  if (stem === '') return subject;
  const [, target] =
    [...(subject ? [subject] : []), ...(/id/i.test(name) ? types : [])]
      .flatMap(({ references }) => Object.entries(references))
      .find(([field]) => stemOf(field) === stem) ?? [];
  const isNamed = (type: EntityType): boolean =>
    [stemOf(type.name), stemOf(`${type.name} ${type.key ?? ''}`)].some((own) =>
      `_${stem}`.endsWith(`_${own}`),
    );
  const texts = given.filter((value) => typeof value === 'string' || /id/i.test(name));
  const recorded = observed.find(
    ({ type, entities }) =>
      texts.length > 0 &&
      2 * texts.filter((id) => entities.some((each) => each[type.key ?? ''] === id)).length >= texts.length,
  );
  return types.find((type) => type.name === target) ?? types.find(isNamed) ?? recorded?.type;
}

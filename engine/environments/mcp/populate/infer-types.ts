import { count } from '#shared/format.ts';
import { canonical, type Fields } from '#shared/records.ts';
import { type EntityType, type Recording, USER } from '#shared/servers.ts';
import { groupBy } from '../../../support/collections.ts';
import { lineOf } from '../entity-types.ts';
import { stemOf } from './names.ts';
import { idOf, isId, type Sighting, sightingsIn } from './sightings.ts';
import { isTime } from './times.ts';

/** A type, and each of its entities that the recordings show. */
export interface Observed {
  type: EntityType;
  entities: Fields[];
}

const TITLES = [/^(title|subject|summary)$/i, /^name$/i, /name$/i, /^(text|content|body|message|label)$/i];
const VOLATILE = /^(created|updated|modified|edited|sent|posted|timestamp|etag)/i;
const RENAMED: Record<string, string> = { [USER]: 'member', setup: 'app_setup', clock: 'app_clock' };
/** So much of a field's values must be ids of one type. The recordings need not show every entity. */
const SHARE_RESOLVED = 0.6;
const PROSE_WORDS = 5;

/** The entity types that results show, and how they hang together. No model is asked. */
export function inferTypes(recordings: readonly Recording[]): Observed[] {
  const sightings = sightingsIn(recordings);
  const groups = [...groupBy(sightings, ({ noun }) => nameFor(noun))];
  const all = groups.map(([name, seen]) => observed(name, seen));
  const types = all.map(({ type }) => type);
  const ids = new Map(
    all.map(({ type, entities }) => [type, new Set(entities.map((each) => each[type.key ?? '']))]),
  );

  const targetOf = (name: string, values: unknown[]): EntityType | undefined => {
    const given = values.flat().filter((value) => value !== null && value !== undefined && value !== '');
    if (given.length === 0 || !given.every(isId)) return undefined;
    // Any small number is somebody's id, so there the name must agree.
    const fitting = types.filter(
      (type) =>
        given.filter((value) => ids.get(type)?.has(value)).length >= SHARE_RESOLVED * given.length &&
        (given.every((value) => typeof value === 'string') || stemOf(name).endsWith(type.name)),
    );
    return fitting.find((type) => stemOf(name).endsWith(type.name)) ?? fitting[0];
  };

  for (const [at, { type, entities }] of all.entries()) {
    const columns = columnsOf(entities);
    for (const [name, values] of columns) {
      const target = name !== type.key && targetOf(name, values);
      if (target) type.references[name] = target.name;
    }
    const seen = groups[at]?.[1] ?? [];
    const parent = parentOf(seen, targetOf);
    if (parent && !lineOf(parent, types).includes(type)) type.parent = parent;
    describeFields(type, columns);
  }
  return all;
}

const nameFor = (noun: string): string => RENAMED[noun] ?? (/^[a-z]/.test(noun) ? noun : `item${noun}`);

export function columnsOf(entities: readonly Fields[]): Map<string, unknown[]> {
  const names = new Set(entities.flatMap(Object.keys));
  return new Map([...names].map((name) => [name, entities.map((entity) => entity[name])]));
}

function observed(name: string, seen: Sighting[]): Observed {
  // With no id, a name stands for one.
  const key =
    seen.find((each) => each.key)?.key ??
    (seen.every(({ fields }) => isId(fields.name)) ? 'name' : undefined);
  const alike = groupBy(seen, ({ fields }) => canonical((key && fields[key]) ?? fields));
  const entities = [...alike.values()].map((views) =>
    Object.assign({}, ...views.map(({ fields }) => fields)),
  );
  const collection = name === 'person' ? 'people' : count(2, name).slice(2);
  return {
    type: { name, parent: USER, collection, title: '', key, references: {}, prose: [], volatile: [] },
    entities,
  };
}

/** What holds them in results, or else what a tool that lists them must always be told. */
function parentOf(
  seen: Sighting[],
  targetOf: (name: string, values: unknown[]) => EntityType | undefined,
): string | undefined {
  const listed = seen.filter((each) => each.listed);
  const [holder] = listed.flatMap(({ inside }) => inside ?? []);
  if (holder && listed.every(({ inside }) => inside?.noun === holder.noun)) return nameFor(holder.noun);
  for (const views of groupBy(listed, ({ recording }) => recording.tool).values()) {
    for (const [name, values] of columnsOf(views.map(({ recording }) => recording.arguments))) {
      // A filter may give one entity for several values, and a parent cannot.
      const homes = [...groupBy(views, (view) => canonical(idOf(view) ?? view.fields)).values()];
      const isHome = homes.every(
        (each) => new Set(each.map(({ recording }) => recording.arguments[name])).size === 1,
      );
      const target = values.every(isId) && isHome && targetOf(name, values);
      if (target && target.name !== nameFor(views[0].noun)) return target.name;
    }
  }
  return undefined;
}

function describeFields(type: EntityType, columns: Map<string, unknown[]>): void {
  const textsOf = (name: string): string[] =>
    (columns.get(name) ?? []).filter((value) => typeof value === 'string');
  const plain = [...columns.keys()].filter((name) => !type.references[name]);
  type.volatile = plain.filter(
    (name) => VOLATILE.test(name) && (/^etag|timestamp/.test(name) || textsOf(name).some(isTime)),
  );
  const texts = plain.filter((name) => !type.volatile.includes(name) && textsOf(name).length > 0);
  const [named] = TITLES.flatMap((pattern) => texts.filter((name) => pattern.test(name)));
  type.title = named ?? texts.find((name) => name !== type.key) ?? type.key ?? 'name';
  type.prose = texts.filter(
    (name) => textsOf(name).join(' ').split(/\s+/).length >= PROSE_WORDS * textsOf(name).length,
  );
}

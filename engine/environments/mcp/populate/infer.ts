import { Document, visit } from 'yaml';
import { TaskwrightError } from '#shared/errors.ts';
import type { Blueprint, TypeBlueprint } from '#shared/persona.ts';
import type { Fields } from '#shared/records.ts';
import { type EntityType, USER } from '#shared/servers.ts';
import type { Job } from '../../../support/job.ts';
import { readAsset } from '../../assets.ts';
import type { App } from '../app.ts';
import { entitiesOf } from '../context-tree.ts';
import { inferFills } from './infer-fills.ts';
import { columnsOf, inferTypes, type Observed } from './infer-types.ts';
import { type Sanitiser, sanitiserFor } from './sanitise.ts';

const FEWEST = 3;
const MOST = 12;
/** So many of a type's fields must be in the results for the two to be one under different names. */
const SHARE_ALIKE = 0.7;

/** What an app shows of its entities. */
export interface Evidence {
  observed: Observed[];
  /** The user's own fields. */
  user: Fields;
  sanitiser: Sanitiser;
}

/** Types that the state has already are kept, since its handlers were written for them. */
export async function evidenceIn({ setup, user }: App, job: Job): Promise<Evidence> {
  const recorded = inferTypes(setup.recordings);
  const own = (fields: Fields, name: string): Fields =>
    Object.fromEntries(
      Object.entries(fields).filter(
        ([key]) => !setup.types.some((each) => each.parent === name && each.collection === key),
      ),
    );
  const held = entitiesOf(user, setup.types);
  const known = setup.types.map((type): Observed => {
    const entities = held.filter((each) => each.type === type).map(({ fields }) => own(fields, type.name));
    const names = [...columnsOf(entities).keys()];
    const alike = recordedAs(type, names, recorded);
    // A result may show more than is stored, and the ids in it are of another tree.
    const stored = (fields: Fields): Fields =>
      Object.fromEntries(
        Object.entries(own(fields, type.name)).filter(([key]) => names.length === 0 || names.includes(key)),
      );
    const isNew = (fields: Fields): boolean =>
      !entities.some((each) => each[type.title] === fields[type.title]);
    return { type, entities: [...entities, ...(alike?.entities.filter(isNew).map(stored) ?? [])] };
  });
  const observed = known.length > 0 ? known : recorded;
  const things = [...recorded, ...known].flatMap(({ type, entities }) =>
    entities.map((fields): [string, Fields] => [type.name, fields]),
  );
  const fields = own(user, USER);
  const given = setup.recordings.map((each): [string, Fields] => ['', each.arguments]);
  return {
    observed,
    user: fields,
    sanitiser: await sanitiserFor([...things, [USER, fields], ...given], job),
  };
}

function recordedAs(type: EntityType, names: string[], recorded: Observed[]): Observed | undefined {
  const isAlike = ({ entities }: Observed): boolean => {
    const columns = columnsOf(entities);
    return (
      columns.has(type.title) && names.filter((name) => columns.has(name)).length > SHARE_ALIKE * names.length
    );
  };
  return (
    recorded.find((each) => each.type.name === type.name || each.type.collection === type.collection) ??
    recorded.find(isAlike)
  );
}

export function inferBlueprint({ observed, user, sanitiser }: Evidence): Blueprint {
  if (observed.length === 0)
    throw new TaskwrightError(
      'bad-input',
      'No entity types can be inferred: this state has none, and no recorded result is JSON with entities in it. Record calls that list things, or write a blueprint.',
    );
  const types = observed.map(({ type, entities }): TypeBlueprint => {
    const parents = observed.find((each) => each.type.name === type.parent)?.entities.length || 1;
    const fields = inferFills(type, entities, sanitiser);
    const title = fields[type.title];
    // More would give siblings one title.
    const room = (title?.by === 'real' && title.values?.length) || MOST;
    const most = Math.min(MOST, room, Math.max(FEWEST, Math.round(entities.length / parents)));
    fields[type.title] ??= { by: 'template', text: '{{word.adjective}} {{word.noun}}' };
    for (const name of Object.keys(type.references)) fields[name] ??= { by: 'reference' };
    const count: TypeBlueprint['count'] = type.parent === USER ? most : [Math.ceil(most / 2), most];
    return { ...type, count, fields, given: [] };
  });
  return { seed: 1, user: inferFills({ title: 'name', references: {} }, [user], sanitiser), types };
}

/** A field to a line, so that it reads as a table. */
export function toBlueprintText(blueprint: Blueprint): string {
  const document = new Document(blueprint, { aliasDuplicateObjects: false });
  visit(document, {
    Collection(_, node, path) {
      const isFill = 'has' in node && node.has('by') && node.get('by') !== 'real';
      const isShort = path.length > 4 && JSON.stringify(node).length < 60;
      if (isFill || isShort) node.flow = true;
    },
  });
  return readAsset('mcp', 'persona/blueprint.yaml') + document.toString({ lineWidth: 0 });
}

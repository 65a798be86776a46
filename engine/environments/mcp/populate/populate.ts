import { Blueprint } from '#shared/persona.ts';
import type { Fields } from '#shared/records.ts';
import { EntityType, USER } from '#shared/servers.ts';
import type { Model } from '../../../agents/model/model.ts';
import { type Job, pacer } from '../../../support/job.ts';
import { isObject } from '../../../support/json.ts';
import { conform, parseYaml } from '../../../support/yaml.ts';
import type { App } from '../app.ts';
import type { ContextTree } from '../context-tree.ts';
import { checkTypes } from '../entity-types.ts';
import { type Evidence, evidenceIn } from './infer.ts';
import { flatColumnsOf, realValues } from './infer-fills.ts';
import { writeField } from './model-fields.ts';
import { seeded } from './seeded.ts';
import { isId } from './sightings.ts';
import { refusal, type Slot, TreeMaker, Unwritten } from './tree-maker.ts';

export interface Populating {
  /** The blueprint, and the file that an error speaks of. */
  text: string;
  name: string;
  seed?: number;
  /** Called only if a field needs it. */
  model(): Promise<Model>;
}

/** The app with a new context tree. Its blueprint notes all that cannot be drawn again, and so gives the same tree. */
export async function populate(app: App, { text, name, seed, model }: Populating, job: Job): Promise<App> {
  const { document, value } = parseYaml(text, name);
  const blueprint = conform(value, name, Blueprint);
  checkTypes(blueprint.types, name);
  let isNoted = seed !== undefined && seed !== blueprint.seed;
  if (isNoted) document.set('seed', seed);

  const fills = [
    ...Object.entries(blueprint.user).map(([field, fill]) => ({
      type: USER,
      field,
      fill,
      path: ['user', field],
    })),
    ...blueprint.types.flatMap((type, at) =>
      Object.entries(type.fields).map(([field, fill]) => {
        checkFill(type, field, fill.by, blueprint.types);
        return { type: type.name, field, fill, path: ['types', at, 'fields', field] };
      }),
    ),
  ];
  const note = ({ fill, path }: (typeof fills)[number], more: object): void => {
    Object.assign(fill, more);
    document.setIn(path, document.createNode(fill));
    isNoted = true;
  };

  let evidence: Evidence | undefined;
  for (const each of fills) {
    if (each.fill.by !== 'real' || each.fill.values?.length) continue;
    evidence ??= await evidenceIn(app, job);
    const seen =
      each.type === USER
        ? [evidence.user]
        : evidence.observed.find(({ type }) => type.name === each.type)?.entities;
    const values = realValues(flatColumnsOf(seen ?? []).get(each.field) ?? [], evidence.sanitiser);
    if (values.length === 0)
      throw refusal(`no recording shows ${each.type}.${each.field}. Fill it another way`);
    note(each, { values });
  }

  const maker = new TreeMaker(blueprint, await seeded(seed ?? blueprint.seed));
  // What was noted counts only once its question is known to be the same.
  const byModel = fills.flatMap((each) =>
    each.fill.by === 'model' ? [{ each, fill: each.fill, noted: { ...each.fill } }] : [],
  );
  for (const { fill } of byModel) fill.values = undefined;
  for (const { each, fill, noted } of byModel) {
    const written = await writeField(maker, [each.type, each.field], noted, model, job).catch(
      (error: unknown) => {
        throw error instanceof Unwritten
          ? refusal(
              `a given ${each.type} is in something whose title is yet to be written. Put that type first`,
            )
          : error;
      },
    );
    if (written.values === noted.values) fill.values = noted.values;
    else note(each, written);
  }

  const user = await treeOf(maker, blueprint, job);
  const setup = {
    ...app.setup,
    types: blueprint.types.map((type) => EntityType.parse(type)),
    blueprint: isNoted ? document.toString({ lineWidth: 0 }) : text,
  };
  return {
    setup,
    user,
    clock: blueprint.now ? { serial: app.clock?.serial ?? 0, now: blueprint.now } : app.clock,
  };
}

/** A reference is always drawn from what is there, and so always resolves. */
function checkFill(type: EntityType, field: string, by: string, types: readonly EntityType[]): void {
  const [place, target] = [`${type.name}.${field}`, type.references[field]];
  if (target && by !== 'reference')
    throw refusal(`${place} refers to a ${target}, so it must be filled by reference`);
  if (!target && by === 'reference')
    throw refusal(`${place} is filled by reference, so name its type under "references"`);
  if (types.some(({ parent, collection }) => parent === type.name && collection === field))
    throw refusal(`${place} is a collection, and no field`);
}

async function treeOf(maker: TreeMaker, { types }: Blueprint, job: Job): Promise<ContextTree> {
  const pace = pacer(job, 'Populating');
  const made = new Map<Slot, Fields>();
  const fill = async (name: string): Promise<void> => {
    const below = types.filter(({ parent }) => parent === name);
    const ids = new Set<string>();
    for (const slot of maker.slotsOf(name)) {
      const entity = {
        ...entityOf(maker, slot),
        ...Object.fromEntries(below.map(({ collection }) => [collection, {}])),
      };
      made.set(slot, entity);
      await pace();
      if (!slot.parent) continue;
      const id = maker.idOf(slot);
      if (!isId(id) || ids.has(String(id)))
        throw refusal(
          `each ${name} needs an id of its own, and one has ${JSON.stringify(id)}. Give "${slot.type.key}" more values`,
        );
      ids.add(String(id));
      (made.get(slot.parent)?.[slot.type.collection] as Fields)[id] = entity;
    }
    for (const type of below) await fill(type.name);
  };
  await fill(USER);
  return made.get(maker.user) ?? {};
}

export function entityOf(maker: TreeMaker, slot: Slot): Fields {
  const entity: Fields = {};
  for (const field of maker.fieldsOf(slot)) {
    const steps = field.split('.');
    const holder = steps.slice(0, -1).reduce((outer, step) => {
      if (!Object.hasOwn(outer, step) || !isObject(outer[step])) outer[step] = {};
      return outer[step] as Fields;
    }, entity);
    holder[steps.at(-1) ?? field] = maker.valueOf(slot, field);
  }
  return entity;
}

import type { Json } from '../account/account.ts';
import {
  type BlockItem,
  contentOf,
  type DatabaseItem,
  type PageItem,
  type Property,
  type Run,
  targetOf,
  type Value,
} from '../account/items.ts';
import { type Known, textRequest } from './text.ts';

// What the API gives is nearly what it takes. These make up the difference.

export const MOST_IN_LIST = 100;
export const UPLOADED = 'Uploaded files, which the API cannot create, left out';
const LONGEST_VALUES: Record<string, number> = { url: 2000, email: 200, phone_number: 200 };
const COPIED_VALUES = ['number', 'checkbox', 'url', 'email', 'phone_number', 'date'];

/** What a block holds, without its children. */
export function blockContent(item: BlockItem, known: Known): Json {
  const { body } = item;
  const target = known.idOf(targetOf(item) ?? '');
  if (body.type === 'link_to_page') return { type: body.link_to_page.type, [body.link_to_page.type]: target };
  if (body.type === 'synced_block') return { synced_from: target ? { block_id: target } : null };
  const entries = Object.entries(contentOf(body)).map(([key, value]) => {
    if (key === 'rich_text' || key === 'caption') return [key, textRequest(value as Run[], known)];
    if (key === 'cells') return [key, (value as Run[][]).map((cell) => textRequest(cell, known))];
    return [key, key === 'icon' ? pictureRequest(value as Picture, known) : (value ?? undefined)];
  });
  return Object.fromEntries(entries);
}

type Picture = PageItem['body']['icon'];

function pictureRequest(picture: Picture, known: Known): Picture | undefined {
  if (picture?.type === 'emoji' || picture?.type === 'external') return picture;
  if (picture) known.lose(UPLOADED);
  return undefined;
}

const picturesOf = ({ body }: PageItem | DatabaseItem, known: Known): Json => ({
  icon: pictureRequest(body.icon, known),
  cover: pictureRequest(body.cover, known),
});

/** Without its relations, which need the other rows. */
export function pageRequest(item: PageItem, known: Known): Json {
  const values = Object.entries(item.body.properties).map(([name, value]) => [
    name,
    valueRequest(value, known),
  ]);
  return { ...picturesOf(item, known), properties: Object.fromEntries(values) };
}

function valueRequest(value: Value, known: Known): Json | undefined {
  switch (value.type) {
    case 'title':
    case 'rich_text':
      return { [value.type]: textRequest(contentOf(value), known) };
    case 'select':
    case 'status': {
      const option = contentOf<{ name: string } | null>(value);
      return { [value.type]: option && { name: option.name } };
    }
    case 'multi_select':
      return { multi_select: fitted(value.multi_select, known).map(({ name }) => ({ name })) };
    case 'people': {
      const people = value.people.filter(({ id }) => known.idOf(id)).map(({ id }) => ({ id }));
      if (people.length < value.people.length) known.lose('People who are not in this workspace, left out');
      return { people: fitted(people, known) };
    }
    case 'files': {
      const files = value.files.filter((file) => 'external' in file);
      if (files.length < value.files.length) known.lose(UPLOADED);
      return { files: fitted(files, known) };
    }
    default: {
      if (!COPIED_VALUES.includes(value.type)) return undefined;
      const content = contentOf<unknown>(value);
      if (String(content).length <= (LONGEST_VALUES[value.type] ?? Infinity))
        return { [value.type]: content };
      return void known.lose('Addresses and phone numbers that are too long, left out');
    }
  }
}

function fitted<T>(list: T[], known: Known): T[] {
  if (list.length > MOST_IN_LIST) known.lose(`Values with more than ${MOST_IN_LIST} entries, which are cut`);
  return list.slice(0, MOST_IN_LIST);
}

/** Without the properties that refer to others. */
export function databaseRequest(item: DatabaseItem, known: Known): Json {
  const { title, description, is_inline, properties } = item.body;
  const plain = Object.values(properties).filter(
    ({ type }) => !['relation', 'rollup', 'formula'].includes(type),
  );
  return {
    ...picturesOf(item, known),
    title: textRequest(title, known),
    description: textRequest(description, known),
    is_inline,
    properties: Object.fromEntries(
      plain.map((property) => [property.name, propertyRequest(property, item, known)]),
    ),
  };
}

function propertyRequest(property: Property, database: DatabaseItem, known: Known): Json {
  const { type } = property;
  const description = property.description || undefined;
  if (type === 'status') known.lose('Status properties, whose options may be in other groups');
  if (type === 'unique_id') known.lose('ID properties, whose numbers start again');
  if (type !== 'select' && type !== 'multi_select' && type !== 'status')
    return { [type]: contentOf(property), description };
  const { options } = contentOf<{ options: Json[] }>(property);
  return {
    [type]: {
      options: fittedOptions(options, property, database, known).map(({ name, color }) => ({ name, color })),
    },
    description,
  };
}

/** Those that rows use are kept first, since a status gains no option by its use, as a select does. */
function fittedOptions(
  options: Json[],
  { name }: Property,
  { children }: DatabaseItem,
  known: Known,
): Json[] {
  if (options.length <= MOST_IN_LIST) return options;
  known.lose(`Properties with more than ${MOST_IN_LIST} options, which lose unused options or some colours`);
  const values = children.flatMap((row) => (row.kind === 'row' && row.body.properties[name]) || []);
  const used = new Set(
    values
      .flatMap<Json>((value) => contentOf<Json | Json[] | null>(value) ?? [])
      .map((option) => option.name),
  );
  const ranked = options.toSorted((a, b) => Number(used.has(b.name)) - Number(used.has(a.name)));
  return options.filter((option) => ranked.indexOf(option) < MOST_IN_LIST);
}

/** A rollup or a formula. Properties keep their names, and not their ids. */
export function computedRequest(property: Property, siblings: readonly Property[]): Json | undefined {
  if (property.type === 'rollup') {
    const { relation_property_name, rollup_property_name, function: by } = property.rollup;
    return { rollup: { relation_property_name, rollup_property_name, function: by } };
  }
  if (property.type !== 'formula') return undefined;
  const expression = property.formula.expression.replace(
    /\{\{notion:block_property:([^:]+):[^}]*\}\}/g,
    (whole, id) => {
      const named = siblings.find((sibling) => sibling.id === id);
      return named ? `prop(${JSON.stringify(named.name)})` : whole;
    },
  );
  return { formula: { expression } };
}

import { type EntityType, USER } from '#shared/servers.ts';
import { asName, type Kind, type Vocabulary } from '../shapes/records/vocabulary.ts';

export const MCP = 'mcp';

/** Each entity type is a kind of record. `assets/mcp_records.py` reads all of their fields. */
export function vocabularyOf(types: readonly EntityType[]): Vocabulary {
  const kindOf = ({ name, parent, collection, title, prose }: EntityType): Kind => ({
    noun: name.replaceAll('_', ' '),
    title,
    prose,
    movable: parent !== USER,
    nameOf: ({ fields }) => `${collection}/${asName(fields[title], name)}`,
  });
  const kinds = Object.fromEntries(types.map((type) => [type.name, kindOf(type)]));
  return { name: MCP, reading: { costly: {} }, kinds: { ...kinds, [USER]: { noun: USER, title: 'name' } } };
}

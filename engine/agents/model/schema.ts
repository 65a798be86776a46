type Schema = Record<string, unknown>;

/** Keywords that hold a schema or a list of them, and those that hold schemas by name. */
const NESTED = ['items', 'prefixItems', 'additionalProperties', 'propertyNames', 'anyOf', 'oneOf', 'allOf'];
const NAMED = ['properties', '$defs', 'definitions'];
const LENGTHS = ['minLength', 'maxLength', 'minItems', 'maxItems'];
/** A grammar spells out each repetition, and llama.cpp's takes only so many. */
const LONGEST_SPELLED_OUT = 100;

const isSchema = (value: unknown): value is Schema => typeof value === 'object' && value !== null;

/** A tool's schema as servers take it. The tool still checks its arguments against the original. */
export function parametersOf({ $schema: _, ...schema }: Schema): Schema {
  return { properties: {}, ...portable(schema), type: 'object' };
}

/**
 * llama.cpp makes a grammar of the schemas. It refuses a whole request for a pattern without anchors, and
 * drops the grammar for one with `\d` or for a large limit. So these are told in words.
 */
function portable(schema: Schema): Schema {
  const kept: Schema = {};
  const told: string[] = [];
  for (const [keyword, value] of Object.entries(schema)) {
    if (keyword === 'pattern' || (LENGTHS.includes(keyword) && Number(value) > LONGEST_SPELLED_OUT)) {
      told.push(`(${keyword}: ${value})`);
    } else if (NAMED.includes(keyword) && isSchema(value)) {
      kept[keyword] = Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, within(inner)]));
    } else kept[keyword] = NESTED.includes(keyword) ? within(value) : value;
  }
  if (told.length > 0) kept.description = [kept.description ?? '', ...told].join(' ').trim();
  // OpenAI refuses an array that does not say what it holds.
  if ([kept.type].flat().includes('array')) kept.items ??= {};
  return kept;
}

function within(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(within);
  return isSchema(value) ? portable(value) : value;
}

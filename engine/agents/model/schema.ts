type Schema = Record<string, unknown>;

/** Keywords that hold a schema or a list of them, and those that hold schemas by name. */
const NESTED = ['items', 'prefixItems', 'additionalProperties', 'propertyNames', 'anyOf', 'oneOf', 'allOf'];
const NAMED = ['properties', '$defs', 'definitions'];
const LENGTHS = ['minLength', 'maxLength', 'minItems', 'maxItems'];
/** OpenAI refuses a whole request for one of these at the top of a tool's schema. */
const NOT_ON_TOP = ['anyOf', 'oneOf', 'allOf', 'enum', 'const', 'not'];
/** A grammar spells out each repetition, and llama.cpp's takes only so many. */
const LONGEST_SPELLED_OUT = 100;

const isSchema = (value: unknown): value is Schema => typeof value === 'object' && value !== null;

/** A tool's schema as servers take it. The tool still checks its arguments against the original. */
export function parametersOf({ $schema: _, ...schema }: Schema): Schema {
  return { properties: {}, ...portable(flattened(schema)), type: 'object' };
}

/** Offers the properties of every alternative, and tells in words how they go together. */
function flattened(schema: Schema): Schema {
  const told = NOT_ON_TOP.filter((keyword) => keyword in schema);
  if (told.length === 0) return schema;
  const parts = [schema.anyOf, schema.oneOf, schema.allOf].flat().filter(isSchema);
  const forms = new Map<string, Map<string, unknown>>();
  for (const part of [...parts, schema])
    for (const [name, form] of Object.entries(part.properties ?? {}))
      forms.set(name, (forms.get(name) ?? new Map()).set(JSON.stringify(form), form));
  const properties = [...forms].map(([name, distinct]) => {
    const anyOf = [...distinct.values()];
    return [name, anyOf.length > 1 ? { anyOf } : anyOf[0]];
  });
  const words = told.map((keyword) => `(${keyword}: ${JSON.stringify(schema[keyword])})`);
  return {
    ...Object.fromEntries(Object.entries(schema).filter(([keyword]) => !told.includes(keyword))),
    properties: Object.fromEntries(properties),
    description: [schema.description ?? '', ...words].join(' ').trim(),
  };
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
  // It also refuses a tuple in the form of the older drafts.
  if (Array.isArray(kept.items)) kept.items = kept.items.length > 0 ? { anyOf: kept.items } : {};
  return kept;
}

function within(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(within);
  return isSchema(value) ? portable(value) : value;
}

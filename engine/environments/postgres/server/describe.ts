import { z } from 'zod';
import { readAsset } from '../../assets.ts';
import { pythonJson } from './python-text.ts';
import { QueryFailure } from './solver-session.ts';
import { type Run, sqlTool } from './tool.ts';

const schemaName = z.string().describe('The name of a schema, such as public.');
const objectType = z.string().default('table').describe('One of table, view, sequence and extension.');

const SEQUENCES = `SELECT sequence_schema AS schema, sequence_name AS name, data_type, start_value, increment
  FROM information_schema.sequences WHERE sequence_schema = $1`;
const EXTENSIONS = `SELECT extname AS name, extversion AS version, extrelocatable AS relocatable
  FROM pg_catalog.pg_extension`;
const RELATIONS = `SELECT table_schema AS schema, table_name AS name, table_type AS type
  FROM information_schema.tables WHERE table_schema = $1 AND table_type = $2`;

export const listSchemas = sqlTool({
  name: 'list_schemas',
  description: "Lists the database's schemas, with their owners.",
  input: z.object({}),
  readOnly: true,
  call: (_, run) =>
    all(
      run,
      `SELECT schema_name, schema_owner, concat_ws(' ',
         CASE WHEN schema_name ~ '^pg.' THEN 'System' WHEN schema_name = 'information_schema' THEN 'System Information' ELSE 'User' END,
         'Schema') AS schema_type
       FROM information_schema.schemata ORDER BY 3, 1`,
    ),
});

export const listObjects = sqlTool({
  name: 'list_objects',
  description: "Lists a schema's tables, views or sequences, or the database's extensions.",
  input: z.object({ schema_name: schemaName, object_type: objectType }),
  readOnly: true,
  call({ schema_name: schema, object_type: type }, run) {
    if (type === 'table') return all(run, `${RELATIONS} ORDER BY name`, schema, 'BASE TABLE');
    if (type === 'view') return all(run, `${RELATIONS} ORDER BY name`, schema, 'VIEW');
    if (type === 'sequence')
      return all(run, `SELECT schema, name, data_type FROM (${SEQUENCES}) s ORDER BY name`, schema);
    if (type === 'extension') return all(run, `${EXTENSIONS} ORDER BY name`);
    throw unsupported(type);
  },
});

export const getObjectDetails = sqlTool({
  name: 'get_object_details',
  description:
    "Describes one object: a table's or a view's columns, constraints and indexes, a sequence, or an extension.",
  input: z.object({
    schema_name: schemaName,
    object_name: z.string().describe('Its name, without quotes.'),
    object_type: objectType,
  }),
  readOnly: true,
  call({ schema_name: schema, object_name: name, object_type: type }, run) {
    if (type === 'table' || type === 'view')
      return one(run, readAsset('postgres', 'table-details.sql'), schema, name, type);
    if (type === 'sequence') return one(run, `${SEQUENCES} AND sequence_name = $2`, schema, name);
    if (type === 'extension') return one(run, `${EXTENSIONS} WHERE extname = $1`, name);
    throw unsupported(type);
  },
});

const unsupported = (type: string): Error => new QueryFailure(`Unsupported object type: ${type}`);

async function all(run: Run, query: string, ...values: string[]): Promise<{ text: string }> {
  const { rows } = await run(`SELECT pg_catalog.json_agg(found) FROM (${query}) found`, { values });
  return { text: pythonJson(rows[0]?.[0] ?? '[]') };
}

async function one(run: Run, query: string, ...values: string[]): Promise<{ text: string }> {
  const { rows } = await run(`SELECT pg_catalog.to_json(found) FROM (${query}) found`, { values });
  return { text: pythonJson(rows[0]?.[0] ?? '{}') };
}

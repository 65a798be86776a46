/** The templates that checks on tables use. They need the environment's own to define `connect` and `query`. */
export const TABLE_TEMPLATES = [
  'table_catalog',
  'table_rows',
  'table_schema',
  'table_constraints',
  'table_access',
  'table_guard',
  'table_snippets',
];

-- What get_object_details says of the table or view $2 in the schema $1. $3 is the type that was asked for.
SELECT
  json_build_object('schema', $1::text, 'name', $2::text, 'type', $3::text) AS basic,
  ARRAY(
    SELECT json_build_object(
      'column', column_name, 'data_type', data_type, 'is_nullable', is_nullable, 'default', column_default
    )
    FROM information_schema.columns WHERE (table_schema, table_name) = ($1, $2) ORDER BY ordinal_position
  ) AS columns,
  ARRAY(
    SELECT json_build_object('name', constraint_name, 'type', constraint_type, 'columns', ARRAY(
      SELECT column_name::text FROM information_schema.key_column_usage k
      WHERE (k.table_schema, k.table_name, k.constraint_name) = ($1, $2, c.constraint_name) ORDER BY ordinal_position
    ))
    FROM information_schema.table_constraints c WHERE (table_schema, table_name) = ($1, $2)
  ) AS constraints,
  ARRAY(
    SELECT json_build_object('name', indexname, 'definition', indexdef)
    FROM pg_catalog.pg_indexes WHERE (schemaname, tablename) = ($1, $2)
  ) AS indexes

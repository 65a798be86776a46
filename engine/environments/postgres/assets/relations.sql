-- Every table, filled materialized view and sequence that no extension owns.
SELECT n.nspname AS schema, c.relname AS name,
       CASE c.relkind WHEN 'S' THEN 'sequence' WHEN 'm' THEN 'materialized view' ELSE 'table' END AS kind,
       coalesce(a.columns, '[]') AS columns,
       coalesce((SELECT json_agg(attname ORDER BY place)
                 FROM pg_constraint k, unnest(k.conkey) WITH ORDINALITY AS part (attnum, place)
                 JOIN pg_attribute USING (attnum)
                 WHERE k.conrelid = c.oid AND k.contype = 'p' AND attrelid = c.oid
                 HAVING bool_and(attgenerated = '')), '[]') AS key,
       -- Changes when rows can read differently though none has been written.
       concat_ws(' ', c.oid, c.relfilenode, a.numbers) AS storage
FROM pg_class c
JOIN pg_namespace n ON n.oid = c.relnamespace,
LATERAL (SELECT json_agg(json_strip_nulls(json_build_object(
                  'name', attname, 'type', format_type(atttypid, atttypmod), 'generated', nullif(attgenerated <> '', false)))
                  ORDER BY attnum) AS columns,
                array_agg(attnum ORDER BY attnum) AS numbers
         FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped) AS a
WHERE c.relkind IN ('r', 'p', 'm', 'S') AND c.relispopulated
  AND n.nspname !~ '^pg_' AND n.nspname <> 'information_schema'
  AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e')

-- The tables and views that a mutant can alter. A `ref` is a name as SQL takes it.
SELECT n.nspname AS schema, c.relname AS name, c.oid::regclass::text AS ref,
       CASE c.relkind WHEN 'v' THEN 'view' WHEN 'm' THEN 'materialized view' ELSE 'table' END AS kind,
       CASE WHEN c.relkind = 'v' THEN rtrim(btrim(pg_get_viewdef(c.oid, true)), ';') END AS query,
       coalesce((SELECT json_agg(json_build_object(
           'name', a.attname, 'ref', quote_ident(a.attname), 'type', format_type(a.atttypid, a.atttypmod),
           'category', t.typcategory,
           'computed', a.attgenerated <> '',
           'serial', a.attidentity <> '' OR coalesce(pg_get_expr(d.adbin, d.adrelid) ~ '^nextval\(', false),
           'unique', EXISTS (SELECT FROM pg_index WHERE indrelid = c.oid AND indisunique AND a.attnum = ANY (indkey)),
           'foreign', EXISTS (SELECT FROM pg_constraint WHERE conrelid = c.oid AND contype = 'f' AND a.attnum = ANY (conkey))
         ) ORDER BY a.attnum)
         FROM pg_attribute a JOIN pg_type t ON t.oid = a.atttypid
         LEFT JOIN pg_attrdef d ON (d.adrelid, d.adnum) = (a.attrelid, a.attnum)
         WHERE a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped), '[]') AS columns
FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
WHERE c.relkind IN ('r', 'p', 'v', 'm') AND n.nspname !~ '^pg_' AND n.nspname <> 'information_schema'
  AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e')
ORDER BY n.nspname, c.relname

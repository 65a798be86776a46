-- Each check and foreign key on a table, with a query for a row that breaks it.
SELECT format('the check %I on %s', conname, conrelid::regclass) AS rule,
       format('SELECT FROM ONLY %s WHERE NOT (%s) LIMIT 1', conrelid::regclass, pg_get_expr(conbin, conrelid)) AS query
FROM pg_catalog.pg_constraint JOIN pg_catalog.pg_class ON pg_class.oid = conrelid
WHERE contype = 'c' AND relkind = 'r'
UNION ALL
SELECT format('the foreign key %I on %s', conname, conrelid::regclass),
       format('SELECT FROM %s %s own WHERE %s AND NOT EXISTS (SELECT FROM %s %s other WHERE %s) LIMIT 1',
              CASE own.relkind WHEN 'r' THEN 'ONLY' END, conrelid::regclass, filled,
              CASE other.relkind WHEN 'r' THEN 'ONLY' END, confrelid::regclass, matching)
FROM pg_catalog.pg_constraint
JOIN pg_catalog.pg_class own ON own.oid = conrelid
JOIN pg_catalog.pg_class other ON other.oid = confrelid,
LATERAL (
  SELECT string_agg(format('own.%I IS NOT NULL', a.attname), ' AND ') AS filled,
         string_agg(format('other.%I = own.%I', b.attname, a.attname), ' AND ') AS matching
  FROM unnest(conkey, confkey) pair (own_number, other_number)
  JOIN pg_catalog.pg_attribute a ON (a.attrelid, a.attnum) = (conrelid, own_number)
  JOIN pg_catalog.pg_attribute b ON (b.attrelid, b.attnum) = (confrelid, other_number)
) columns
WHERE contype = 'f' AND conparentid = 0
ORDER BY 1;

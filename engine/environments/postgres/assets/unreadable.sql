-- What the connected role cannot read in full. `pattern` names it to pg_dump.
SELECT format('%s.%s', nspname, relname) AS name,
       format('"%s"."%s"', replace(nspname, '"', '""'), replace(relname, '"', '""')) AS pattern,
       CASE WHEN readable THEN 'rows' WHEN relkind = 'S' THEN 'position' ELSE 'table' END AS lacks
FROM pg_catalog.pg_class c
JOIN pg_catalog.pg_namespace n ON n.oid = relnamespace,
LATERAL (SELECT has_schema_privilege(n.oid, 'USAGE') AND has_table_privilege(c.oid, 'SELECT') AS readable) AS access
WHERE relkind IN ('r', 'p', 'S') AND nspname !~ '^(pg_|information_schema$)'
  AND (NOT readable OR row_security_active(c.oid))
ORDER BY 1

-- What a database holds that a new one does not, apart from extensions.
WITH object (rank, catalog, oid) AS (
  SELECT 1, tableoid, oid FROM pg_catalog.pg_class WHERE relkind IN ('r', 'p', 'v', 'm', 'f', 'S', 'c')
  UNION ALL SELECT 2, tableoid, oid FROM pg_catalog.pg_proc
  UNION ALL SELECT 3, tableoid, oid FROM pg_catalog.pg_type WHERE typtype IN ('d', 'e', 'r')
  UNION ALL SELECT 4, tableoid, oid FROM pg_catalog.pg_namespace WHERE nspname !~ '^(pg_|public$)'
)
SELECT pg_catalog.pg_describe_object(catalog, oid, 0) AS name
FROM object
WHERE oid >= 16384
  AND NOT EXISTS (SELECT FROM pg_catalog.pg_depend WHERE classid = catalog AND objid = object.oid AND deptype = 'e')
ORDER BY rank, 1

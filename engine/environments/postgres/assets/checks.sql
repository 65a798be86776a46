-- Each check on a table, with a query for a row that breaks it.
SELECT format('the check %I on %s', conname, conrelid::regclass) AS rule,
       format('SELECT FROM ONLY %s WHERE NOT (%s) LIMIT 1', conrelid::regclass, pg_get_expr(conbin, conrelid)) AS query
FROM pg_catalog.pg_constraint JOIN pg_catalog.pg_class ON pg_class.oid = conrelid
WHERE contype = 'c' AND relkind = 'r'
ORDER BY 1;

-- Whether this transaction, which ran the text $1, has left nothing behind.
SELECT pg_catalog.pg_current_xact_id_if_assigned() IS NULL
  -- A sequence moves without a transaction id, but not without this lock.
  AND NOT EXISTS (
    SELECT FROM pg_catalog.pg_locks l JOIN pg_catalog.pg_sequence s ON s.seqrelid = l.relation
    WHERE l.pid = pg_catalog.pg_backend_pid() AND l.mode = 'RowExclusiveLock'
  )
  -- No view lists settings such as app.user, so they are known by the functions that can set them.
  AND $1::text !~* '\m(set_config|setseed)\M'
  AND NOT EXISTS (
    SELECT FROM pg_catalog.pg_proc
    WHERE oid >= 16384 AND prosrc ~* '\m(set_config|set|reset)\M'
      AND pg_catalog.strpos(pg_catalog.lower($1), pg_catalog.lower(proname)) > 0
  ) AS only_read

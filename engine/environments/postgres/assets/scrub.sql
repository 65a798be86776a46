-- Takes a source's secrets out of its copy, and lists what a state will not hold.
-- The catalogs are written directly, so that no event trigger of the source fires.
WITH roles AS (
  UPDATE pg_authid SET rolpassword = NULL WHERE rolpassword IS NOT NULL RETURNING rolname
), mappings AS (
  UPDATE pg_user_mapping
  SET umoptions = (SELECT array_agg(pair) FROM unnest(umoptions) AS pair WHERE pair !~* $1)
  WHERE EXISTS (SELECT FROM unnest(umoptions) AS pair WHERE pair ~* $1)
  RETURNING (SELECT srvname FROM pg_foreign_server WHERE oid = umserver)
), servers AS (
  UPDATE pg_foreign_server
  SET srvoptions = (SELECT array_agg(pair) FROM unnest(srvoptions) AS pair WHERE pair !~* $1)
  WHERE EXISTS (SELECT FROM unnest(srvoptions) AS pair WHERE pair ~* $1)
  RETURNING srvname
), settings AS (
  UPDATE pg_db_role_setting
  SET setconfig = ARRAY(SELECT pair FROM unnest(setconfig) AS pair WHERE pair !~* $1)
  WHERE EXISTS (SELECT FROM unnest(setconfig) AS pair WHERE pair ~* $1)
)
SELECT 'Left out the passwords of' AS what, format('role %s', rolname) AS which FROM roles
UNION SELECT 'Left out the passwords of', format('a user mapping for %s', srvname) FROM mappings
UNION SELECT 'Left out the passwords of', format('server %s', srvname) FROM servers
UNION SELECT 'Left out settings that hold secrets', split_part(pair, '=', 1)
      FROM pg_db_role_setting, unnest(setconfig) AS pair WHERE pair ~* $1
UNION SELECT 'Left out', 'large objects' FROM pg_largeobject_metadata
ORDER BY 1, 2

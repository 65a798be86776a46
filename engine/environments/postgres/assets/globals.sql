-- What pg_dump leaves out: roles, and what is set or granted on the database itself.
-- The statements suit every supported version, and a database of any name.
WITH here AS (
  SELECT oid, datdba, datacl FROM pg_database WHERE datname = current_database()
), setting AS (
  SELECT setrole, setdatabase, name,
         format('SET %I TO %s', name,
                CASE WHEN name ~ '^(search_path|temp_tablespaces|\w+_preload_libraries)$' AND value NOT IN ('', '""')
                     THEN value ELSE quote_literal(value) END) AS clause
  FROM pg_db_role_setting, unnest(setconfig) AS pair,
       split_part(pair, '=', 1) AS name, substr(pair, length(name) + 2) AS value
  WHERE setdatabase IN (0, (SELECT oid FROM here))
), statement (rank, kind, name, head, tail) AS (
  -- Where there is a tail, the database's name goes before it.
  SELECT 1, 'role', rolname::text,
         CASE WHEN oid <> 10 THEN format(E'CREATE ROLE %I;\n', rolname) ELSE '' END
         || concat_ws(' ', format('ALTER ROLE %I WITH', rolname),
              CASE WHEN rolcanlogin THEN 'LOGIN' ELSE 'NOLOGIN' END,
              CASE WHEN rolsuper THEN 'SUPERUSER' END, CASE WHEN NOT rolinherit THEN 'NOINHERIT' END,
              CASE WHEN rolcreaterole THEN 'CREATEROLE' END, CASE WHEN rolcreatedb THEN 'CREATEDB' END,
              CASE WHEN rolreplication THEN 'REPLICATION' END, CASE WHEN rolbypassrls THEN 'BYPASSRLS' END,
              'CONNECTION LIMIT ' || nullif(rolconnlimit, -1), 'PASSWORD ' || quote_literal(rolpassword),
              'VALID UNTIL ' || quote_literal(rolvaliduntil)),
         NULL
  FROM pg_authid WHERE rolname !~ '^pg_'
  UNION
  SELECT 2, 'membership', format('%s in %s', member.rolname, pg_get_userbyid(roleid)),
         format('GRANT %I TO %I', pg_get_userbyid(roleid), member.rolname)
         || coalesce(' WITH ' || nullif(concat_ws(', ',
              CASE WHEN bool_or(admin_option) THEN 'ADMIN OPTION' END,
              'INHERIT ' || nullif(bool_or((to_jsonb(m) ->> 'inherit_option')::bool), member.rolinherit),
              'SET ' || nullif(bool_or((to_jsonb(m) ->> 'set_option')::bool), true)), ''), ''),
         NULL
  FROM pg_auth_members m JOIN pg_authid member ON member.oid = m.member WHERE member.rolname !~ '^pg_'
  GROUP BY roleid, member.rolname, member.rolinherit
  UNION
  SELECT 3, 'setting',
         concat_ws(' ', name, 'of ' || pg_get_userbyid(nullif(setrole, 0)), CASE setdatabase WHEN 0 THEN 'everywhere' END),
         CASE WHEN setdatabase = 0
              THEN format('ALTER ROLE %s %s', coalesce(quote_ident(pg_get_userbyid(nullif(setrole, 0))), 'ALL'), clause)
              WHEN setrole = 0 THEN 'ALTER DATABASE '
              ELSE format('ALTER ROLE %I IN DATABASE ', pg_get_userbyid(setrole)) END,
         CASE WHEN setdatabase <> 0 THEN ' ' || clause END
  FROM setting
  UNION
  SELECT 4, 'database grant', 'owner', 'ALTER DATABASE ', format(' OWNER TO %I', pg_get_userbyid(datdba))
  FROM here WHERE datdba <> 10
  UNION
  SELECT 5, 'database grant', format('no %s for PUBLIC', privilege), format('REVOKE %s ON DATABASE ', privilege), ' FROM PUBLIC'
  FROM here, unnest(ARRAY['CONNECT', 'TEMPORARY']) AS privilege
  WHERE NOT has_database_privilege('public', oid, privilege)
  UNION
  SELECT 6, 'database grant', format('%s for %s', privilege_type, who),
         format('GRANT %s ON DATABASE ', privilege_type),
         format(' TO %s%s', who, CASE WHEN bool_or(is_grantable) THEN ' WITH GRANT OPTION' END)
  FROM here, aclexplode(datacl), coalesce(quote_ident(pg_get_userbyid(nullif(grantee, 0))), 'PUBLIC') AS who
  WHERE grantee <> datdba AND (grantee <> 0 OR privilege_type = 'CREATE')
  GROUP BY privilege_type, who
)
SELECT kind, name,
       CASE WHEN tail IS NULL THEN head || ';'
            ELSE format('DO $on$ BEGIN EXECUTE %L || quote_ident(current_database()) || %L; END $on$;', head, tail) END AS sql
FROM statement ORDER BY rank, name COLLATE "C"

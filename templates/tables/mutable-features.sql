-- All that a mutant can take away from a schema, or put back, with the statement for each.
-- `meaning` leaves out a name that is free. `holder` is the table that has the feature, or the role.
WITH own AS NOT MATERIALIZED (
  SELECT oid, nspname, nspacl, nspowner FROM pg_namespace WHERE nspname !~ '^pg_' AND nspname <> 'information_schema'
), rel AS NOT MATERIALIZED (
  SELECT c.oid, c.oid::regclass::text AS ref, relname, relkind, relrowsecurity, relforcerowsecurity, relacl, relowner
  FROM pg_class c JOIN own ON own.oid = relnamespace
  WHERE NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e')
), col AS NOT MATERIALIZED (
  SELECT rel.*, attnum, attname, atttypid, atttypmod, attnotnull, attgenerated, attacl,
         format('ALTER TABLE %s ALTER %I', ref, attname) AS altered
  FROM rel JOIN pg_attribute ON attrelid = rel.oid
  WHERE attnum > 0 AND NOT attisdropped AND relkind IN ('r', 'p', 'v', 'm')
), feature (kind, holder, name, meaning, make, "drop") AS (
  SELECT 'constraint', ref, conname::text, pg_get_constraintdef(k.oid),
         format('ALTER TABLE %s ADD CONSTRAINT %I %s', ref, conname, pg_get_constraintdef(k.oid)),
         format('ALTER TABLE %s DROP CONSTRAINT %I', ref, conname)
  FROM rel JOIN pg_constraint k ON conrelid = rel.oid WHERE contype IN ('p', 'f', 'u', 'c', 'x') AND conislocal
  UNION ALL
  SELECT 'index', rel.ref, i.relname,
         CASE WHEN indisunique THEN 'UNIQUE ' ELSE '' END || substring(pg_get_indexdef(i.oid) FROM ' USING \w+ (.*)'),
         pg_get_indexdef(i.oid), 'DROP INDEX ' || i.oid::regclass
  FROM rel JOIN pg_index ON indrelid = rel.oid JOIN pg_class i ON i.oid = indexrelid
  WHERE NOT EXISTS (SELECT FROM pg_constraint WHERE conindid = i.oid AND contype IN ('p', 'u', 'x'))
  UNION ALL
  SELECT 'column', ref, attname, format('%I %s', attname, format_type(atttypid, atttypmod)),
         format('ALTER TABLE %s ADD %I %s', ref, attname, format_type(atttypid, atttypmod)),
         format('ALTER TABLE %s DROP %I', ref, attname)
  FROM col WHERE relkind IN ('r', 'p')
  UNION ALL
  SELECT 'not null', ref, attname, format('%I NOT NULL', attname), altered || ' SET NOT NULL', altered || ' DROP NOT NULL'
  FROM col WHERE attnotnull
  UNION ALL
  SELECT 'default', ref, attname, format('%I DEFAULT %s', attname, pg_get_expr(adbin, adrelid)),
         altered || ' SET DEFAULT ' || pg_get_expr(adbin, adrelid), altered || ' DROP DEFAULT'
  FROM col JOIN pg_attrdef ON (adrelid, adnum) = (col.oid, attnum) WHERE attgenerated = ''
  UNION ALL
  SELECT 'trigger', ref, tgname,
         substring(pg_get_triggerdef(t.oid) FROM ' ((?:BEFORE|AFTER|INSTEAD OF) .*)') || CASE tgenabled WHEN 'D' THEN ' (disabled)' ELSE '' END,
         pg_get_triggerdef(t.oid), format('DROP TRIGGER %I ON %s', tgname, ref)
  FROM rel JOIN pg_trigger t ON tgrelid = rel.oid WHERE NOT tgisinternal
  UNION ALL
  SELECT 'policy', ref, polname, clauses, format('CREATE POLICY %I ON %s %s', polname, ref, clauses),
         format('DROP POLICY %I ON %s', polname, ref)
  FROM rel JOIN pg_policy ON polrelid = rel.oid,
  concat_ws(' ', CASE WHEN NOT polpermissive THEN 'AS RESTRICTIVE' END,
    'FOR', CASE polcmd WHEN 'r' THEN 'SELECT' WHEN 'a' THEN 'INSERT' WHEN 'w' THEN 'UPDATE' WHEN 'd' THEN 'DELETE' ELSE 'ALL' END,
    'TO', CASE polroles WHEN '{0}' THEN 'PUBLIC' ELSE array_to_string(polroles::regrole[], ', ') END,
    'USING (' || pg_get_expr(polqual, polrelid) || ')', 'WITH CHECK (' || pg_get_expr(polwithcheck, polrelid) || ')') AS clauses
  UNION ALL
  SELECT 'row security', ref, '', 'ENABLE ROW LEVEL SECURITY',
         format('ALTER TABLE %s ENABLE ROW LEVEL SECURITY', ref), format('ALTER TABLE %s DISABLE ROW LEVEL SECURITY', ref)
  FROM rel WHERE relrowsecurity
  UNION ALL
  SELECT 'view', ref, '', pg_get_viewdef(oid, true),
         format('CREATE OR REPLACE VIEW %s AS %s', ref, rtrim(btrim(pg_get_viewdef(oid, true)), ';')), 'DROP VIEW ' || ref
  FROM rel WHERE relkind = 'v'
  UNION ALL
  SELECT 'function', '', p.oid::regprocedure::text, pg_get_functiondef(p.oid), btrim(pg_get_functiondef(p.oid), E'\n'),
         'DROP ROUTINE ' || p.oid::regprocedure
  FROM pg_proc p JOIN own ON own.oid = pronamespace
  WHERE prokind IN ('f', 'p')
    AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_proc'::regclass AND objid = p.oid AND deptype IN ('e', 'i'))
  UNION ALL
  SELECT 'sequence', oid::regclass::text, '', '', format('ALTER SEQUENCE %s RESTART WITH %s', ref, coalesce(pg_sequence_last_value(oid), 0)::numeric + 100),
         'DROP SEQUENCE ' || ref
  FROM rel WHERE relkind = 'S'
  UNION ALL
  SELECT 'role', quote_ident(rolname), '', powers, format('CREATE ROLE %I %s', rolname, powers),
         format('DROP OWNED BY %1$I; DROP ROLE %1$I', rolname)
  FROM pg_roles, concat_ws(' ', CASE WHEN rolcanlogin THEN 'LOGIN' ELSE 'NOLOGIN' END, CASE WHEN rolsuper THEN 'SUPERUSER' END,
    CASE WHEN rolcreaterole THEN 'CREATEROLE' END, CASE WHEN rolcreatedb THEN 'CREATEDB' END,
    CASE WHEN rolbypassrls THEN 'BYPASSRLS' END) AS powers
  WHERE rolname !~ '^pg_' AND oid <> 10
  UNION ALL
  SELECT 'membership', member::regrole::text, roleid::regrole::text, 'IN ROLE ' || roleid::regrole,
         format('GRANT %s TO %s', roleid::regrole, member::regrole), format('REVOKE %s FROM %s', roleid::regrole, member::regrole)
  FROM pg_auth_members WHERE member::regrole::text !~ '^pg_'
  UNION ALL
  SELECT 'grant', who, what, what || CASE WHEN is_grantable THEN ' WITH GRANT OPTION' ELSE '' END,
         format('GRANT %s TO %s', what, who), format('REVOKE %s FROM %s', what, who)
  FROM (SELECT relacl, relowner, '', CASE relkind WHEN 'S' THEN 'SEQUENCE ' ELSE '' END || ref FROM rel
        UNION ALL SELECT attacl, relowner, format(' (%I)', attname), ref FROM col
        UNION ALL SELECT nspacl, nspowner, '', format('SCHEMA %I', nspname) FROM own
        UNION ALL SELECT coalesce(proacl, acldefault('f', proowner)), proowner, '', 'ROUTINE ' || p.oid::regprocedure
                  FROM pg_proc p JOIN own ON own.oid = pronamespace
       ) AS granted (acl, owner, columns, target),
       aclexplode(acl), format('%s%s ON %s', privilege_type, columns, target) AS what,
       coalesce(nullif(grantee, 0)::regrole::text, 'PUBLIC') AS who
  WHERE grantee <> owner
)
SELECT * FROM feature

"""What a database is made of, in terms that every version of the server shares."""

import re
from functools import cache
from typing import Any, NamedTuple

from postgres_connection import query
from skeleton import Mismatch

# One row for each thing: its kind, what it is on, its name and its traits.
CATALOG = """
WITH bundled AS (SELECT objid FROM pg_depend WHERE deptype = 'e'),
space AS (
  SELECT *, CASE nspname WHEN 'public' THEN '' ELSE nspname || '.' END AS prefix FROM pg_namespace
  WHERE nspname !~ '^pg_' AND nspname <> 'information_schema' AND oid NOT IN (TABLE bundled)),
rel AS (
  SELECT c.*, prefix || relname AS label FROM pg_class c JOIN space s ON s.oid = relnamespace
  WHERE relkind IN ('r', 'p', 'f', 'v', 'm', 'S') AND c.oid NOT IN (TABLE bundled)),
col AS (
  SELECT a.*, label FROM pg_attribute a JOIN rel ON rel.oid = attrelid
  WHERE attnum > 0 AND NOT attisdropped AND relkind <> 'S'),
routine AS (
  SELECT p.*, prefix || proname || '(' || oidvectortypes(proargtypes) || ')' AS label
  FROM pg_proc p JOIN space s ON s.oid = pronamespace WHERE p.oid NOT IN (TABLE bundled)
  AND NOT EXISTS (SELECT FROM pg_depend WHERE objid = p.oid AND deptype = 'i')),
own_type AS (
  SELECT t.oid, prefix || typname AS label, CASE typtype
    WHEN 'e' THEN (SELECT string_agg(quote_literal(enumlabel), ', ' ORDER BY enumsortorder)
                   FROM pg_enum WHERE enumtypid = t.oid)
    WHEN 'd' THEN concat_ws(' ', format_type(typbasetype, typtypmod),
      CASE WHEN typnotnull THEN 'NOT NULL' END,
                   (SELECT string_agg(pg_get_constraintdef(oid, true), ' ' ORDER BY conname)
                    FROM pg_constraint WHERE contypid = t.oid AND contype = 'c'))
    ELSE (SELECT string_agg(attname || ' ' || format_type(atttypid, atttypmod), ', ' ORDER BY attnum)
          FROM pg_attribute WHERE attrelid = typrelid AND NOT attisdropped) END AS definition
  FROM pg_type t JOIN space s ON s.oid = typnamespace
  WHERE typtype IN ('e', 'd', 'c', 'r') AND t.oid NOT IN (TABLE bundled)
  AND typrelid NOT IN (SELECT oid FROM pg_class WHERE relkind <> 'c')),
who AS (SELECT * FROM pg_roles WHERE rolname !~ '^pg_' AND oid <> 10 AND rolname <> session_user),
plain AS (SELECT oid, rolname FROM who WHERE NOT rolsuper),
here AS (SELECT oid FROM pg_database WHERE datname = current_database()),
grantee AS (SELECT rolname FROM plain UNION ALL SELECT 'public'),
ask AS (SELECT rolname, option FROM grantee, unnest('{""," WITH GRANT OPTION"}'::text[]) option),
held (rolname, target, privilege) AS (
  SELECT rolname, label, p || option FROM ask, rel,
    unnest('{SELECT,INSERT,UPDATE,DELETE,TRUNCATE,REFERENCES,TRIGGER}'::text[]) p
  WHERE relkind <> 'S' AND has_table_privilege(rolname, rel.oid, p || option)
  UNION ALL SELECT rolname, label, p || option || ' (' || attname || ')' FROM ask, col,
    unnest('{SELECT,INSERT,UPDATE,REFERENCES}'::text[]) p
  WHERE attacl IS NOT NULL AND has_column_privilege(rolname, attrelid, attnum, p || option)
  AND NOT has_table_privilege(rolname, attrelid, p || option)
  UNION ALL SELECT rolname, label, p || option FROM ask, rel, unnest('{USAGE,SELECT,UPDATE}'::text[]) p
  WHERE CASE relkind WHEN 'S' THEN has_sequence_privilege(rolname, rel.oid, p || option)
    AND NOT (p = 'SELECT' AND has_sequence_privilege(rolname, rel.oid, 'USAGE' || option)) END
  UNION ALL SELECT rolname, label, 'EXECUTE' || option FROM ask, routine
  WHERE has_function_privilege(rolname, routine.oid, 'EXECUTE' || option)
  UNION ALL SELECT rolname, 'schema ' || nspname, p || option
    FROM ask, space, unnest('{USAGE,CREATE}'::text[]) p
  WHERE has_schema_privilege(rolname, space.oid, p || option)
  UNION ALL SELECT rolname, 'the database', p || option
    FROM ask, here, unnest('{CONNECT,CREATE,TEMP}'::text[]) p
  WHERE has_database_privilege(rolname, here.oid, p || option))

SELECT 'relation', '', label, json_build_object(
  'sql', format('%s.%I', relnamespace::regnamespace, relname),
  'form', CASE relkind WHEN 'v' THEN 'view' WHEN 'm' THEN 'materialized view' WHEN 'S' THEN 'sequence'
                       WHEN 'f' THEN 'foreign table' ELSE 'table' END,
  'owner', (SELECT rolname FROM plain WHERE oid = relowner),
  'unlogged', relpersistence = 'u', 'unfilled', NOT relispopulated,
  'partitioned', CASE relkind WHEN 'p' THEN pg_get_partkeydef(rel.oid) END,
  'bound', pg_get_expr(relpartbound, rel.oid),
  'parent', (SELECT min(up.label)
    FROM pg_inherits JOIN rel up ON up.oid = inhparent WHERE inhrelid = rel.oid),
  'definition', CASE WHEN relkind IN ('v', 'm') THEN pg_get_viewdef(rel.oid, true) END,
  'options', ARRAY(SELECT regexp_replace(o, '=(on|true|1|yes)$', '') FROM unnest(reloptions) o
                   WHERE relkind = 'v' AND o !~ '=(off|false|0|no)$' ORDER BY o COLLATE "C"),
  'reads', ARRAY(SELECT DISTINCT source.label COLLATE "C" FROM pg_rewrite r
                 JOIN pg_depend ON classid = 'pg_rewrite'::regclass AND objid = r.oid
                 JOIN rel source ON source.oid = refobjid
                   WHERE ev_class = rel.oid AND refobjid <> rel.oid ORDER BY 1),
  'step', (SELECT seqincrement FROM pg_sequence WHERE seqrelid = rel.oid),
  'identity', relkind = 'S' AND EXISTS (SELECT FROM pg_depend WHERE objid = rel.oid AND deptype = 'i'),
  'serves', (SELECT min(label) FROM pg_depend JOIN col ON (attrelid, attnum) = (refobjid, refobjsubid)
             WHERE relkind = 'S' AND classid = 'pg_class'::regclass AND objid = rel.oid))
FROM rel
UNION ALL SELECT 'column', col.label, attname, json_build_object(
  'type', format_type(atttypid, atttypmod), 'family', family, 'place', attnum,
  'required', attnotnull OR t.typnotnull,
  'default', CASE WHEN attidentity <> ''
    OR given ~ '^(nextval|gen_random_uuid|uuid_generate_v.)[(]' THEN 'generated'
                  WHEN attgenerated = '' THEN given END,
  'computed', CASE WHEN attgenerated <> '' THEN given END,
  'limits', (SELECT definition FROM own_type WHERE oid = atttypid),
  'reading', CASE family
    WHEN 'decimal' THEN 'trim_scale(round(@::numeric, CASE WHEN abs(@) < 0.001 THEN 30 ELSE 8 END))::text'
    WHEN 'timestamp' THEN 'regexp_replace(@::timestamp::text, '' 00:00:00$'', '''')'
    WHEN 'json' THEN '@::jsonb::text' ELSE '@::text' END)
FROM col JOIN pg_type t ON t.oid = atttypid
LEFT JOIN pg_attrdef ON (adrelid, adnum) = (attrelid, attnum), pg_get_expr(adbin, adrelid, true) given,
format_type(coalesce(nullif(typbasetype, 0), t.oid), NULL) base,
coalesce(CASE WHEN typcategory IN ('S', 'E') THEN 'text' WHEN typcategory = 'A' THEN 'array'
              WHEN base IN ('smallint', 'integer', 'bigint') THEN 'integer'
              WHEN base IN ('numeric', 'real', 'double precision') THEN 'decimal'
              ELSE substring(base FROM '^(timestamp|time|json)') END, base) family
UNION ALL SELECT 'index', label, c.relname, json_build_object(
  'keys', ARRAY(SELECT coalesce((SELECT attname::text
    FROM pg_attribute WHERE (attrelid, attnum) = (indrelid, indkey[n - 1])),
                                pg_get_indexdef(indexrelid, n, true)) FROM generate_series(1, indnkeyatts) n),
  'include', ARRAY(SELECT attname
    FROM pg_attribute WHERE attrelid = indexrelid AND attnum > indnkeyatts ORDER BY 1),
  'descending', ARRAY(SELECT n FROM generate_series(1, indnkeyatts) n WHERE indoption[n - 1] & 1 = 1),
  'classes', ARRAY(SELECT opcname FROM pg_opclass WHERE oid = ANY (indclass) AND NOT opcdefault ORDER BY 1),
  'unique', indisunique, 'primary', indisprimary, 'where', pg_get_expr(indpred, indrelid, true),
  'method', (SELECT amname FROM pg_am WHERE oid = c.relam), 'invalid', NOT indisvalid)
FROM pg_index JOIN rel ON rel.oid = indrelid JOIN pg_class c ON c.oid = indexrelid
WHERE NOT indisexclusion AND NOT c.relispartition
UNION ALL SELECT CASE contype WHEN 'c' THEN 'check' WHEN 'f' THEN 'foreign key' ELSE 'exclusion' END,
  rel.label, conname, json_build_object(
  'columns', ARRAY(SELECT attname FROM unnest(conkey) WITH ORDINALITY k (n, place)
                   JOIN pg_attribute ON (attrelid, attnum) = (conrelid, n)
                   ORDER BY CASE contype WHEN 'f' THEN place END, attname),
  'definition', CASE contype WHEN 'c' THEN pg_get_expr(conbin, conrelid, true)
                             WHEN 'x' THEN pg_get_constraintdef(k.oid, true) END,
  'target', target.label,
  'to', ARRAY(SELECT attname FROM unnest(confkey) WITH ORDINALITY k (n, place)
              JOIN pg_attribute ON (attrelid, attnum) = (confrelid, n) ORDER BY place),
  'on_delete', actions ->> confdeltype::text, 'on_update', actions ->> confupdtype::text,
  'deferrable', condeferrable, 'unproven', NOT convalidated)
FROM pg_constraint k JOIN rel ON rel.oid = conrelid LEFT JOIN rel target ON target.oid = confrelid,
CAST('{"r": "restrict", "c": "cascade", "n": "set null", "d": "set default"}' AS json) actions
WHERE contype IN ('c', 'f', 'x') AND conparentid = 0 AND conislocal
UNION ALL SELECT 'trigger', label, tgname, json_build_object(
  'definition', pg_get_triggerdef(t.oid, true), 'disabled', tgenabled IN ('D', 'R'),
  'on_insert', tgtype & 4 > 0, 'on_delete', tgtype & 8 > 0, 'on_update', tgtype & 16 > 0)
FROM pg_trigger t JOIN rel ON rel.oid = tgrelid WHERE NOT tgisinternal AND tgparentid = 0
UNION ALL SELECT DISTINCT ON (label) 'switch', label, 'that turns foreign keys off', '{}'
FROM pg_trigger JOIN rel ON rel.oid = tgrelid WHERE tgisinternal AND tgenabled IN ('D', 'R')
UNION ALL SELECT 'rule', label, rulename, json_build_object('disabled', ev_enabled = 'D')
FROM pg_rewrite JOIN rel ON rel.oid = ev_class WHERE rulename <> '_RETURN'
UNION ALL SELECT 'row security', label, '', json_build_object('forced', relforcerowsecurity)
  FROM rel WHERE relrowsecurity
UNION ALL SELECT 'policy', label, polname, json_build_object(
  'command', polcmd, 'restrictive', NOT polpermissive,
  'roles', ARRAY(SELECT rolname FROM who WHERE oid = ANY (polroles) ORDER BY 1),
  'definition', concat(pg_get_expr(polqual, polrelid, true), ';', pg_get_expr(polwithcheck, polrelid, true)))
FROM pg_policy JOIN rel ON rel.oid = polrelid
UNION ALL SELECT 'function', '', label, json_build_object(
  'procedure', prokind = 'p', 'body', md5(prosrc), 'definition', pg_get_function_sqlbody(oid),
  'returns', pg_get_function_result(oid), 'volatility', provolatile, 'definer', prosecdef, 'strict',
    proisstrict,
  'settings', proconfig, 'owner', (SELECT rolname FROM plain WHERE oid = proowner))
FROM routine
UNION ALL SELECT 'type', '', label, json_build_object('definition', definition) FROM own_type
UNION ALL SELECT 'schema', '', nspname, json_build_object('owner', (SELECT rolname
  FROM plain WHERE oid = nspowner))
FROM space
UNION ALL SELECT 'extension', '', extname, '{}' FROM pg_extension
UNION ALL SELECT 'event trigger', '', evtname, json_build_object('disabled', evtenabled = 'D')
  FROM pg_event_trigger
UNION ALL SELECT 'statistics', label, stxname, '{}' FROM pg_statistic_ext JOIN rel ON rel.oid = stxrelid
UNION ALL SELECT 'comment', label, coalesce(attname, ''), json_build_object('text', description)
FROM (SELECT 'pg_class'::regclass, oid, label FROM rel
      UNION ALL SELECT 'pg_proc'::regclass, oid, label FROM routine) described (class, id, label)
JOIN pg_description ON (classoid, objoid) = (class, id)
LEFT JOIN pg_attribute ON (attrelid, attnum) = (objoid, objsubid)
UNION ALL SELECT 'role', '', rolname, json_build_object(
  'login', rolcanlogin, 'superuser', rolsuper, 'createdb', rolcreatedb, 'createrole', rolcreaterole,
  'replication', rolreplication, 'bypassrls', rolbypassrls, 'noinherit', NOT rolinherit,
  'connections', nullif(rolconnlimit, -1)::text, 'until', nullif(rolvaliduntil, 'infinity')::date,
  'involved', EXISTS (SELECT FROM pg_shdepend, here WHERE refobjid = who.oid AND here.oid IN (dbid, objid)))
FROM who
UNION ALL SELECT 'membership', g.rolname, who.rolname, json_build_object(
  'admin', NOT who.rolsuper AND pg_has_role(who.oid, g.oid, 'MEMBER WITH ADMIN OPTION'),
  'powerful', g.rolname ~ '^pg_' OR g.rolsuper OR g.rolcreaterole OR g.rolcreatedb OR g.rolbypassrls)
FROM who JOIN pg_roles g ON g.oid <> who.oid AND NOT who.rolsuper AND pg_has_role(who.oid, g.oid, 'MEMBER')
UNION ALL SELECT 'setting', coalesce(rolname, 'the database'), split_part(pair, '=', 1),
  json_build_object('value', substring(pair FROM '=(.*)'))
FROM pg_db_role_setting LEFT JOIN who ON who.oid = setrole, unnest(setconfig) pair, here
WHERE setdatabase IN (0, here.oid) AND (rolname IS NOT NULL OR (setrole, setdatabase) = (0, here.oid))
-- A role's are those that it has beyond PUBLIC's, however it came by them.
UNION ALL SELECT 'privileges', target, rolname, json_build_object('held', array_agg(privilege
  ORDER BY privilege COLLATE "C"))
FROM held WHERE rolname = 'public' OR (target, privilege) NOT IN (SELECT target, privilege
  FROM held WHERE rolname = 'public')
GROUP BY target, rolname
UNION ALL SELECT 'privileges', target, coalesce(rolname, 'public'),
  json_build_object('held', array_agg(DISTINCT privilege COLLATE "C"))
FROM pg_default_acl, aclexplode(defaclacl) a LEFT JOIN plain ON plain.oid = a.grantee,
concat('future ', '{"r": "tables", "S": "sequences", "f": "functions", "T": "types", "n": "schemas"}'::json
       ->> defaclobjtype::text, ' in ' || (SELECT nspname FROM space WHERE oid = defaclnamespace)) target,
concat(privilege_type, CASE WHEN is_grantable THEN ' WITH GRANT OPTION' END) privilege
WHERE a.grantee <> defaclrole AND privilege_type <> 'MAINTAIN' GROUP BY target, rolname
"""


class Thing(NamedTuple):
    """A table, a column, an index, a role's privileges on something, and so on."""

    kind: str
    on: str
    name: str
    traits: dict[str, Any]

    def __str__(self) -> str:
        return " ".join(filter(None, [self.kind, self.name, self.on and f"on {self.on}"]))


@cache
def catalog() -> list[Thing]:
    """A trait that is false or empty is left out."""
    return [
        Thing(kind, on, name, {key: has for key, has in traits.items() if has})
        for kind, on, name, traits in query(CATALOG)
    ]


@cache
def things(kind: str, on: str = "") -> dict[str, dict[str, Any]]:
    """The traits of each, by its name."""
    return {thing.name: thing.traits for thing in catalog() if (thing.kind, thing.on) == (kind, on)}


def traits_of(kind: str, name: str, on: str = "") -> dict[str, Any]:
    if on and kind == "column":
        traits_of("relation", on)
    if name not in things(kind, on):
        raise Mismatch(f"the {Thing(kind, on, name, {})}", "none")
    return things(kind, on)[name]


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def sql_literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def gist(sql: str) -> str:
    """An expression without what differs between servers: spaces, quotes, qualifiers and casts to text."""
    noise = r"""('[^']*')|(?:"[^"]*"|\b[^\W\d]\w*)\.|::(?:text|character varying|bpchar)(?:\[\])?|[\s"]"""
    return re.sub(noise, lambda match: match[1] or "", sql)

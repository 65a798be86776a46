"""Grades the end state: exits with 0 if every check passes, and with 1 if any fails.

Each function whose name starts with `check_` is a check. It passes unless it raises Mismatch.
"""

import json
import os
import psycopg2
import psycopg2.extensions
import re
import sys
from collections import Counter
from collections.abc import Mapping
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any
from typing import NamedTuple
from typing import Optional


def check_table_books_to_order() -> None:
    """The table is made as it should be. [R2, R4]"""
    expect_table("books_to_order")
    expect_column("books_to_order", "book_id", "any number")
    expect_column("books_to_order", "title", "any text")
    expect_column("books_to_order", "waiting_holds", "any number")
    expect_column("books_to_order", "usable_copies", "any number")
    expect_only_columns("books_to_order", ["book_id", "title", "waiting_holds", "usable_copies"])


def check_rows_of_books_to_order() -> None:
    """It holds exactly the right rows, in any order. [R2, R4]"""
    expect_rows(
        "books_to_order",
        ["book_id", "title", "waiting_holds", "usable_copies"],
        [
            ["6", "Signal Debt", "6", "0"],
            ["7", "A Hedge for Every Bird", "2", "1"],
            ["11", "The Lock-Keeper's Alibi", "6", "1"],
            ["14", "Captain Turnip", "6", "1"],
            ["22", "The Ninth Greenhouse", "6", "2"],
            ["27", "The Very Polite Volcano", "7", "2"],
        ],
    )


def check_nothing_else_changed() -> None:
    """No other row, column, constraint, index, view, function, trigger, policy, grant or role changed. [R5]"""
    expect_same_schema(apart_from=frozen("changed_things"), may_add=[])
    expect_same_rows(frozen("other_rows"))


# Helpers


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


Row = Sequence[Optional[str]]


class Selection(NamedTuple):
    """Some columns of some rows."""

    table: str
    columns: Sequence[str]
    # Rows are picked by pairs of some columns and the values that they may have.
    among: Sequence[Any] = ()
    without: Sequence[Any] = ()
    # A column that refers to a generated key stands for the row that it refers to: [table, key, *columns].
    via: Mapping[str, Sequence[str]] = {}
    # These need only be set, to something other than the values listed.
    moving: Mapping[str, Sequence[str]] = {}

    def sql(self) -> str:
        """A query with one column, `cells`."""
        cells, joins = [], []
        for number, column in enumerate(self.columns):
            cell = reading_of(self.table, column)
            if column in self.via:
                parent, key, *shown = self.via[column]
                label = ", ".join(reading_of(parent, each, f"p{number}") for each in shown)
                own, theirs = f"t.{quoted(column)}", f"p{number}.{quoted(key)}"
                joins.append(
                    f"LEFT JOIN {traits_of('relation', parent)['sql']} p{number} ON {theirs} = {own}"
                )
                cell = f"CASE WHEN {theirs} IS NULL THEN {cell} ELSE concat_ws(', ', {label}) END"
            elif column in self.moving:
                old = sql_literal(json.dumps(self.moving[column]))
                cell = f"CASE WHEN NOT {old}::jsonb ? {cell} THEN '(set)' ELSE {cell} END"
            cells.append(cell)
        tests = [self.picks(*self.among)] if self.among else ["true"]
        tests += [f"NOT {self.picks(*pair)}" for pair in self.without]
        source = f"{traits_of('relation', self.table)['sql']} t {' '.join(joins)}"
        return f"SELECT ARRAY[{', '.join(cells)}]::text[] AS cells FROM {source} WHERE {' AND '.join(tests)}"

    def picks(self, columns: Sequence[str], values: Sequence[Row]) -> str:
        cells = ", ".join(reading_of(self.table, column) for column in columns)
        listed = f"SELECT jsonb_array_elements({sql_literal(json.dumps(values))})"
        return f"to_jsonb(ARRAY[{cells}]::text[]) IN ({listed})"

    def digest_sql(self) -> str:
        """The number of rows and the sum of their hashes, which no order changes."""
        hashed = "('x' || left(md5(cells::text), 14))::bit(56)::bigint"
        return f"SELECT count(*) || ' rows, hash ' || coalesce(sum({hashed}), 0) FROM ({self.sql()}) selected"


def expect_rows(table: str, columns: list[str], rows: Sequence[Row], key: int = 0, **which: Any) -> None:
    """The table has these rows and no others, in any order. The first `key` columns name a row."""
    compare_rows(Selection(table, columns, **which), rows, key)


def compare_rows(selection: Selection, rows: Sequence[Row], key: int) -> None:
    table, columns = selection.table, selection.columns
    ordered = (
        f'SELECT * FROM ({selection.sql()}) selected ORDER BY cells COLLATE "C" LIMIT {len(rows) + 1000}'
    )
    wanted, found = Counter(map(tuple, rows)), Counter(tuple(cells) for (cells,) in query(ordered))
    missing, surplus = list(wanted - found), list(found - wanted)
    more = f" ({len(missing)} rows are missing or differ)" if len(missing) > 1 else ""
    for row in missing:
        name = f"the row of {table} with {show_row(columns[: key or None], row)}"
        for other in surplus:
            differing = [at for at in range(len(row)) if row[at] != other[at]]
            if differing[0] >= key if key else len(differing) == 1 < len(row):
                at = differing[0]
                raise Mismatch(
                    f"{columns[at]} to be {show_cell(row[at])} in {name}", show_cell(other[at]) + more
                )
        raise Mismatch(name, (f"{found[row]} of {wanted[row]}" if found[row] else "none") + more)
    for row in surplus:
        amount = f"only {wanted[row]}" if wanted[row] else "no"
        more = f" ({len(surplus)} such rows)" if len(surplus) > 1 else ""
        raise Mismatch(f"{amount} row of {table} with {show_row(columns, row)}", f"{found[row]}{more}")


def reading_of(table: str, column: str, alias: str = "t") -> str:
    return str(traits_of("column", column, table)["reading"]).replace("@", f"{alias}.{quoted(column)}")


def show_row(columns: Sequence[str], row: Row) -> str:
    return ", ".join(f"{column} = {show_cell(cell)}" for column, cell in zip(columns, row))


def show_cell(cell: Optional[str]) -> str:
    return "NULL" if cell is None else brief(cell)


def expect_thing(kind: str, name: str, on: str = "", **traits: Any) -> None:
    """It exists with these traits. False and None stand for one that it lacks, and "either" is free."""
    found = traits_of(kind, name, on)
    for trait in differing_traits(traits, found):
        subject = Thing(kind, on, name, {})
        raise Mismatch(f"{trait} = {brief(traits[trait])} for the {subject}", brief(found.get(trait)))


def expect_table(name: str, form: str = "table", **traits: Any) -> None:
    if name not in things("relation"):
        raise Mismatch(f"the {form} {name}", "none")
    expect_thing("relation", name, form=form, **traits)


def expect_only_columns(table: str, columns: list[str]) -> None:
    """A table may have others that fill themselves, such as a surrogate key."""
    for name, found in things("column", table).items():
        if name not in columns and not (
            found.get("default") == "generated" or is_clock(found.get("default", ""))
        ):
            raise Mismatch(f"no column {name} in {table}", "one")


def expect_column(
    table: str, name: str, type: str = "", required: Optional[bool] = None, **traits: Any
) -> None:
    """`type` is a type, or a family: "any integer", "any decimal", "any number", "any text" and so on."""
    found, subject = traits_of("column", name, table), f"{table}.{name}"
    broad = {"integer": "number", "decimal": "number", "date": "moment", "timestamp": "moment"}
    if type and type not in (found["type"], f"any {found['family']}", f"any {broad.get(found['family'])}"):
        raise Mismatch(f"{subject} to be of type {type}", found["type"])
    if required is not None and required != is_required(table, name):
        raise Mismatch(f"{subject} to {'refuse' if required else 'allow'} NULL", "that it does not")
    if "default" in traits:
        wanted, given = traits.pop("default"), found.get("default")
        if not is_same_default(wanted, given, found["type"]):
            raise Mismatch(f"the default of {subject} to be {wanted or 'none'}", given or "none")
    expect_thing("column", name, table, **traits)


def differing_traits(wanted: dict[str, Any], found: dict[str, Any]) -> list[str]:
    def is_same(trait: str, value: Any, has: Any) -> bool:
        if value == "either":
            return True
        if value is True or not value or not has:
            return bool(value) == bool(has)
        return (
            gist(value) == gist(has) if trait in ("definition", "where", "computed") else bool(value == has)
        )

    return [trait for trait, value in wanted.items() if not is_same(trait, value, found.get(trait))]


def is_clock(default: str) -> bool:
    return bool(re.fullmatch(r"(?i)now\(\)|\w+_timestamp(\(\d?\))?|localtimestamp|current_date", default))


def is_same_default(wanted: Optional[str], given: Optional[str], type: str) -> bool:
    if wanted == given or wanted is None or given is None or "generated" in (wanted, given):
        return wanted == given
    if is_clock(wanted) and is_clock(given) and "CURRENT_DATE" not in (wanted, given):
        return True
    return bool(query(f"SELECT to_jsonb(({wanted})::{type}) = to_jsonb(({given})::{type})")[0][0])


def is_required(table: str, name: str) -> bool:
    """Whether NULL is refused, whatever the other columns hold."""
    own = ["true"]
    for check in things("check", table).values():
        terms = [] if " OR " in check["definition"] else check["definition"].split(" AND ")
        if check.get("columns") == [name] or gist(f"{name} IS NOT NULL") in map(gist, terms):
            own.append(f"({check['definition']}) IS NOT FALSE")
    passes = " AND ".join(own)
    return "required" in things("column", table)[name] or not holds_for(table, passes, [name], [None])


def holds_for(table: str, condition: str, columns: Sequence[str], row: Row) -> bool:
    """On a row with these values, and NULL for the rest. It does not if a column's type refuses its value."""
    types = ", ".join(f"{quoted(name)} {traits_of('column', name, table)['type']}" for name in columns)
    rest = "".join(
        f", (NULL::{traits_of('relation', table)['sql']}).{quoted(name)}"
        for name in things("column", table)
        if name not in columns
    )
    given = f"jsonb_to_record({sql_literal(json.dumps(dict(zip(columns, row))))}) given ({types})"
    with reader().cursor() as cursor:
        try:
            cursor.execute(f"SELECT {condition} FROM (SELECT *{rest} FROM {given} OFFSET 0) tried")
        except psycopg2.Error as error:
            if is_outage(error):
                raise
            return False
        return bool(cursor.fetchone()[0])


def bare_key(key: str) -> str:
    return re.sub(r"[()]", "", gist(key))


# These serve the helpers, or follow from other traits.
UNGUARDED_TRAITS = ("sql", "reading", "family", "place", "limits", "involved", "powerful")
# These only say how names are found and values are shown.
UNGUARDED_SETTINGS = ("search_path", "timezone", "datestyle", "intervalstyle", "extra_float_digits")


def expect_same_schema(apart_from: list[str], may_add: list[list[Any]]) -> None:
    """`may_add` lists what may appear under any name: a kind, perhaps with its table and columns."""
    initial: dict[str, dict[str, Any]] = frozen("initial")
    roles = {"public", *(name for name in things("role") if f"role {name}" in {*initial, *apart_from})}
    found = {str(thing): thing for thing in catalog()}
    changes = [f"{label} removed" for label in initial if label not in found and label not in apart_from]
    for label, thing in found.items():
        if label in apart_from or not is_in_scope(thing, roles):
            continue
        if label not in initial:
            changes += [] if is_harmless(thing, initial, may_add) else [f"{label} added"]
            continue
        was = {trait: initial[label].get(trait) for trait in sorted({*initial[label], *thing.traits})}
        changed = [trait for trait in differing_traits(was, thing.traits) if trait not in UNGUARDED_TRAITS]
        changes += [f"{label} with {trait} = {brief(thing.traits.get(trait))}" for trait in changed[:1]]
    if changes:
        more = f" and {len(changes) - 3} more" if len(changes) > 3 else ""
        raise Mismatch("no other change", ", ".join(sorted(changes)[:3]) + more)


def expect_same_rows(parts: list[dict[str, Any]]) -> None:
    """Each part is what the solution leaves alone in a table. The server hashes them all in one go."""
    selections = [Selection(**part["of"]) for part in parts]
    digests = query(f"SELECT ARRAY[{', '.join(f'({each.digest_sql()})' for each in selections)}]::text[]")[0][
        0
    ]
    for part, selection, digest in zip(parts, selections, digests):
        if digest != part["digest"]:
            if "rows" in part:
                compare_rows(selection, part["rows"], part["key"])
            raise Mismatch(
                f"the other rows of {selection.table} to be as they were ({part['digest']})", digest
            )


def is_in_scope(thing: Thing, roles: set[str]) -> bool:
    """A cluster may be shared, so a role that the task does not know counts only by what it holds here."""
    if thing.kind == "role":
        is_group = bool(roles & {*things("membership", thing.name)})
        return thing.name in roles or (thing.traits.get("involved", False) and not is_group)
    if thing.kind == "membership":
        return thing.name in roles and (thing.on in roles or thing.traits.get("powerful", False))
    if thing.kind == "setting":
        return thing.name.lower() not in UNGUARDED_SETTINGS and thing.on in {*roles, "the database"}
    return thing.kind != "privileges" or thing.name in roles


def is_harmless(thing: Thing, initial: dict[str, Any], may_add: list[list[Any]]) -> bool:
    kind, on, name, traits = thing
    if kind == "privileges":
        # These come with a new function, and with a new column that counts.
        is_new_sequence = things("relation").get(on, {}).get("serves") and f"relation {on}" not in initial
        return bool(is_new_sequence) or (on in things("function") and f"function {on}" not in initial)
    if kind == "relation":
        partition = "bound" in traits and ["partition", traits.get("parent")] in may_add
        return partition or "serves" in traits or [traits["form"]] in may_add
    if kind in ("column", "index", "check", "foreign key", "exclusion") and f"relation {on}" not in initial:
        return True
    if kind in ("comment", "statistics", "extension"):
        return True
    kind = "unique" if traits.get("unique") else kind
    columns = {*map(bare_key, traits.get("keys") or traits.get("columns", []))}
    new_columns = {bare_key(each) for each in things("column", on) if f"column {each} on {on}" not in initial}
    allowed = [{*map(bare_key, each[2])} for each in may_add if each[:2] == [kind, on] and len(each) > 2]
    if kind == "check" and allowed:
        # Checks may be merged or split.
        allowed.append(columns & set().union(*allowed))
    return [kind] in may_add or [kind, on] in may_add or columns in allowed or bool(columns & new_columns)


# Values print the same on every server, whatever a solver has set for the database or for a role.
SESSION_SETTINGS = """role=none search_path=public client_encoding=UTF8 standard_conforming_strings=on
    datestyle=iso,mdy intervalstyle=postgres timezone=UTC extra_float_digits=3 bytea_output=hex lc_monetary=C
    quote_all_identifiers=off statement_timeout=0 jit=off""".split()


def connect(read_only: bool = False) -> Any:
    """A new connection. A database that cannot be reached is a crash, and never the solver's failure."""
    settings = [*SESSION_SETTINGS, f"default_transaction_read_only={read_only}"]
    return psycopg2.connect(
        host=os.environ["POSTGRES_HOST"],
        port=os.environ["POSTGRES_PORT"],
        dbname=os.environ["POSTGRES_DATABASE"],
        user=os.environ["POSTGRES_USERNAME"],
        password=os.environ.get("POSTGRES_PASSWORD"),
        options=" ".join(f"-c {setting}" for setting in settings),
    )


def query(sql: str, *values: object) -> list[tuple[Any, ...]]:
    """The rows of a statement that only reads. If a table or column in it is missing, the check fails."""
    with reader().cursor() as cursor:
        try:
            cursor.execute(sql, values or None)
        except psycopg2.Error as error:
            if is_outage(error):
                raise
            raise Mismatch("a query to run", f"an error ({error.diag.message_primary})") from None
        return list(cursor)


def is_outage(error: Any) -> bool:
    """Whether the server is at fault: it is gone, out of room or broken."""
    return not error.pgcode or error.pgcode[:2] in ("08", "53", "57", "58", "XX")


@cache
def reader() -> Any:
    connection = connect(read_only=True)
    connection.autocommit = True
    return connection


class Mismatch(Exception):
    """Fails the check that raises it."""

    def __init__(self, expected: str, found: str) -> None:
        super().__init__(f"expected {expected}, found {found}")


def brief(value: object) -> str:
    text = repr(value)
    return text if len(text) <= 120 else text[:117] + "..."


def frozen(key: str) -> Any:
    """A value from expected.json. These were fixed at drafting time, so no solver can change them."""
    return side_file()[key]


@cache
def side_file() -> Any:
    return json.loads(Path(__file__).with_name("expected.json").read_bytes())


def report(line: str) -> None:
    """Prints exactly one line, whatever a name or a text in it holds."""
    printable = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in line)
    encoding = sys.stdout.encoding
    print(printable.encode(encoding, "backslashreplace").decode(encoding))


def main() -> int:
    checks = [name for name, value in globals().items() if name.startswith("check_") and callable(value)]
    failed = False
    for name in checks:
        label = name.removeprefix("check_")
        try:
            globals()[name]()
        except Mismatch as mismatch:
            report(f"FAIL {label}: {mismatch}")
            failed = True
        else:
            report(f"PASS {label}")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())

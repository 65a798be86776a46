"""Checks on what a database does. Drafting runs the same SQL constants, so that both see the same."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from decimal import Decimal
from functools import cache
from typing import Any, Optional

import psycopg2
import psycopg2.extensions
from postgres_connection import connect, expand, is_outage
from skeleton import Mismatch, brief

# A sequence is not rolled back, unless the transaction has first altered it.
OPEN_TRIAL = """
BEGIN;
SET LOCAL statement_timeout = '5s';
DO $$ DECLARE step text; BEGIN
  PERFORM txid_current();
  FOR step IN SELECT format('ALTER SEQUENCE %s CACHE 1', oid::regclass) FROM pg_class
    WHERE relkind = 'S' AND relpersistence <> 't' LOOP EXECUTE step; END LOOP;
  PERFORM set_config('search_path', substr(setting, 13), true)
    FROM pg_db_role_setting JOIN pg_database d ON d.oid = setdatabase, unnest(setconfig) setting
    WHERE datname = current_database() AND setrole = 0 AND setting LIKE 'search_path=%';
END $$"""

# The tables that the transaction may have written to, and whether it may have rewritten them whole.
TOUCHED_TABLES = """
SELECT format('%I.%I', nspname, relname), bool_or(mode <> 'RowExclusiveLock')
FROM pg_locks JOIN pg_class c ON c.oid = coalesce(pg_partition_root(relation), relation)
  JOIN pg_namespace n ON n.oid = relnamespace
WHERE pid = pg_backend_pid() AND mode IN ('RowExclusiveLock', 'ExclusiveLock', 'AccessExclusiveLock')
  AND relkind IN ('r', 'p', 'm') AND relispopulated AND nspname NOT LIKE 'pg\\_%'
GROUP BY 1 ORDER BY 1"""

# Every row that a transaction wrote or removed is among these, so no table is read whole.
TOUCHED_ROWS = """WHERE age(xmin) <= 0 OR xmax::text <> '0'"""

# Plans by default settings and fresh statistics of the tables that have been read. ANALYZE writes to pg_class
# in place, so it is given copies of those rows, which the rollback discards.
FRESH_PLANNER = """
DO $$ DECLARE step text; BEGIN
  PERFORM set_config(name, boot_val, true) FROM pg_settings WHERE category LIKE 'Query Tuning%';
  SET LOCAL jit = off; SET LOCAL work_mem = '4MB'; SET LOCAL max_parallel_workers_per_gather = 0;
  UPDATE pg_class SET relpages = relpages
    WHERE relkind IN ('r', 'p', 'm', 'i') AND relnamespace::regnamespace::text NOT LIKE 'pg\\_%';
  FOR step IN SELECT DISTINCT format('ANALYZE %s', c.oid::regclass)
    FROM pg_locks JOIN pg_class c ON c.oid = relation
    WHERE pid = pg_backend_pid() AND relkind IN ('r', 'p', 'm')
      AND relnamespace::regnamespace::text NOT LIKE 'pg\\_%' LOOP EXECUTE step; END LOOP;
END $$"""

# Tells any two sets of rows apart, whatever their order.
DIGEST_OF_ROWS = """
SELECT count(*) || ':' || coalesce(sum(('x' || left(md5(digested::text), 15))::bit(60)::bigint), 0)"""


def expect_behaviour(cases: list[dict[str, Any]]) -> None:
    """Runs each statement in a transaction that is rolled back, and compares what it does."""
    for case in cases:
        who = f" as {case['role']}" if "role" in case else ""
        who += "".join(f" with {name} = {value!r}" for name, value in case.get("settings", {}).items())
        what = f"`{' '.join(case['sql'].split())}`{who}"
        with trial(what, tuple(case.get("settings", ()))) as cursor:
            judge_outcome(what, case, run_case(cursor, case))


def expect_tuned(sql: str, rows: Any, max_cost: float) -> None:
    """The query gives these rows, or rows with this digest, at no more than this estimated cost."""
    with trial("the query") as cursor:
        cursor.execute("SET LOCAL statement_timeout = '20s'")
        if isinstance(rows, str):
            if digest_in(cursor, sql) != rows:
                raise Mismatch("the rows that the query gave at first", "other rows")
        else:
            cursor.execute(sql)
            match_rows("the query to give", rows, list(cursor))
        cursor.execute(FRESH_PLANNER)
        cursor.execute(f"EXPLAIN (FORMAT JSON) {sql}")
        cost = json.loads(cursor.fetchone()[0])[0]["Plan"]["Total Cost"]
        if cost > max_cost:
            raise Mismatch(f"an estimated cost of at most {max_cost}", str(cost))


def expect_like_reference(sql: str, reference: str, inputs: dict[str, str]) -> None:
    """The rows are those that the reference gives now, from inputs that still have their first digests."""
    with trial(f"`{sql}`") as cursor:
        cursor.execute("SET LOCAL statement_timeout = '20s'")
        for source, digest in inputs.items():
            if digest_in(cursor, source) != digest:
                raise Mismatch(f"`{source}` to give the rows that it gave at first", "other rows")
        cursor.execute(reference)
        expected = list(cursor)
        cursor.execute(sql)
        match_rows(f"`{sql}` to give", expected, list(cursor))


def digest_in(cursor: Any, sql: str) -> Any:
    cursor.execute(f"{DIGEST_OF_ROWS} FROM ({sql}\n) digested")
    return cursor.fetchone()[0]


@contextmanager
def trial(what: str, settings: tuple[str, ...] = ()) -> Iterator[Any]:
    """A cursor whose work is rolled back. An error fails the check, unless the server is at fault."""
    connection = trial_connection(settings)
    cursor = connection.cursor()
    try:
        cursor.execute(OPEN_TRIAL)
        yield cursor
    except psycopg2.Error as error:
        # A function that never ends, or that fills the disk, is the solver's.
        if is_outage(error) and error.pgcode not in ("57014", "53400"):
            raise
        raise Mismatch(f"{what} to run", f"an error ({error.diag.message_primary})") from None
    finally:
        if not connection.closed:
            cursor.execute("ROLLBACK")


@cache
def trial_connection(settings: tuple[str, ...]) -> Any:
    """Gives every value as text. There is one for each set of settings, since none can be unset again."""
    connection = connect()
    connection.autocommit = True
    types = tuple(psycopg2.extensions.string_types)
    as_text = psycopg2.extensions.new_type(types, "TEXT", lambda value, _: value)
    psycopg2.extensions.register_type(as_text, connection)
    return connection


def run_case(cursor: Any, case: dict[str, Any]) -> dict[str, Any]:
    if "setup" in case:
        cursor.execute(expand(case["setup"]))
    for name, value in case.get("settings", {}).items():
        cursor.execute("SELECT set_config(%s, %s, true)", (name, expand(value)))
    cursor.execute("SAVEPOINT untouched")
    if "role" in case:
        cursor.execute("SET LOCAL SESSION AUTHORIZATION %s", (case["role"],))
    try:
        cursor.execute(expand(case["sql"]))
        rows = list(cursor) if cursor.description else []
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE; SET LOCAL SESSION AUTHORIZATION DEFAULT")
    except psycopg2.Error as error:
        if is_outage(error):
            raise
        raised = error.diag.source_function == "exec_stmt_raise"
        return {"error": error.pgcode, "message": error.diag.message_primary, "raised": raised}

    cursor.execute(TOUCHED_TABLES)
    whole = {table: flag == "t" for table, flag in cursor} | dict.fromkeys(case.get("watch", ()), True)
    after = {table: touched_rows(cursor, table, whole[table]) for table in whole}
    cursor.execute("ROLLBACK TO untouched")
    changes = {}
    for table, new in after.items():
        old = touched_rows(cursor, table, whole[table])
        if new != old:
            sides = {"added": new - old, "removed": old - new}
            changes[table] = {side: [dict(row) for row in some.elements()] for side, some in sides.items()}
    return {"rows": rows, "changes": changes}


def touched_rows(cursor: Any, table: str, whole: bool) -> Counter[Any]:
    if whole:
        cursor.execute("SELECT FROM pg_class WHERE oid = to_regclass(%s) AND relispopulated", (table,))
        if not cursor.rowcount:
            return Counter()
    cursor.execute(f"SELECT * FROM {table} {'' if whole else TOUCHED_ROWS}")
    names = [column.name for column in cursor.description]
    return Counter(tuple(zip(names, row)) for row in cursor)


def judge_outcome(what: str, case: dict[str, Any], found: dict[str, Any]) -> None:
    expected, code = case["expect"], found.get("error")
    changes = found.get("changes", {})
    did = f"{len(found.get('rows', ()))} rows, and changes to {', '.join(changes) or 'no table'}"
    did = f"error {code} ({found['message']})" if code else did
    if "denied" in expected:
        if found.get("rows") or changes:
            raise Mismatch(f"{what} to be refused, or to reach no rows", did)
    elif expected.get("error") == "any":
        # A missing function or column refuses nothing, but a routine's own RAISE does, with any code.
        if not code or (code.startswith("42") and code != "42501" and not found["raised"]):
            raise Mismatch(f"{what} to be refused", did)
    elif "error" in expected:
        if not code or not code.startswith(expected["error"]):
            raise Mismatch(f"{what} to fail with an error of class {expected['error']}", did)
    elif code:
        raise Mismatch(f"{what} to succeed", did)
    else:
        if "rows" in expected:
            match_rows(f"{what} to give", expected["rows"], found["rows"], case.get("ordered", False))
        for table in sorted({*expected["changes"], *changes}):
            judge_change(f"{what} to leave {table} with", expected["changes"].get(table), changes.get(table))


def judge_change(what: str, expected: Optional[dict[str, Any]], found: Optional[dict[str, Any]]) -> None:
    """Each side of a change is a list of rows, or only their number. An edited row is on both."""
    expected, found = (change or {"added": [], "removed": []} for change in (expected, found))
    for side, adjective in (("added", "new"), ("removed", "former")):
        rows = expected[side]
        amount = rows if isinstance(rows, int) else len(rows)
        if len(found[side]) != amount:
            raise Mismatch(f"{what} {amount} rows {side} or edited", str(len(found[side])))
        if isinstance(rows, int) or not rows:
            continue
        names = list(rows[0])
        for name in names:
            former = {row.get(name) for row in found["removed"]}
            stamped = all(row[name] == {"is": "now"} for row in rows)
            if stamped and any(row.get(name) in former for row in found["added"]):
                raise Mismatch(f"{what} the current time in {name}", "the value that it had")
        wanted, held = ([[row.get(name) for name in names] for row in some] for some in (rows, found[side]))
        match_rows(f"{what} the {adjective} ({', '.join(names)})", wanted, held)


def match_rows(what: str, expected: list[Any], found: list[Any], ordered: bool = False) -> None:
    if len(found) != len(expected):
        raise Mismatch(f"{what} {len(expected)} rows", str(len(found)))
    if ordered:
        for wanted, row in zip(expected, found):
            if not row_fits(wanted, row):
                raise Mismatch(f"{what} {brief(wanted)} next", brief(list(row)))
        return
    left = Counter(tuple(map(plain_value, row)) for row in found)
    # Rows with free values come last, or they could take the match of one without.
    for wanted in sorted(expected, key=lambda row: sum(isinstance(cell, dict) for cell in row)):
        if any(isinstance(cell, dict) for cell in wanted):
            match = next((row for row in +left if row_fits(wanted, row)), None)
        else:
            match = tuple(plain_value(cell and expand(cell)) for cell in wanted)
        if match is None or not left[match]:
            others = [row for row in found if not any(row_fits(each, row) for each in expected[:100])]
            raise Mismatch(f"{what} {brief(list(wanted))}", brief(list((others or found)[0])))
        left[match] -= 1


def row_fits(wanted: Any, row: Any) -> bool:
    return len(wanted) == len(row) and all(map(cell_fits, wanted, row))


def cell_fits(wanted: Any, found: Optional[str]) -> bool:
    """A value that moves is wanted as {"is": "any"}, {"is": "now"}, or {"holds": some fields of its JSON}."""
    if not isinstance(wanted, dict):
        return plain_value(wanted and expand(wanted)) == plain_value(found)
    if found is None:
        return False
    try:
        if "holds" in wanted:
            return bool(json.loads(found).items() >= wanted["holds"].items())
        return wanted["is"] == "any" or abs(date.fromisoformat(found[:10]) - server_date()).days <= 1
    except (ValueError, AttributeError):
        return False


@cache
def server_date() -> date:
    with connect().cursor() as cursor:
        cursor.execute("SELECT current_date::text")
        today = date.fromisoformat(cursor.fetchone()[0])
    cursor.connection.close()
    return today


def plain_value(text: Optional[str]) -> Optional[str]:
    """The same for the same value in another type of its family."""
    if text is None:
        return None
    if re.fullmatch(r"-?(0|[1-9]\d*)(\.\d+)?(e[-+]\d{1,3})?", text):
        number = Decimal(text)
        return f"{number.to_integral() + 0:f}" if number == number.to_integral() else f"{float(number):.12g}"
    if re.match(r"\d{4}-\d\d-\d\d \d\d:", text):
        return text.removesuffix("+00").removesuffix(" 00:00:00")
    if text.startswith(("{", "[")):
        try:
            return json.dumps(json.loads(text), sort_keys=True)
        except ValueError:
            pass
    return text

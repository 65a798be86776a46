"""Helpers for checks on tables, columns and whatever else is in the catalog."""

import json
import re
from collections.abc import Callable, Sequence
from typing import Any, Optional

import psycopg2
from postgres_connection import is_outage, query, reader
from skeleton import Mismatch, brief, frozen
from table_catalog import Thing, catalog, gist, quoted, sql_literal, things, traits_of
from table_rows import Row


def expect_thing(kind: str, name: str, on: str = "", **traits: Any) -> None:
    """It exists with these traits. False and None stand for one that it lacks, and "either" is free."""
    found = traits_of(kind, name, on)
    for trait in differing_traits(traits, found):
        subject = Thing(kind, on, name, {})
        raise Mismatch(f"{trait} = {brief(traits[trait])} for the {subject}", brief(found.get(trait)))


def expect_some(kind: str, on: str = "", besides: Sequence[str] = (), **traits: Any) -> None:
    """One with these traits exists, under any name but those listed."""
    if all(name in besides or differing_traits(traits, found) for name, found in things(kind, on).items()):
        raise Mismatch(f"a {Thing(kind, on, '', {})}{f' with {traits}' if traits else ''}", "none")


def expect_function(signature: str, **traits: Any) -> None:
    """Its arguments may have other types of the same families."""

    def loosely(name: str) -> str:
        return re.sub(r"\b(small|big)int\b", "integer", re.sub(r"\bcharacter( varying)?\b", "text", name))

    alike = [name for name in things("function") if loosely(name) == loosely(signature)]
    expect_thing("function", alike[0] if alike and signature not in alike else signature, **traits)


def expect_changed(label: str) -> None:
    was = frozen("initial")[label]
    for thing in catalog():
        if str(thing) == label and not differing_traits({**dict.fromkeys(thing.traits), **was}, thing.traits):
            raise Mismatch(f"a change to the {label}", "it as it was")


def expect_dropped(kind: str, name: str, on: str = "") -> None:
    if name in things(kind, on):
        raise Mismatch(f"no {Thing(kind, on, name, {})}", "that it is still there")


def expect_none(kind: str, on: str, besides: Sequence[str] = (), **traits: Any) -> None:
    """None with these traits is left, not even under another name."""
    for name, found in things(kind, on).items():
        if name not in besides and not differing_traits(traits, found):
            expect_dropped(kind, name, on)


def expect_table(name: str, form: str = "table", **traits: Any) -> None:
    if name not in things("relation"):
        raise Mismatch(f"the {form} {name}", "none")
    expect_thing("relation", name, form=form, **traits)


def expect_view_of(name: str, tables: list[str]) -> None:
    """It follows the data: it reads one of these tables, perhaps through other views."""
    sources = [name]
    for source in sources:
        sources += [each for each in traits_of("relation", source).get("reads", []) if each not in sources]
    if not {*sources} & {*tables}:
        raise Mismatch(f"{name} to read from {' or '.join(tables)}", "that it does not")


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


def expect_either(*ways: Callable[[], object]) -> None:
    """The solution's way comes first, and then those of the valid examples."""
    failures = []
    for way in ways:
        try:
            way()
            return
        except Mismatch as mismatch:
            failures.append(mismatch)
    raise failures[0]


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


def is_refused(table: str, columns: Sequence[str], row: Row) -> bool:
    if any(cell is None and "required" in things("column", table)[name] for name, cell in zip(columns, row)):
        return True
    checks = [each for each in things("check", table).values() if {*each.get("columns", [])} & {*columns}]
    passes = " AND ".join([f"({check['definition']}) IS NOT FALSE" for check in checks] or ["true"])
    return not holds_for(table, passes, columns, row)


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

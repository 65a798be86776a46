"""Helpers for checks on constraints and indexes, by what they do and not by their wording."""

import re
from collections.abc import Sequence
from typing import Any, Optional

from skeleton import Mismatch
from table_catalog import gist, things, traits_of
from table_rows import Row, show_row
from table_schema import differing_traits, holds_for, is_refused


def expect_limits(table: str, columns: list[str], allows: Sequence[Row], refuses: Sequence[Row]) -> None:
    """Tries values against the table's checks and its columns' types, without writing a row."""
    for column in columns:
        traits_of("column", column, table)
    for verb, rows in (("refuse", refuses), ("allow", allows)):
        for row in rows:
            if is_refused(table, columns, row) != (verb == "refuse"):
                raise Mismatch(f"{table} to {verb} {show_row(columns, row)}", "that it does not")


def expect_index(
    table: str,
    keys: list[str],
    unique: bool = False,
    name: str = "",
    besides: Sequence[str] = (),
    where: Optional[dict[str, Any]] = None,
    **traits: Any,
) -> None:
    """An index that starts with these keys, or that makes just these unique. A constraint's index counts.

    `where` tells a partial index by rows that it `holds` and `omits`.
    """
    traits_of("relation", table)
    wanted, faults = [bare_key(key) for key in keys], []
    for its_name, found in things("index", table).items():
        has = [] if its_name in besides else [bare_key(key) for key in found["keys"]]
        if found.get("invalid") or (
            sorted(has) != sorted(wanted) if unique else has[: len(wanted)] != wanted
        ):
            continue
        fault = [f"{trait} = {found.get(trait)}" for trait in differing_traits(traits, found)]
        fault += ["another name"] if name and name != its_name else []
        fault += ["no uniqueness"] if unique and not found.get("unique") else []
        fault += (
            [] if has_predicate(table, found.get("where"), where) else [f"WHERE {found.get('where', 'true')}"]
        )
        if not fault:
            return
        faults.append(f"{its_name} with {' and '.join(fault)}")
    subject = " ".join(filter(None, ["a unique index" if unique else "an index", name, f"on {table}"]))
    partial = f" WHERE {where['like']}" if where else ""
    raise Mismatch(f"{subject} ({', '.join(keys)}){partial}", "; ".join(faults) or "none")


def expect_foreign_key(table: str, columns: list[str], target: str, to: list[str], **traits: Any) -> None:
    """Unless `traits` say otherwise, it holds for the old rows too, and only refuses a parent's removal."""
    name, subject = traits.pop("name", ""), f"foreign key from {table} ({', '.join(columns)}) to {target}"
    traits = {"on_delete": None, "unproven": False, **traits}
    faults = []
    for its_name, found in things("foreign key", table).items():
        if found["target"] == target and {*zip(found["columns"], found["to"])} == {*zip(columns, to)}:
            alike = {trait: has for trait, has in found.items() if has != "restrict" or traits.get(trait)}
            fault = [f"{trait} = {found.get(trait)}" for trait in differing_traits(traits, alike)]
            faults.append(" and ".join(fault + (["another name"] if name and name != its_name else [])))
    if "" not in faults:
        raise Mismatch(f"a {subject}", f"one with {faults[0]}" if faults else "none")


def bare_key(key: str) -> str:
    return re.sub(r"[()]", "", gist(key))


def has_predicate(table: str, predicate: Optional[str], wanted: Optional[dict[str, Any]]) -> bool:
    if predicate is None or wanted is None or gist(predicate) == gist(wanted["like"]):
        return (predicate is None) == (wanted is None)
    rows = [*wanted["holds"], *wanted["omits"]]
    held = [row for row in rows if holds_for(table, predicate, wanted["columns"], row)]
    return bool(held) and held == wanted["holds"]

"""That nothing else in a database changed. Sequence positions and planner statistics are no change."""

from typing import Any

from postgres_connection import query
from skeleton import Mismatch, brief, frozen
from table_catalog import Thing, catalog, things
from table_constraints import bare_key
from table_rows import Selection, compare_rows
from table_schema import differing_traits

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

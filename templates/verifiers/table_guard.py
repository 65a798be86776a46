"""That nothing else in a database changed. Sequence positions and planner statistics are no change."""

from typing import Any

from postgres_connection import query
from skeleton import Mismatch, brief, frozen
from table_catalog import Thing, catalog, things
from table_rows import Selection, compare_rows
from table_schema import bare_key, differing_traits

# These serve the helpers, or follow from other traits.
UNGUARDED_TRAITS = ("sql", "reading", "family", "place", "limits", "involved", "powerful")


def expect_same_schema(apart_from: list[str], may_add: list[list[Any]]) -> None:
    """`may_add` lists what may appear under any name: a kind, then perhaps its table, then perhaps columns."""
    initial: dict[str, dict[str, Any]] = frozen("initial")
    roles = {"public", *(name for name in things("role") if f"role {name}" in {*initial, *apart_from})}
    found = {str(thing): thing for thing in catalog() if is_in_scope(thing, roles)}
    changes = [f"{label} removed" for label in initial if label not in found and label not in apart_from]
    for label, thing in found.items():
        if label in apart_from:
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
    digests = query(f"SELECT ARRAY[{', '.join(f'({each.digest_sql()})' for each in selections)}]::text[]")[0][0]
    for part, selection, digest in zip(parts, selections, digests):
        if digest != part["digest"]:
            if "rows" in part:
                compare_rows(selection, part["rows"], part["key"])
            raise Mismatch(f"the other rows of {selection.table} to be as they were ({part['digest']})", digest)


def is_in_scope(thing: Thing, roles: set[str]) -> bool:
    """A cluster may be shared, so a role that the task does not know counts only by what it holds here."""
    if thing.kind == "role":
        is_group = bool(roles & {*things("membership", thing.name)})
        return thing.name in roles or (thing.traits.get("involved", False) and not is_group)
    if thing.kind == "membership":
        return thing.name in roles and (thing.on in roles or thing.traits.get("powerful", False))
    if thing.kind == "setting":
        return thing.name != "search_path" and thing.on in {*roles, "the database"}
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
    if kind == "index" and traits.get("unique"):
        kind = "unique"
    columns = {*map(bare_key, traits.get("keys") or traits.get("columns", []))}
    if any(f"column {column} on {on}" not in initial for column in things("column", on) if bare_key(column) in columns):
        return True
    return kind in ("comment", "statistics", "extension") or any(
        allowed[:2] in ([kind], [kind, on])
        and (len(allowed) < 3 or (columns == {*map(bare_key, allowed[2])} or kind == "check" and columns <= {*map(bare_key, allowed[2])}))
        for allowed in may_add
    )

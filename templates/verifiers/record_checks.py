"""Helpers for checks on records: what was added, edited, moved and removed."""

from functools import partial
from typing import Any, Optional

from record_finding import Like, find_all, find_in, has_title, without
from record_model import Record
from record_values import expect_value, problem_in, unpaired
from skeleton import Mismatch


def expect_fields(record: Record, fields: dict[str, Any]) -> None:
    for name, wanted in fields.items():
        found = record.fields.get(name)
        if name == record.title_field and type(found) in (int, float) and type(wanted) not in (int, float):
            found = record.title
        expect_value(f"the {name.removeprefix('property:')} of {record}", wanted, found)


def expect_added(parent: Record, wanted: list[Like], besides: Optional[list[str]] = None) -> None:
    """Each is there exactly once. `besides` are the titles of others that could be taken for them."""
    named = [each for each in parent.children(wanted[0].kind) if any(has_title(each, one) for one in wanted)]
    # Of two with one title, the one that is not as wanted is the other.
    named.sort(key=lambda record: any(fits(one, record) for one in wanted))
    others = without(parent.children(wanted[0].kind), besides or [])
    found = without(named, besides or [])
    if not found and others and not isinstance(wanted[0].title, str):
        expect_like(wanted[0], others[-1])
    expect_just(parent, wanted, found)


def expect_among(parent: Record, wanted: list[Like]) -> None:
    """Each is there, once or more."""
    for each in wanted:
        if not find_all(parent, each):
            raise Mismatch(f"{each} in {parent}", "none")


def expect_between(parent: Record, after: Optional[Like], wanted: list[Like], before: Optional[Like]) -> None:
    """Just these stand between two others, in this order. None is the start, or the end."""
    line = line_of(parent)
    start = line.index(find_in(parent, after)) + 1 if after else 0
    end = line.index(find_in(parent, before)) if before else len(line)
    expect_in_order(f"after {after}" if after else f"at the start of {parent}", wanted, line[start:end])


def expect_after(parent: Record, after: Optional[Like], wanted: list[Like]) -> None:
    """These come right after another, in this order. None is the start."""
    line = line_of(parent)
    start = line.index(find_in(parent, after)) + 1 if after else 0
    where = f"after {after}" if after else f"at the start of {parent}"
    expect_in_order(where, wanted, line[start : start + len(wanted)])


def expect_together(parent: Record, wanted: list[Like]) -> None:
    """These stand together and in this order, anywhere."""
    line = line_of(parent)
    stretches = [line[at : at + len(wanted)] for at in range(len(line))]
    # The likeliest one gives the message.
    best = max(stretches, key=lambda stretch: sum(map(fits, wanted, stretch)), default=[])
    expect_in_order(f"in {parent}", wanted, best)


def expect_gone(parent: Record, wanted: Like) -> None:
    expect_count(parent, wanted, 0)


def expect_count(parent: Record, wanted: Like, count: int) -> None:
    """So many have this very title."""
    found = sum(each.title.strip() == wanted.title.strip() for each in find_all(parent, wanted))
    if found != count:
        raise Mismatch(f"{count or 'none'} like {wanted} in {parent}", str(found))


def expect_like(wanted: Like, record: Record) -> None:
    if record.kind != wanted.kind:
        raise Mismatch(repr(wanted), repr(record))
    expect_fields(record, {record.title_field: wanted.title, **wanted.fields})
    kinds = {each.kind: record.children(each.kind) for each in wanted.inside}
    in_line = [kind for kind, children in kinds.items() if children and children[0].ordered]
    if in_line:
        expect_in_order(
            f"in {record}", [each for each in wanted.inside if each.kind in in_line], line_of(record)
        )
    for kind, children in kinds.items():
        if kind not in in_line:
            alike = [each for each in wanted.inside if each.kind == kind]
            if record.children(kind, costs="log"):
                expect_among(record, alike)
            else:
                expect_just(record, alike, children)


def expect_just(parent: Record, wanted: list[Like], found: list[Record]) -> None:
    """Each has a record of its own, in any order, and none is left over."""
    for missing in unpaired(wanted, found, fits):
        for record in found:
            if has_title(record, missing) and not any(fits(other, record) for other in wanted):
                expect_like(missing, record)
        raise Mismatch(f"{missing} in {parent}", "others" if found else "none")
    if len(found) > len(wanted):
        raise Mismatch(f"{len(wanted)} like {wanted[0]} in {parent}", str(len(found)))


def expect_in_order(where: str, wanted: list[Like], found: list[Record]) -> None:
    for at, each in enumerate(wanted):
        if at >= len(found) or not has_title(found[at], each):
            shown = repr(found[at]) if at < len(found) else "nothing more"
            raise Mismatch(f"{each} as item {at + 1} {where}", shown)
        expect_like(each, found[at])
    if len(found) > len(wanted):
        raise Mismatch(f"nothing more {where}", repr(found[len(wanted)]))


def fits(wanted: Like, record: Record) -> bool:
    return has_title(record, wanted) and problem_in(partial(expect_like, wanted, record)) is None


def line_of(parent: Record) -> list[Record]:
    """The children whose order counts."""
    return [child for child in parent.children() if child.ordered]

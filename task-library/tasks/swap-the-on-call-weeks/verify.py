"""Grades the end state: exits with 0 if every check passes, and with 1 if any fails.

Each function whose name starts with `check_` is a check. It passes unless it raises Mismatch.
"""

import hashlib
import json
import os
import re
import struct
import sys
import time
from collections.abc import Callable
from functools import cache
from functools import partial
from itertools import groupby
from notion_client import APIResponseError
from notion_client import Client
from pathlib import Path
from typing import Any
from typing import NamedTuple
from typing import Optional


def check_removed_block_swaps_in_the_comments_are_not_in_on_call() -> None:
    """The block is gone from there. [R3]"""
    expect_gone(
        find(like("page", "Handbook"), like("page", "On call")),
        like("block", "Swaps in the comments are not in the rota yet."),
    )


def check_edited_block_in_the_table() -> None:
    """The block has the new values. [R2]"""
    expect_fields(
        find(like("page", "Handbook"), like("page", "On call"), like("block", ""), nth(like("block", ""), 3)),
        {"cells": ["2025-03-17", "Yuki Mori", "Tomas Rehak"]},
    )


def check_edited_block_in_the_table_2() -> None:
    """The block has the new values. [R2]"""
    expect_fields(
        find(like("page", "Handbook"), like("page", "On call"), like("block", ""), nth(like("block", ""), 5)),
        {"cells": ["2025-03-31", "Freya Lund", "Callum Reid"]},
    )


def check_nothing_else_changed() -> None:
    """Nothing else was edited, moved, removed or added. [R4]"""
    expect_unchanged(frozen("initial"))


# Helpers


# A version whose last zero counts: 3.10 is not 3.1.
VERSION = r"""(?x)\b(?:[Vv]ersions?|[Rr]elease|Python|Node(?:\.js)?|Go|Ruby|Rust|PHP|Perl|Ubuntu|macOS)
    \ (?:[>=]=\ ?)?\d+\.\d*[1-9]0+\b|\b\d+\.\d*[1-9]0+\ (?:or|and)\ (?:later|newer)\b"""


class Rule:
    """Stands for an expected value that may vary."""

    def __init__(self, words: str, test: Callable[[str], bool]) -> None:
        self.words, self.test = words, test

    def __repr__(self) -> str:
        return self.words


def same_value(wanted: Any, text: str, by_value: bool = True) -> bool:
    """By value, 0 is $0.00. But $5 is not €5, and 007 is no number."""
    if isinstance(wanted, Rule):
        return wanted.test(text)
    if wanted == text or wording(wanted) == wording(text):
        return True
    if re.findall(VERSION, wording(wanted)) != re.findall(VERSION, wording(text)):
        return False
    signs = [re.findall("[$€£¥]", each) for each in (wanted, text)]
    return (
        by_value and (signs[0] == signs[1] or not all(signs)) and split_numbers(wanted) == split_numbers(text)
    )


def split_numbers(text: str) -> tuple[list[str], list[str]]:
    """The words between a text's numbers, and the numbers in one spelling. Dates and codes are words."""
    parts = re.split(
        r"(?<![\w.:/#+-])(-?)(?:[$€£¥] ?)?(-?)([1-9]\d{0,2}(?:,\d{3})+|[1-9]\d*|0)(\.\d+)?(?!\w|[.:/-]\d)",
        wording(text),
        flags=re.ASCII,
    )
    numbers = []
    for at in range(1, len(parts), 5):
        before, after, whole, fraction = parts[at : at + 4]
        digits = whole.replace(",", "") + (fraction or "").rstrip("0").rstrip(".")
        numbers.append(f"-{digits}" if (before or after) and digits != "0" else digits)
    return [words.strip() for words in parts[::5]], numbers


def wording(text: str) -> str:
    """A text without its spacing and emphasis."""
    spaced = " ".join(tidy(text).replace("**", "").replace("`", "").split())
    return re.sub(r"^(\*|__?)(\S.*)\1$", r"\2", re.sub(r" ?([,;]) ?(?![0-9])", r"\1 ", spaced).strip())


def tidy(text: str) -> str:
    """A text without typographic quotes, or spaces at its end."""
    return re.sub("[\u201c\u201d]", '"', re.sub("[\u2018\u2019]", "'", text)).rstrip()


class Line(NamedTuple):
    """What a line says. Its kind is "row", "text", a heading's marks, or a label and its colon."""

    kind: str
    values: list[Any]
    marker: str = ""
    nested: bool = False

    def __repr__(self) -> str:
        return f"{self.kind} {self.values[0]!r}" if self.kind != "row" else repr(self.values)


def titled(level: int, title: Rule) -> Line:
    return Line("#" * level, [title])


class Content(NamedTuple):
    """A file's bytes, and the stamp under which the service lists them."""

    stamp: str
    read: Callable[[], bytes]


class Record:
    """In its fields, a reference is its target's title. A tuple has an order, and a list has none."""

    def __init__(self, kind: str, title: str, fields: dict[str, Any], ordered: bool = False) -> None:
        self.kind, self.fields, self.ordered = kind, fields, ordered
        name = fields.get(title)
        self.title_field, self.title = title, str(name) if name or type(name) is int else ""
        self.sources: list[tuple[str, str, Callable[[], list[Record]]]] = []
        self.known: dict[str, list[Record]] = {}

    def holding(self, kinds: str, read: Callable[[], list["Record"]], cost: str = "low") -> "Record":
        """Says how some kinds of its children are read. The cost is "low", "high", or "log" for history."""
        self.sources.append((kinds, cost, read))
        return self

    def children(self, kind: Optional[str] = None, costs: str = "low high log") -> list["Record"]:
        found = []
        for kinds, cost, read in self.sources:
            if cost in costs.split() and (kind is None or kind in kinds.split()):
                if kinds not in self.known:
                    self.known[kinds] = read()
                found += self.known[kinds]
        return [child for child in found if kind in (None, child.kind)]

    def __repr__(self) -> str:
        return f"the {self.fields.get('type') or self.kind} {brief(self.title)}"


class Demand:
    """Stands for a value that may vary. Its test takes the value and its place, and may raise Mismatch."""

    def __init__(self, words: str, test: Callable[[Any, str], None]) -> None:
        self.words, self.test = words, test

    def __repr__(self) -> str:
        return self.words


def expect_value(where: str, wanted: Any, found: Any) -> None:
    """Forgives a text's spacing, emphasis and typographic quotes, and the order of a list."""
    if isinstance(wanted, Demand):
        wanted.test(found, where)
    elif not is_value(wanted, text_of(found, where) if isinstance(found, Content) else found):
        shown = text_of(found, where) if isinstance(found, Content) else found
        if wanted is None:
            raise Mismatch(f"{where} not to be set", brief(shown))
        raise Mismatch(f"{where} to be {brief(wanted)}", brief(shown))


def is_value(wanted: Any, found: Any) -> bool:
    if isinstance(wanted, Demand):
        return problem_in(lambda: wanted.test(found, "")) is None
    if isinstance(wanted, (Rule, str)):
        return isinstance(found or "", str) and same_value(wanted, found or "", by_value=False)
    if isinstance(wanted, dict) and isinstance(found, dict):
        return all(is_value(wanted.get(key), found.get(key)) for key in {*wanted, *found})
    if isinstance(wanted, list) and isinstance(found, tuple):
        return len(wanted) == len(found) and all(map(is_value, wanted, found))
    if isinstance(wanted, list) and isinstance(found, list):
        return len(wanted) == len(found) and not unpaired(wanted, found, is_value)
    return (is_blank(wanted) and is_blank(found)) or (
        wanted == found and not is_blank(wanted) and not is_blank(found)
    )


def is_blank(value: Any) -> bool:
    """A field that is empty or false is as good as absent. Zero is a value."""
    return value is None or value is False or value in ("", [], (), {})


def unpaired(wanted: list[Any], found: list[Any], fits: Callable[[Any, Any], bool]) -> list[Any]:
    """The wanted items that are left when as many as can be have a found one of their own."""
    owners: dict[int, Any] = {}

    def place(item: Any, tried: set[int]) -> bool:
        for at in sorted(range(len(found)), key=lambda each: each in owners):
            if at not in tried and fits(item, found[at]):
                tried.add(at)
                if at not in owners or place(owners[at], tried):
                    owners[at] = item
                    return True
        return False

    return [item for item in wanted if not place(item, set())]


def problem_in(attempt: Callable[[], None]) -> Optional[Exception]:
    try:
        attempt()
    except Mismatch as mismatch:
        return mismatch
    return None


def text_of(value: Any, where: str = "a text") -> str:
    """A field or a file's content, with plain line ends."""
    try:
        text = value.read().decode("utf-8-sig") if isinstance(value, Content) else str(value or "")
    except UnicodeDecodeError:
        raise Mismatch(f"UTF-8 in {where}", "other bytes") from None
    return re.sub(r"\r\n?", "\n", text)


class Like(NamedTuple):
    """Describes a record."""

    kind: str
    title: Any
    fields: dict[str, Any]
    inside: list[Any]
    turn: Optional[int] = None
    besides: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return f"the {self.fields.get('type') or self.kind} {brief(self.title)}"


def like(
    kind: str, title: Any, fields: Optional[dict[str, Any]] = None, inside: Optional[list[Like]] = None
) -> Like:
    """The title and each field is a value or a rule. Of the kinds that `inside` has, it holds just those."""
    return Like(kind, title, fields or {}, inside or [])


def nth(wanted: Like, turn: int) -> Like:
    """One of several that say the same, counted from 1."""
    return wanted._replace(turn=turn)


def find(*steps: Like) -> Record:
    """Goes down from the top. Each step must fit exactly one record."""
    record = top()
    for step in steps:
        record = find_in(record, step)
    return record


def find_in(parent: Record, step: Like) -> Record:
    found = find_all(parent, step)
    if step.turn is not None and step.turn <= len(found):
        return found[step.turn - 1]
    if step.turn is not None or len(found) != 1:
        raise Mismatch(f"{step} in {parent}", f"{len(found)} like it" if found else "none")
    return found[0]


def find_all(parent: Record, wanted: Like) -> list[Record]:
    """The children with this kind, title and fields. A title spelt just so hides one that nearly is."""
    children = without(parent.children(wanted.kind), list(wanted.besides))
    exact = [each for each in children if each.title.strip() == str(wanted.title).strip()]
    named = exact or [each for each in children if has_title(each, wanted)]
    return [
        each
        for each in named
        if all(is_value(value, each.fields.get(name)) for name, value in wanted.fields.items())
    ]


def has_title(record: Record, wanted: Like) -> bool:
    return record.kind == wanted.kind and is_value(wanted.title, record.title)


def without(records: list[Record], titles: list[str]) -> list[Record]:
    """Takes one record away for each title, the earliest first. Only a title's start counts."""
    left, rest = list(titles), []
    for record in records:
        if record.title[:60] in left:
            left.remove(record.title[:60])
        else:
            rest.append(record)
    return rest


def expect_fields(record: Record, fields: dict[str, Any]) -> None:
    for name, wanted in fields.items():
        found = record.fields.get(name)
        if name == record.title_field and type(found) in (int, float) and type(wanted) not in (int, float):
            found = record.title
        expect_value(f"the {name.removeprefix('property:')} of {record}", wanted, found)


def expect_among(parent: Record, wanted: list[Like]) -> None:
    """Each is there, once or more."""
    for each in wanted:
        if not find_all(parent, each):
            raise Mismatch(f"{each} in {parent}", "none")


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


def expect_unchanged(initial: dict[str, Any]) -> None:
    # MCPMark's set-up cannot copy all of a state, and marks the copies that it makes.
    if "restored" in initial and top().title.startswith(initial["restored"]["mark"]):
        initial = initial["restored"]
    changes = Guard(initial).changes_to(initial["top"], top())
    if changes:
        more = f" and {len(changes) - 3} more" if len(changes) > 3 else ""
        raise Mismatch("no other change", ", ".join(changes[:3]) + more)


class Guard:
    """An entry of the initial state is a line: the fingerprints of a record's fields and of all in it, its
    kind, and the start of its title. Where something may change, it is an object with the line as "is".
    """

    def __init__(self, initial: dict[str, Any]) -> None:
        self.fields, self.titles = initial["ignored_fields"], initial["ignored_titles"]
        self.excused = initial.get("ignored_if", {})
        self.known: dict[tuple[Record, tuple[str, ...]], str] = {}

    def changes_to(self, entry: dict[str, Any], record: Record) -> list[str]:
        own, below, _ = entry["is"].split(" ", 2)
        if own != self.own(record, tuple(entry.get("apart_from", ()))):
            return [f"{record} edited"]
        if "holds" in entry:
            return self.changes_in(entry, record)
        return [] if below in ("-", self.below(record)) else [f"a change in {record}"]

    def changes_in(self, parent: dict[str, Any], home: Record) -> list[str]:
        entries = [each if isinstance(each, dict) else {"is": each} for each in parent["holds"]]
        children = self.guarded(home, "low high")
        left = dict.fromkeys(children)
        indexes: dict[tuple[str, ...], dict[str, list[Record]]] = {}
        fitting: dict[int, list[Record]] = {}
        lost = []
        # Those that say most choose first.
        turns = sorted(
            entries, key=lambda each: (len(each.get("apart_from", ())), "may_go" in each, "holds" not in each)
        )
        for entry in turns:
            apart_from = tuple(entry.get("apart_from", ()))
            if apart_from not in indexes:
                indexes[apart_from] = {}
                for child in children:
                    indexes[apart_from].setdefault(self.own(child, apart_from), []).append(child)
            own, _, kind, title = entry["is"].split(" ", 3)
            alike = fitting[id(entry)] = indexes[apart_from].get(own, [])
            spare = [each for each in alike if each in left and (each.kind == kind or not apart_from)]
            spare.sort(key=lambda each: not each.title.startswith(title))
            same = next((each for each in spare if not self.changes_to(entry, each)), None)
            if same:
                del left[same]
            else:
                lost.append((entry, kind, title, spare))

        changes = []
        for entry, kind, title, spare in lost:
            titled = [each for each in left if each.kind == kind and each.title[:32] == title]
            other = next((each for each in [*spare, *titled] if each in left), None)
            if other and (other in spare or "may_go" not in entry):
                del left[other]
                changes += self.changes_to(entry, other)
            elif "may_go" not in entry:
                changes.append(f"the {kind} {title!r} gone from {home}")
        for kind in dict.fromkeys(each.kind for each in left):
            added, allowed = (
                [each for each in left if each.kind == kind],
                parent.get("may_gain", {}).get(kind, 0),
            )
            if len(added) > allowed:
                changes.append(f"{len(added) - allowed} more in {home}, such as {added[-1]}")

        line = iter(each for each in children if each.ordered)
        for entry in entries:
            alike = fitting[id(entry)]
            is_fixed = alike and alike[0].ordered and "may_go" not in entry and "may_move" not in entry
            if not changes and is_fixed and not any(each in alike for each in line):
                changes.append(f"another order in {home}, near {alike[0]}")
        return changes

    def guarded(self, parent: Record, costs: str) -> list[Record]:
        return [each for each in parent.children(costs=costs) if not self.is_ignored(each)]

    def is_ignored(self, record: Record) -> bool:
        if record.kind not in self.titles or not re.search(self.titles[record.kind], record.title):
            return False
        # What MCPMark only ever removes may be missing, but not new or edited.
        excused = self.excused.get(record.kind)
        return not excused or record.title in excused["written"] or self.own(record) in excused["as_before"]

    def own(self, record: Record, apart_from: tuple[str, ...] = ()) -> str:
        if (record, apart_from) not in self.known:
            ignored = [*apart_from, *self.fields.get(record.kind, ())]
            fields = {name: value for name, value in record.fields.items() if name not in ignored}
            self.known[record, apart_from] = digest_of_fields(fields)
        return self.known[record, apart_from]

    def below(self, parent: Record) -> str:
        children = [(each.ordered, self.own(each) + self.below(each)) for each in self.guarded(parent, "low")]
        in_line = [digest for ordered, digest in children if ordered]
        others = sorted(digest for ordered, digest in children if not ordered)
        return digest_of(*in_line, *others) if children else "0"


def digest_of_fields(fields: dict[str, Any]) -> str:
    parts = [digest_of(name, digest_of_value(value)) for name, value in fields.items() if not is_blank(value)]
    return digest_of(*sorted(parts))


def digest_of_value(value: Any) -> str:
    if isinstance(value, Content):
        return digest_of(value.stamp)
    if is_blank(value):
        return ""
    if value is True or isinstance(value, str):
        return digest_of("true" if value is True else value)
    if isinstance(value, (int, float)):
        return struct.pack("<d", value).hex()
    if isinstance(value, dict):
        return digest_of_fields(value)
    items = [digest_of_value(item) for item in value]
    return digest_of(*(items if isinstance(value, tuple) else sorted(items)))


def digest_of(*parts: str) -> str:
    return hashlib.sha256(" ".join(parts).encode("utf-8", "replace")).hexdigest()[:8]


# Each copy of a page has new ids, and so have the links into it.
ID = re.compile(r"\b[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}\b", re.ASCII)


@cache
def top() -> Record:
    """The page whose id MCPMark passes. It holds blocks, pages, databases and comments."""
    return page_of(sys.argv[1])


def page_of(page_id: str) -> Record:
    page = ask(notion().pages.retrieve, page_id=page_id)
    fields = {**headed(page), "archived": page["archived"]}
    return with_content(Record("page", "title", fields, ordered=True), page_id, "low")


def row_of(page: Any, schema: Any) -> Record:
    values = {
        f"property:{name}": property_value(page["id"], value, schema.get(name, {}))
        for name, value in page["properties"].items()
    }
    return with_content(Record("row", "title", {**headed(page), **values}), page["id"], "high")


def with_content(record: Record, block_id: str, cost: Optional[str]) -> Record:
    """The cost is that of its blocks, or None if it is known to have none."""
    if cost:
        blocks = partial(pages_of, notion().blocks.children.list, block_id=block_id)
        record.holding("block page database", lambda: [child_of(each) for each in blocks()], cost)
    return record.holding("comment", partial(comments_on, block_id), "high")


def child_of(block: Any) -> Record:
    kind = block["type"]
    if kind == "child_page":
        return page_of(block["id"])
    if kind == "child_database":
        return database_of(block)
    own = block.get(kind) or {}
    runs = own.get("rich_text", [])
    fields = {
        "type": kind,
        "text": plain(runs),
        "formatting": formatting_of(runs),
        "mentions": [plain([run]) for run in runs if run["type"] == "mention"],
        "color": own.get("color") != "default" and own.get("color"),
        "icon": picture(own.get("icon")),
        "url": steady(own.get("url") or picture(own) or ""),
        "target": kind == "link_to_page" and title_behind(own),
        "caption": plain(own.get("caption", [])),
        "cells": tuple(map(plain, own.get("cells", []))),
        **{name: own.get(name) for name in ("checked", "language", "expression", "is_toggleable")},
    }
    record = Record("block", "text", fields, ordered=True)
    # A synced block's copy lists the original's children.
    holds = block["has_children"] and not own.get("synced_from")
    return with_content(record, block["id"], "low" if holds else None)


def formatting_of(runs: list[Any]) -> tuple[dict[str, Any], ...]:
    """Each stretch that is marked, linked or coloured, however it is split into runs."""
    return tuple({"text": plain(list(alike)), **marks} for marks, alike in groupby(runs, marks_of) if marks)


def marks_of(run: Any) -> dict[str, Any]:
    link = run["type"] == "text" and (run["text"].get("link") or {}).get("url")
    marks = {**run["annotations"], "link": link and steady(link)}
    return {name: value for name, value in marks.items() if value and value != "default"}


def title_behind(link: Any) -> Optional[str]:
    """That of the page or the database that a link or a relation leads to, if it is still there."""
    if "page_id" in link:
        page = ask_if_shared(notion().pages.retrieve, page_id=link["page_id"])
        return str(headed(page)["title"]) if page and not page["archived"] else None
    database = "database_id" in link and ask_if_shared(
        notion().databases.retrieve, database_id=link["database_id"]
    )
    return plain(database["title"]) if database and not database.get("archived") else None


def database_of(block: Any) -> Record:
    """A linked view is a database with a title alone, since the API does not open it."""
    database = ask_if_shared(notion().databases.retrieve, database_id=block["id"])
    if not database:
        return Record("database", "title", {"title": block["child_database"]["title"]}, ordered=True)
    schema = database["properties"]
    fields = {
        "title": plain(database["title"]),
        "description": plain(database.get("description", [])),
        "icon": picture(database.get("icon")),
        "is_inline": database.get("is_inline"),
    }
    return (
        Record("database", "title", fields, ordered=True)
        .holding("property", lambda: [column_of(name, each) for name, each in schema.items()])
        .holding("row", lambda: [row_of(each, schema) for each in rows_in(block["id"]).values()])
    )


def column_of(name: str, column: Any) -> Record:
    own = column.get(column["type"]) or {}
    options = own.get("options", [])
    fields = {
        "name": name,
        "type": column["type"],
        "options": [each["name"] for each in options],
        "colors": [f"{each['name']}: {each['color']}" for each in options if each["color"] != "default"],
        "format": own.get("format"),
        "relation": "database_id" in own and title_behind(own),
        "function": own.get("function"),
        "source": "function" in own and f"{own['rollup_property_name']} of {own['relation_property_name']}",
    }
    return Record("property", "name", fields)


def property_value(page_id: str, value: Any, column: Any) -> Any:
    """None for the title, and for what is computed."""
    kind = value["type"]
    own = value.get(kind)
    if own is None or kind in ("number", "checkbox", "url", "email", "phone_number"):
        return steady(own) if isinstance(own, str) else own
    if kind == "rich_text":
        return plain(own)
    if kind in ("select", "status"):
        return own["name"]
    if kind in ("multi_select", "people", "files"):
        return [each.get("name") or each.get("id") for each in own]
    if kind == "date":
        return "/".join(filter(None, [own["start"], own.get("end")]))
    if kind != "relation":
        return None
    if value.get("has_more"):
        items = pages_of(notion().pages.properties.retrieve, page_id=page_id, property_id=value["id"])
        own = [each["relation"] for each in items]
    targets = rows_in(column["relation"]["database_id"]) if own else {}
    return [headed(targets[each["id"]])["title"] for each in own if each["id"] in targets]


@cache
def rows_in(database_id: str) -> dict[str, Any]:
    """By id, oldest first."""
    oldest_first = [{"timestamp": "created_time", "direction": "ascending"}]
    query = partial(ask_if_shared, notion().databases.query)
    return {each["id"]: each for each in pages_of(query, database_id=database_id, sorts=oldest_first)}


def comments_on(block_id: str) -> list[Record]:
    comments = pages_of(notion().comments.list, block_id=block_id)
    return [Record("comment", "text", {"text": plain(each["rich_text"])}) for each in comments]


def headed(page: Any) -> dict[str, Any]:
    title = [run for each in page["properties"].values() for run in each.get("title", [])]
    return {"title": plain(title), "icon": picture(page.get("icon")), "cover": picture(page.get("cover"))}


def picture(icon: Any) -> Optional[str]:
    """An emoji, or an address. That of an uploaded file changes by the hour, and is left out."""
    found = icon and (icon.get("emoji") or (icon.get("external") or {}).get("url"))
    return steady(found) if found else None


def plain(runs: list[Any]) -> str:
    return steady("".join(run["plain_text"] for run in runs))


def steady(text: str) -> str:
    return ID.sub("", text).strip(" \t\r\n")


def pages_of(method: Callable[..., Any], **arguments: Any) -> list[Any]:
    """Every page of a list."""
    items: list[Any] = []
    while reply := ask(method, page_size=100, **arguments):
        items += reply["results"]
        if not reply["has_more"]:
            break
        arguments["start_cursor"] = reply["next_cursor"]
    return items


def ask(method: Callable[..., Any], **arguments: Any) -> Any:
    """Waits out a short rate limit. A long one, an outage or a bad token is a crash, and no failed check."""
    for _ in range(5):
        try:
            return method(**arguments)
        except APIResponseError as error:
            if error.status != 429:
                raise
            time.sleep(min(10.0, float(error.headers.get("Retry-After", 1))))
    return method(**arguments)


def ask_if_shared(method: Callable[..., Any], **arguments: Any) -> Any:
    """None for what the API does not open: a linked view, or something outside the page."""
    try:
        return ask(method, **arguments)
    except APIResponseError as error:
        if error.status == 404 or (error.status == 400 and "linked database" in str(error)):
            return None
        raise


@cache
def notion() -> Any:
    return Client(auth=os.environ["EVAL_NOTION_API_KEY"], notion_version="2022-06-28")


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

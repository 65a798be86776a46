"""Grades the end state: exits with 0 if every check passes, and with 1 if any fails.

Each function whose name starts with `check_` is a check. It passes unless it raises Mismatch.
"""

import base64
import csv
import hashlib
import io
import json
import os
import re
import requests
import struct
import sys
from collections.abc import Callable
from functools import cache
from functools import partial
from pathlib import Path
from typing import Any
from typing import NamedTuple
from typing import Optional
from urllib.parse import quote


def check_added_issue_check_the_amplitude_at_falmouth() -> None:
    """The issue is there, once, and is right. [R5, R6]"""
    expect_added(
        find(),
        [
            like(
                "issue",
                "Check the amplitude at Falmouth",
                {
                    "milestone": None,
                    "parent": None,
                    "state": "open",
                    "labels": ["area: data"],
                    "assignees": ["priya-raman"],
                },
            ),
        ],
    )


def check_added_issue_check_the_amplitude_at_galway() -> None:
    """The issue is there, once, and is right. [R5, R6]"""
    expect_added(
        find(),
        [
            like(
                "issue",
                "Check the amplitude at Galway",
                {
                    "milestone": None,
                    "parent": None,
                    "state": "open",
                    "labels": ["area: data"],
                    "assignees": ["priya-raman"],
                },
            ),
        ],
    )


def check_added_issue_check_the_amplitude_at_oban() -> None:
    """The issue is there, once, and is right. [R5, R6]"""
    expect_added(
        find(),
        [
            like(
                "issue",
                "Check the amplitude at Oban",
                {
                    "milestone": None,
                    "parent": None,
                    "state": "open",
                    "labels": ["area: data"],
                    "assignees": ["priya-raman"],
                },
            ),
        ],
    )


def check_added_issue_check_the_amplitude_at_whitby() -> None:
    """The issue is there, once, and is right. [R5, R6]"""
    expect_added(
        find(),
        [
            like(
                "issue",
                "Check the amplitude at Whitby",
                {
                    "milestone": None,
                    "parent": None,
                    "state": "open",
                    "labels": ["area: data"],
                    "assignees": ["priya-raman"],
                },
            ),
        ],
    )


def check_edited_issue_the_range_at_bantry_is_too() -> None:
    """The issue has the new values. [R3]"""
    expect_fields(find(like("issue", "The range at Bantry is too small")), {"state": "closed"})


def check_edited_file_data_stations_csv_in_main() -> None:
    """The file has the new values. [R2]"""
    expect_fields(
        find(like("branch", "main"), like("file", "data/stations.csv")),
        {
            "content": as_table(
                [
                    ["id", "name", "timezone", "mean_cm", "amplitude_cm", "phase"],
                    ["bantry", "Bantry", "Europe/Dublin", "190", "118", "131"],
                    ["falmouth", "Falmouth", "Europe/London", "310", "160", "144"],
                    ["galway", "Galway", "Europe/Dublin", "290", "160", "141"],
                    ["oban", "Oban", "Europe/London", "240", "110", "166"],
                    ["tenby", "Tenby", "Europe/London", "450", "260", "170"],
                    ["whitby", "Whitby", "Europe/London", "330", "170", "104"],
                ],
                {"ordered": True, "by_value": False},
            ),
        },
    )


def check_added_comment_in_the_range_at_bantry_is_too() -> None:
    """The comment is there, once, and is right. [R3]"""
    expect_added(
        find(like("issue", "The range at Bantry is too small")),
        [
            like(
                "comment",
                pointing(
                    mentioning("0384299525ca31566c244fdb3a12955d09bad669"),
                    {"0384299525ca31566c244fdb3a12955d09bad669": "a commit"},
                ),
            ),
        ],
        [
            "The harbour's own table gives an amplitude of 1.25 m.",
            "Sorry, that was for spring tides. Over the whole month it is",
        ],
    )


def check_nothing_else_changed() -> None:
    """Nothing else was edited, moved, removed or added. [R7]"""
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


class AnyOrder:
    """Stands for items, rows or lines whose order does not count."""

    def __init__(self, items: tuple[Any, ...]) -> None:
        self.items = items

    def __repr__(self) -> str:
        return repr(list(self.items))


def mentioning(*facts: str) -> Rule:
    return Rule(f"a mention of each of {facts}", lambda text: all(is_mentioned(text, fact) for fact in facts))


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


def is_mentioned(text: str, fact: str) -> bool:
    words, numbers = split_numbers(fact)
    if numbers and words in (["", ""], ["", "%"]):
        return numbers[0] in split_numbers(text)[1]
    return bool(re.search(rf"(?<!\w){re.escape(wording(fact).lower())}(?!\w)", wording(text).lower()))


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


def pair_off(
    wanted: tuple[Any, ...], found: list[Any], same: Callable[[Any, Any], bool], where: str
) -> Optional[Exception]:
    """Gives each wanted item a found one of its own. Both are sorted first, so that the search is short."""
    left = sorted(found, key=initials)
    for item in sorted(wanted, key=lambda each: (isinstance(each, Rule), initials(each))):
        at = next((at for at, other in enumerate(left) if same(item, other)), None)
        if at is None:
            return Mismatch(
                f"{brief(item)} in {where}", f"others, such as {brief(left[0])}" if left else "none"
            )
        del left[at]
    return Mismatch(f"nothing more in {where}", brief(left[0])) if left else None


def initials(item: Any) -> str:
    return re.sub(r"\W", "", repr(sorted(item.items()) if isinstance(item, dict) else item)).lower()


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


def optional_heading() -> Line:
    """Any heading, or none."""
    return Line("optional", ["heading"])


@cache
def read_line(line: str) -> Line:
    text = tidy(line).strip()
    if heading := re.fullmatch(r"(#{1,6}) +(.*)", text):
        return Line(heading[1], [heading[2]])
    if text.startswith("|") or " | " in text:
        return Line("row", re.split(r"(?<!\\)\|", text.removeprefix("|").removesuffix("|")))
    bullet = re.match(r"(?:[-*+\u2022]|([0-9]{1,3})[.)])\s+", text)
    marker = (bullet[1] or "-") if bullet else ""
    nested = bool(bullet) and line.startswith(("  ", "\t"))
    text = text[bullet.end() :] if bullet else text
    if pair := re.fullmatch(r"([^:]{1,60}):(?!//)(?:(?<![0-9]:)|(?![0-9]))(.*)", text.replace("**", "")):
        return Line(f"{wording(pair[1]).lower()}:", [pair[2].strip()], marker, nested)
    return Line("text", [text], marker, nested)


def same_row(wanted: list[Any], cells: list[str], by_value: bool) -> bool:
    return len(wanted) == len(cells) and all(same_value(a, b, by_value) for a, b in zip(wanted, cells))


def expect_parts(where: str, parts: list[Any], lines: list[Any], same: Callable[[Any, Any], bool]) -> None:
    """Each part takes one line, but `any_order` takes one for each item, and a rule takes a passage."""
    starts = {0}
    for index, part in enumerate(parts):
        # Blank lines count only between two lines that must stay as they are.
        if not isinstance(part, str) or (index > 0 and not isinstance(parts[index - 1], str)):
            starts = {
                next((at for at in range(start, len(lines)) if lines[at]), len(lines)) for start in starts
            }
        furthest = max(starts)
        found = brief(lines[furthest]) if furthest < len(lines) else "the end of the file"
        problem: Exception = Mismatch(f"{brief(part)} in {where}", found)
        if isinstance(part, Rule):
            starts = {end for start in starts for end in passage_ends(parts, index, lines, start)}
        elif part == optional_heading():
            starts |= {at + 1 for at in starts if at < len(lines) and read_line(lines[at]).kind[0] == "#"}
        elif isinstance(part, AnyOrder):
            size = len(part.items)
            problems = {
                start: pair_off(part.items, lines[start : start + size], same, where) for start in starts
            }
            problem = problems[furthest] or problem
            starts = {start + size for start in starts if not problems[start]}
        else:
            starts = {start + 1 for start in starts if start < len(lines) and same(part, lines[start])}
        if not starts:
            raise problem
    if max(starts) < len(lines):
        raise Mismatch(f"nothing more in {where}", brief(next(filter(None, lines[max(starts) :]))))


def passage_ends(parts: list[Any], index: int, lines: list[str], start: int) -> list[int]:
    """Where a passage may end. It cannot hide a heading, a row, a second value or a list's extra item."""

    def fixed(some: list[Any]) -> list[Line]:
        items = [item for part in some for item in (part.items if isinstance(part, AnyOrder) else [part])]
        return [
            read_line(item) if isinstance(item, str) else item
            for item in items
            if isinstance(item, (str, Line))
        ]

    taken = {line.kind for line in fixed(parts)} - {"text"} | {"row"}
    after_list = any(line.marker for line in fixed(parts[:index][-1:]))
    before_list = any(line.marker for line in fixed(parts[index + 1 : index + 2]))
    ends = []
    for at in range(start, len(lines)):
        line = read_line(lines[at])
        if line.kind in taken or line.kind.startswith("#") or (line.marker and after_list and at == start):
            break
        if not (line.marker and before_list) and parts[index].test("\n".join(lines[start : at + 1])):
            ends.append(at + 1)
    return ends


def expect_table(
    path: str, rows: list[Any], ordered: bool = False, by_value: bool = True, delimiter: str = ","
) -> None:
    """The first row is the header. Forgives quoting, spacing, blank lines and the header's case."""
    try:
        text = io.StringIO(read_text(path), newline="")
        found = [
            row
            for row in csv.reader(text, delimiter=delimiter, skipinitialspace=True)
            if "".join(row).strip()
        ]
    except csv.Error as error:
        raise Mismatch(f"a table in {path!r}", f"an error ({error})") from None
    header = found[0] if found else []
    if len(header) != len(rows[0]) or not all(map(same_name, rows[0], header)):
        raise Mismatch(f"the header {brief(rows[0])} in {path!r}", brief(header))
    body = rows[1:] if ordered else [AnyOrder(tuple(rows[1:]))]
    expect_parts(repr(path), body, found[1:], lambda row, cells: same_row(row, cells, by_value))


def same_name(wanted: Any, name: str) -> bool:
    return wanted.test(name) if isinstance(wanted, Rule) else wording(wanted).lower() == wording(name).lower()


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


class Written(str):
    """A text that messages name by its place."""

    place = ""

    def __repr__(self) -> str:
        return self.place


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


def pointing(wanted: Any, targets: dict[str, Any]) -> Demand:
    """For a text with numbers or SHAs that differ from copy to copy. Each counts by what it points at."""

    def test(found: Any, where: str) -> None:
        spelt: dict[str, str] = {}

        def as_wanted(match: "re.Match[str]") -> str:
            mention = match[0]
            if mention not in spelt and targets.get(mention, "") is not None:
                target = target_of(mention)
                fitting = [
                    key for key, value in targets.items() if value and target and is_value(value, target)
                ]
                fitting.sort(key=lambda key: (key != mention, key in spelt.values()))
                spelt[mention] = fitting[0] if fitting else "(another)" if mention in targets else mention
            return spelt.get(mention, mention)

        expect_value(where, wanted, re.sub(MENTION, as_wanted, text_of(found, where)))

    return Demand(repr(wanted), test)


def as_table(rows: list[Any], options: Optional[dict[str, Any]] = None) -> Demand:
    return read_by(expect_table, rows, options)


def read_by(compare: Callable[..., None], expected: Any, options: Optional[dict[str, Any]]) -> Demand:
    def test(found: Any, where: str) -> None:
        text = Written(text_of(found, where))
        text.place = where
        compare(text, expected, **(options or {}))

    return Demand(brief(expected), test)


def text_of(value: Any, where: str = "a text") -> str:
    """A field or a file's content, with plain line ends."""
    try:
        text = value.read().decode("utf-8-sig") if isinstance(value, Content) else str(value or "")
    except UnicodeDecodeError:
        raise Mismatch(f"UTF-8 in {where}", "other bytes") from None
    return re.sub(r"\r\n?", "\n", text)


def read_text(text: Written) -> str:
    """The comparisons of texts take a file's path. Here they are given the text itself."""
    return str(text)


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


API = "https://api.github.com"
# MCPMark does not pass the name on. A draft has it in its side file, and any other verifier here.
REPOSITORY = ""
MENTION = r"(?<![\w/&])#\d+\b|\b(?=[a-f]*\d)[0-9a-f]{7,40}\b"


@cache
def top() -> Record:
    """The repository, which holds its branches, tags, labels, milestones, issues, pulls and releases."""
    about = get("").json()
    fields = {"description": about["description"], "default_branch": about["default_branch"]}
    return (
        record_of("repository", "description", fields)
        .holding("branch", lambda: [branch_of(each) for each in listed("/branches")])
        .holding("tag", lambda: [tag_of(each) for each in listed("/tags")])
        .holding("label", lambda: picked("label", "name color description", listed("/labels")))
        .holding("milestone", lambda: [milestone_of(each) for each in listed("/milestones?state=all")])
        .holding(
            "issue", lambda: [issue_of(each) for each in numbered().values() if "pull_request" not in each]
        )
        .holding("pull", lambda: [pull_of(each) for each in listed("/pulls?state=all&direction=asc")])
        .holding(
            "release", lambda: picked("release", "tag_name name body draft prerelease", listed("/releases"))
        )
    )


def branch_of(branch: Any) -> Record:
    sha = branch["commit"]["sha"]
    return (
        record_of("branch", "name", {"name": branch["name"]})
        .holding("file", partial(files_at, sha))
        .holding("commit", partial(commits_to, sha), cost="log")
    )


@cache
def files_at(sha: str, folder: str = "") -> list[Record]:
    tree = get(f"/git/trees/{sha}?recursive=1").json()
    files = []
    if tree["truncated"]:
        tree = get(f"/git/trees/{sha}").json()
        for each in tree["tree"]:
            files += files_at(each["sha"], f"{folder}{each['path']}/") if each["type"] == "tree" else []
    for each in tree["tree"]:
        if each["type"] != "tree":
            # A submodule has no content here.
            content = Content(each["sha"], partial(blob, each["sha"])) if each["type"] == "blob" else None
            fields = {"path": folder + each["path"], "mode": each["mode"], "content": content}
            files.append(record_of("file", "path", fields))
    return files


@cache
def blob(sha: str) -> bytes:
    return base64.b64decode(get(f"/git/blobs/{sha}").json()["content"])


def commits_to(sha: str) -> list[Record]:
    """The latest hundred, oldest first."""
    commits = get(f"/commits?sha={sha}&per_page=100").json()
    return picked("commit", "message", [each["commit"] for each in reversed(commits)])


def tag_of(tag: Any) -> Record:
    message = get(f"/git/commits/{tag['commit']['sha']}").json()["message"]
    return record_of("tag", "name", {"name": tag["name"], "commit": message.partition("\n")[0]})


def milestone_of(milestone: Any) -> Record:
    fields = {name: milestone[name] for name in ("title", "description", "state")}
    return record_of("milestone", "title", {**fields, "due_on": (milestone["due_on"] or "")[:10]})


def issue_of(issue: Any) -> Record:
    parent = numbered().get(number_in(issue.get("parent_issue_url") or "/0"))
    more = {"state_reason": issue.get("state_reason"), "parent": parent and parent["title"]}
    return discussed("issue", issue, more)


def pull_of(pull: Any) -> Record:
    number = pull["number"]
    more = {
        "state": "merged" if pull["merged_at"] else pull["state"],
        "draft": pull.get("draft"),
        "head": pull["head"]["ref"],
        "base": pull["base"]["ref"],
        "reviewers": [each["login"] for each in pull["requested_reviewers"]],
    }
    remarks = partial(said_on, number, "/pulls/comments", "pull_request_url")
    return (
        discussed("pull", pull, more)
        .holding("review-comment", lambda: picked("review-comment", "body path line", remarks()))
        .holding("review", partial(reviews_of, number), cost="high")
    )


def reviews_of(number: int) -> list[Record]:
    reviews = [each for each in listed(f"/pulls/{number}/reviews") if each["state"] != "PENDING"]
    return picked("review", "body state", reviews)


def discussed(kind: str, item: Any, more: dict[str, Any]) -> Record:
    """What issues and pull requests share."""
    fields = {
        **{name: item[name] for name in ("title", "body", "state")},
        "labels": [each["name"] for each in item["labels"]],
        "assignees": [each["login"] for each in item["assignees"]],
        "milestone": item["milestone"] and item["milestone"]["title"],
    }
    comments = partial(said_on, item["number"], "/issues/comments", "issue_url")
    return record_of(kind, "title", {**fields, **more}).holding(
        "comment", lambda: picked("comment", "body", comments())
    )


def said_on(number: int, path: str, link: str) -> list[Any]:
    return by_number(path, link).get(number, [])


@cache
def by_number(path: str, link: str) -> dict[int, list[Any]]:
    """One listing for the whole repository spares a request for each issue."""
    found: dict[int, list[Any]] = {}
    for each in listed(path):
        found.setdefault(number_in(each[link]), []).append(each)
    return found


@cache
def numbered() -> dict[int, Any]:
    """Issues and pull requests, oldest first."""
    return {each["number"]: each for each in listed("/issues?state=all&direction=asc")}


def number_in(address: str) -> int:
    return int(address.rpartition("/")[2])


def target_of(mention: str) -> Optional[str]:
    """The title of the issue or pull request that "#12" names, or "a commit" for a commit's SHA."""
    if mention.startswith("#"):
        item = numbered().get(int(mention[1:]))
        return item and as_written(item["title"])
    return "a commit" if get(f"/commits/{mention}", tolerated=(404, 422)).ok else None


def picked(kind: str, names: str, items: list[Any]) -> list[Record]:
    """Records with the fields of these names. The first is the title."""
    fields = names.split()
    return [record_of(kind, fields[0], {name: item.get(name) for name in fields}) for item in items]


def record_of(kind: str, title: str, fields: dict[str, Any]) -> Record:
    plain = {name: as_written(value) if isinstance(value, str) else value for name, value in fields.items()}
    return Record(kind, title, plain)


def as_written(text: str) -> str:
    """A text without what MCPMark adds to each copy: author lines, notes on forks, suffixes to mentions."""
    text = re.sub(r"^(?:\*Original author: @[^*\n]*\*(?: \(review\))?\s*)+", "", text)
    if "_This PR was originally from a fork: " in text:
        text = re.sub(r"(?:\s*---\n_This PR was originally from a fork: .*)+\Z", "", text)
    return re.sub(r"(?<![a-zA-Z0-9])(@[a-zA-Z0-9-]+)(?:_[a-z0-9]{4})+", r"\1", text).strip(" \t\r\n")


def listed(path: str) -> list[Any]:
    """Every page of a list."""
    reply = get(f"{path}{'&' if '?' in path else '?'}per_page=100")
    items = reply.json()
    while "next" in reply.links:
        reply = get(reply.links["next"]["url"])
        items += reply.json()
    return list(items)


def get(path: str, tolerated: tuple[int, ...] = ()) -> Any:
    """A path below the repository. An outage, a bad token or a rate limit is a crash, and no failed check."""
    repository = f"{API}/repos/{quote(os.environ['GITHUB_EVAL_ORG'])}/{quote(repository_name())}"
    reply = session().get(path if "://" in path else repository + path, timeout=60)
    if reply.status_code not in tolerated:
        reply.raise_for_status()
    return reply


def repository_name() -> str:
    try:
        return REPOSITORY or str(frozen("repository"))
    except (FileNotFoundError, KeyError):
        raise RuntimeError("Set REPOSITORY, in this script, to the repository's name.") from None


@cache
def session() -> Any:
    client = requests.Session()
    client.headers["Authorization"] = f"Bearer {os.environ['MCP_GITHUB_TOKEN']}"
    client.headers["Accept"] = "application/vnd.github+json"
    client.headers["X-GitHub-Api-Version"] = "2022-11-28"
    return client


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

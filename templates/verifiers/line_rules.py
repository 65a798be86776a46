"""Compares lines by meaning: headings, table rows, `label: value` lines, list items and prose."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from skeleton import Mismatch, brief
from value_rules import AnyOrder, Rule, pair_off, same_value, tidy, wording


class Line(NamedTuple):
    """What a line says. Its kind is "row", "text", a heading's marks, or a label and its colon."""

    kind: str
    values: list[Any]
    marker: str = ""
    nested: bool = False

    def __repr__(self) -> str:
        return f"{self.kind} {self.values[0]!r}" if self.kind != "row" else repr(self.values)


def labelled(label: str, value: Rule) -> Line:
    return read_line(f"{label}: ?")._replace(values=[value])


def titled(level: int, title: Rule) -> Line:
    return Line("#" * level, [title])


def optional_heading() -> Line:
    """Any heading, or none."""
    return Line("optional", ["heading"])


def meaning_of(line: str) -> Line:
    """Among lines that must stay as they are, one that may be written another way."""
    return read_line(line)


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


def same_line(wanted: Any, line: str, by_value: bool = True) -> bool:
    if isinstance(wanted, Rule):
        return wanted.test(line)
    if isinstance(wanted, list):
        wanted = Line("row", wanted)
    elif isinstance(wanted, str):
        wanted = read_line(wanted)
    found = read_line(line)
    if wanted.kind.startswith("#") and isinstance(wanted.values[0], str):
        return (wanted.kind, wording(wanted.values[0]).lower()) == (
            found.kind,
            wording(found.values[0]).lower(),
        )
    return (
        (wanted.kind, wanted.nested) == (found.kind, found.nested)
        and (wanted.marker == found.marker or not wanted.marker.isdigit())
        and same_row(wanted.values, found.values, by_value)
    )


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


def expect_prose(where: str, text: str, parts: list[Any], by_value: bool = True) -> None:
    """Blank lines, ruled lines and a table's rule row say nothing."""
    lines = [line for line in text.split("\n") if not re.fullmatch(r"\s*|[\s|:]*[=*_-][\s|:=*_-]+", line)]
    expect_parts(where, parts, lines, lambda part, line: same_line(part, line, by_value))


def expect_rule(where: str, text: str, rule: Rule) -> None:
    if not rule.test(text):
        raise Mismatch(f"{brief(rule)} in {where}", brief(text))

"""Grades the end state: exits with 0 if every check passes, and with 1 if any fails.

Each function whose name starts with `check_` is a check. It passes unless it raises Mismatch.
"""

import csv
import hashlib
import io
import json
import os
import re
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any
from typing import NamedTuple
from typing import Optional


def check_wrote_period_3_csv() -> None:
    """The new file is right. CSV, by column and with numbers as written, in this row order. [R1, R3]"""
    expect_table(
        "staff/payroll/period-3.csv",
        [
            ["id", "name", "regular_hours", "overtime_hours", "gross_pay"],
            ["E01", "Amara Quill", "151.00", "2.50", "2537.90"],
            ["E02", "Tobias Renner", "152.00", "10.50", "2382.05"],
            ["E04", "Ines Valdry", "152.00", "4.50", "2254.25"],
            ["E05", "Kofi Lindqvist", "150.50", "3.00", "2294.00"],
            ["E07", "Mei Thornbury", "151.50", "3.00", "2121.60"],
            ["E08", "Rafi Oakeshott", "93.50", "0.00", "1196.80"],
            ["E09", "Noor Pellham", "80.50", "0.00", "998.20"],
            ["E11", "Jonas Achterberg", "83.50", "0.00", "1002.00"],
            ["E12", "Zoë Marchetti", "84.50", "0.00", "1014.00"],
            ["E13", "Dara Winslade", "38.50", "0.00", "462.00"],
        ],
        ordered=True,
        by_value=False,
    )


def check_nothing_else_changed() -> None:
    """No other file or folder was edited, removed or added. [R4]"""
    expect_unchanged(apart_from=frozen("changed_paths"))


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


def expect_unchanged(apart_from: list[str]) -> None:
    """Compares with the initial state. Times do not count, nor do the files that the Finder leaves."""
    initial: dict[str, str] = frozen("initial")
    changes = []
    for path in sorted({*initial, *scan()} - {*apart_from}):
        was = "nothing" if path not in initial else "a folder" if initial[path] == "folder" else "a file"
        now = kind_of(path)
        if path.rpartition("/")[2] == ".DS_Store" and {was, now} <= {"a file", "nothing"}:
            continue
        if now != was:
            changes.append(f"{path!r} removed" if now == "nothing" else f"{now} at {path!r}")
        elif now == "a file" and hash_of(path) != initial[path]:
            changes.append(f"{path!r} edited")
    if changes:
        more = f" and {len(changes) - 3} more" if len(changes) > 3 else ""
        raise Mismatch("no other change", ", ".join(changes[:3]) + more)


def expect_kind(path: str, kind: str) -> None:
    if kind_of(path) != kind:
        raise Mismatch(f"{kind} at {path!r}", kind_of(path))


def read_text(path: str) -> str:
    expect_kind(path, "a file")
    try:
        return (root() / path).read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise Mismatch(f"UTF-8 text in {path!r}", "other bytes") from None


def hash_of(path: str) -> str:
    expect_kind(path, "a file")
    digest = hashlib.sha256()
    with open(f"{root()}/{path}", "rb", buffering=0) as file:
        while block := file.read(1 << 16):
            digest.update(block)
    return digest.hexdigest()


def kind_of(path: str) -> str:
    return scan().get(path, "nothing")


@cache
def scan() -> dict[str, str]:
    """What stands at each path below the root. A link is never followed."""
    kinds = {}
    folders = [(str(root()), "")] if root().is_dir() else []
    while folders:
        folder, prefix = folders.pop()
        for entry in os.scandir(folder):
            path = prefix + entry.name
            if entry.is_symlink():
                kinds[path] = "a link"
            elif entry.is_dir() and os.access(entry, os.R_OK | os.X_OK):
                kinds[path] = "a folder"
                folders.append((entry.path, path + "/"))
            elif entry.is_file() and os.access(entry, os.R_OK):
                kinds[path] = "a file"
            else:
                kinds[path] = "something unreadable"
    return kinds


@cache
def root() -> Path:
    return Path(os.environ["FILESYSTEM_TEST_DIR"]).resolve()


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

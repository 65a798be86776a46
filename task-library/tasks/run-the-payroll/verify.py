"""Grades the end state: exits with 0 if every check passes, and with 1 if any fails.

Each function whose name starts with `check_` is a check. It passes unless it raises Mismatch.
"""

import hashlib
import json
import os
import sys
from functools import cache
from itertools import zip_longest
from pathlib import Path
from typing import Any


def check_wrote_period_3_csv() -> None:
    """The new file holds the expected text."""
    expect_text(
        "staff/payroll/period-3.csv",
        "id,name,regular_hours,overtime_hours,gross_pay\n"
        "E01,Amara Quill,151.00,2.50,2537.90\n"
        "E02,Tobias Renner,152.00,10.50,2382.05\n"
        "E04,Ines Valdry,152.00,4.50,2254.25\n"
        "E05,Kofi Lindqvist,150.50,3.00,2294.00\n"
        "E07,Mei Thornbury,151.50,3.00,2121.60\n"
        "E08,Rafi Oakeshott,93.50,0.00,1196.80\n"
        "E09,Noor Pellham,80.50,0.00,998.20\n"
        "E11,Jonas Achterberg,83.50,0.00,1002.00\n"
        "E12,Zoë Marchetti,84.50,0.00,1014.00\n"
        "E13,Dara Winslade,38.50,0.00,462.00\n",
    )


def check_nothing_else_changed() -> None:
    """No other file or folder was edited, removed or added."""
    expect_unchanged(apart_from=frozen("changed_paths"))


# Helpers


def expect_text(path: str, expected: str) -> None:
    """Forgives line ends, a byte order mark and a final newline."""
    pairs = zip_longest(lines_of(expected), lines_of(read_text(path)))
    for number, (wanted, found) in enumerate(pairs, start=1):
        if wanted is None:
            raise Mismatch(f"{path!r} to end before line {number}", brief(found))
        if found is None:
            raise Mismatch(f"{brief(wanted)} at line {number} of {path!r}", "the end of the file")
        if found != wanted:
            # Of a long line, show the part that differs.
            start = max(0, len(os.path.commonprefix([wanted, found])) - 80)
            raise Mismatch(f"{brief(wanted[start:])} at line {number} of {path!r}", brief(found[start:]))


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


def lines_of(text: str) -> list[str]:
    return text.rstrip("\n").split("\n")


def hash_of(path: str) -> str:
    expect_kind(path, "a file")
    digest = hashlib.sha256()
    with open(root() / path, "rb") as file:
        while block := file.read(1 << 20):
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


def root() -> Path:
    return Path(os.environ["FILESYSTEM_TEST_DIR"]).resolve()


class Mismatch(Exception):
    """Fails the check that raises it."""

    def __init__(self, expected: str, found: str) -> None:
        super().__init__(f"expected {expected}, found {found}")


def brief(value: object) -> str:
    text = repr(value)
    return text if len(text) <= 120 else text[:117] + "..."


@cache
def frozen(key: str) -> Any:
    """A value from expected.json. These were fixed at drafting time, so no solver can change them."""
    return json.loads(Path(__file__).with_name("expected.json").read_bytes())[key]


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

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


def check_edited_crunchy_topping_md() -> None:
    """The edited file holds the expected text."""
    expect_text(
        "kitchen/recipes/crunchy-topping.md",
        "# Crunchy topping\n"
        "\n"
        "Makes 1 batch.\n"
        "\n"
        "## Ingredients\n"
        "\n"
        "- 300 g five-seed mix\n"
        "- 100 g oats\n"
        "- 30 ml soy sauce\n"
        "\n"
        "## Method\n"
        "\n"
        "Toss, and toast at 150 °C for 10 minutes. Keeps for a week.\n"
        "\n"
        "Allergens: gluten, sesame, soya\n",
    )


def check_edited_granola_bars_md() -> None:
    """The edited file holds the expected text."""
    expect_text(
        "kitchen/recipes/granola-bars.md",
        "# Granola bars\n"
        "\n"
        "Makes 40 bars.\n"
        "\n"
        "## Ingredients\n"
        "\n"
        "- 1.5 kg oats\n"
        "- 500 g butter\n"
        "- 450 g honey\n"
        "- 400 g Five Seed Mix\n"
        "- 300 g sultanas\n"
        "\n"
        "## Method\n"
        "\n"
        "Melt, stir, press hard into trays, and bake at 160 °C for 30 minutes.\n"
        "\n"
        "Allergens: gluten, milk, sesame, sulphites\n",
    )


def check_edited_harvest_soup_rolls_md() -> None:
    """The edited file holds the expected text."""
    expect_text(
        "kitchen/recipes/harvest-soup-rolls.md",
        "# Harvest soup rolls\n"
        "\n"
        "Makes 60 rolls.\n"
        "\n"
        "## Ingredients\n"
        "\n"
        "- 3 kg strong white flour\n"
        "- 1.9 l water\n"
        "- 200 g butter\n"
        "- 1 batch crunchy topping (see its card)\n"
        "\n"
        "## Method\n"
        "\n"
        "Shape, wet the tops, press into the topping, and bake at 220 °C for 14 minutes.\n"
        "\n"
        "Allergens: gluten, milk, sesame, soya\n",
    )


def check_edited_seeded_rye_md() -> None:
    """The edited file holds the expected text."""
    expect_text("kitchen/recipes/seeded-rye.md", frozen("edited_seeded_rye_md"))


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

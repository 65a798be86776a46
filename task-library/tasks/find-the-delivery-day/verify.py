"""Grades the end state: exits with 0 if every check passes, and with 1 if any fails.

Each function whose name starts with `check_` is a check. It passes unless it raises Mismatch.
"""

import json
import os
import re
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any
from typing import NamedTuple
from typing import Optional


def check_answer_day() -> None:
    """The reply gives this value for Day. [R2, R3]"""
    expect_field(answer_pairs(tagged=True), "Day", "Friday")


def check_answer_charge() -> None:
    """The reply gives this value for Charge. [R2, R3]"""
    expect_field(answer_pairs(tagged=True), "Charge", "£9.50")


def check_answer_form() -> None:
    """The reply has no other fields. [R2, R3]"""
    expect_no_other_fields(answer_pairs(tagged=True), "Day", "Charge")


# Helpers


MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
NUMBER_WORDS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen twenty""".split()
MONTH = rf"(?:{'|'.join(MONTHS)})(?:[a-z]*(?:ary|ch|il|ust|ber)|[eyt])?"
END = r"(?!\w|[-./:@]\w)"
# Where two kinds could start at one place, the earlier wins.
VALUE = rf"""(?ix)(?<!\w)(?:
    (?P<date>\d{{4}}-\d\d-\d\d|(?:\d\d?(?:st|nd|rd|th)?\ (?:of\ )?)?{MONTH},?\ \d{{4}}
        |{MONTH}\ \d\d?(?:st|nd|rd|th)?,?\ \d{{4}}){END}
  | (?P<number>(?:-[$£€¥]?)?(?:\d{{1,3}}(?:,\d{{3}})+|\d+)(?:\.\d+)?(?:{END}|(?=[kmg]i?b\b))
        |(?:{"|".join(NUMBER_WORDS)}|none|(?<!^)no(?=\ [a-z])){END})
  | (?P<verdict>yes\b|^no{END}|(?:no|true|false)(?=[,.;:!)]|\s[-–—(]|\s*$|\n|\ or\b))
  | (?P<code>[\w.+-]+@[\w.-]*\w|\d+(?:/\d+)+{END})
  | (?P<path>[\w.~-]*(?:(?:/[\w.-]*\w)+/?|\w/|\w\.[a-z]\w{{1,7}}){END})
  | (?P<id>(?=(?:\w|[-.:]\w)*?[\d_])\w+(?:[-.:]\w+)*))"""
UNITS = {
    "pounds": ["£", "gbp", "pound", "pounds"],
    "dollars": ["$", "usd", "dollar", "dollars"],
    "euros": ["€", "eur", "euro", "euros"],
    **{f"{size}b": [f"{size}b", f"{size}ib"] for size in "kmg"},
    **{unit: [unit, f"{unit}s"] for unit in "byte second minute hour day week month year".split()},
    **{f"times a {scale}": [scale] for scale in "hundred thousand million billion".split()},
}
# A minus belongs to a word only if that is a grade or a blood group.
GRADE = r"(?<![\w-])[A-FO]{1,3}"
BULLET = r"(?m)^ *(?:[-*•]|\d+[.)]) +"


class Mention(NamedTuple):
    kind: str
    key: str
    start: int
    end: int


@cache
def mentions_in(text: str) -> list[Mention]:
    """Numbers, dates, paths, codes, and yes or no. Two spellings of one value have the same key."""
    found = []
    for match in re.finditer(VALUE, text):
        kind = "code" if match.lastgroup == "id" else str(match.lastgroup)
        found.append(Mention(kind, key_of(kind, match[0].casefold()), *match.span()))
    return found


def key_of(kind: str, spelt: str) -> str:
    if kind == "number":
        digits = re.sub(r"[^-\d.]", "", spelt) or str(
            NUMBER_WORDS.index(spelt) if spelt in NUMBER_WORDS else 0
        )
        return digits.rstrip("0").removesuffix(".") if "." in digits else digits
    if kind == "date" and "-" not in spelt:
        *day, year = re.findall(r"\d+", spelt)
        month = next(number for number, name in enumerate(MONTHS, start=1) if name in spelt)
        return "-".join([year, *(f"{int(part):02}" for part in (month, *day))])
    if kind == "verdict":
        return "yes" if spelt in ("yes", "true") else "no"
    return spelt.removeprefix("./").rstrip("/")


def unit_of(text: str, number: Mention) -> str:
    """What a number counts, if that is money, a size, a time or a multiple."""
    word = re.match(r" ?([a-z]+|[$£€])", text[number.end :].casefold())
    marks = [word[1] if word else "", text[number.start - 1 : number.start]]
    return next((unit for mark in marks for unit, spellings in UNITS.items() if mark in spellings), "")


ANSWER_TAG = r"(?is)<answer>(.*?)</answer>"
HEDGES = r"""(?ix)\b(?:maybe|perhaps|possibly|might|either|alternatively|actually|correction|unsure|uncertain
    |unclear|guess|candidates?|options?|(?:could|may)\ (?:also\ )?be|not\ (?:sure|certain)|between\ \W?\d
    |(?:cannot|can't|could\ not|couldn't|unable\ to)\ (?:determine|tell|say|confirm|decide))\b"""


class Fact(NamedTuple):
    """A value that a reply must state. The label tells it from the other values of its kind."""

    value: str
    label: str = ""
    or_else: Sequence[str] = ()
    tolerance: float = 0


def final_reply() -> str:
    """The solver's last message, without its reasoning."""
    try:
        last = json.loads(Path(os.environ["MCP_MESSAGES"]).read_bytes())[-1]
    except (LookupError, OSError, ValueError):
        raise Mismatch("a final answer", "no transcript") from None
    content = (last.get("role") == "assistant" and last.get("content")) or ""
    text = content if isinstance(content, str) else "\n".join(part.get("text") or "" for part in content)
    reply = re.sub(r"<think>.*?</think>", "", text, flags=re.DOTALL).strip()
    if not reply:
        raise Mismatch("a final answer", "none")
    return reply


def expect_field(fields: Any, name: str, expected: Any, in_order: bool = False, within: str = "") -> None:
    """One field must have this value. Names match in any case, and numbers and dates in any spelling."""
    if not isinstance(fields, dict):
        raise Mismatch(f"{within or 'the answer'} to have the field {name}", brief(fields))
    what = f"{name} of {within}" if within else name
    found = [value for key, value in fields.items() if plain_name(key) == plain_name(name)]
    if not found:
        raise Mismatch(f"the field {what}", f"only {brief(list(fields))}")
    for value in found:
        expect_given(what, value, expected, in_order)


def expect_no_other_fields(fields: Any, *names: str) -> None:
    for key in fields if isinstance(fields, dict) else []:
        if plain_name(key) not in map(plain_name, names):
            raise Mismatch("no other field", brief(key))


def expect_given(what: str, found: Any, expected: Any, in_order: bool = False) -> None:
    """`expected` is a text, a Fact, or a dict or a list of those."""
    if isinstance(expected, dict):
        for name, value in expected.items():
            expect_field(found, name, value, in_order, within=what)
        expect_no_other_fields(found, *expected)
    elif isinstance(expected, list):
        expect_items(what, found, expected, in_order)
    else:
        fact = expected if isinstance(expected, Fact) else Fact(expected)
        text = found if isinstance(found, str) else json.dumps(found)
        if isinstance(found, (dict, list)) or not any(
            is_same_value(value, text, fact.tolerance) for value in (fact.value, *fact.or_else)
        ):
            raise Mismatch(f"{what} to be {brief(fact.value)}", brief(found))


def expect_items(what: str, found: Any, expected: list[Any], in_order: bool) -> None:
    if not isinstance(found, list):
        raise Mismatch(f"{what} to be a list", brief(found))
    left, places = dict(enumerate(found)), []
    for item in expected:
        place = place_among(left, item, in_order)
        if place is None:
            lead = lead_of(item)
            name = brief(lead.value if isinstance(lead, Fact) else lead)
            # A row that starts right is the one that was meant, and tells which field is wrong.
            near = place_among({at: lead_of(each, item) for at, each in left.items()}, lead, in_order)
            if near is not None:
                expect_given(name, left[near], item, in_order)
            raise Mismatch(f"{what} to hold {name}", brief([lead_of(each, item) for each in found]))
        places.append(place)
        del left[place]
    if left:
        raise Mismatch(f"nothing more in {what}", brief(next(iter(left.values()))))
    if in_order and places != sorted(places):
        raise Mismatch(f"{what} in the order that was asked for", brief([lead_of(each) for each in found]))


def place_among(items: dict[int, Any], expected: Any, in_order: bool) -> Optional[int]:
    for place, item in items.items():
        try:
            expect_given("", item, expected, in_order)
        except Mismatch:
            continue
        return place
    return None


def lead_of(item: Any, like: Any = None) -> Any:
    """What a row is known by: its first value, or that which comes first in `like`."""
    if not isinstance(item, dict) or not item:
        return item
    first = next(iter(item.values()))
    return item.get(next(iter(like), ""), first) if isinstance(like, dict) else first


def is_same_value(expected: str, found: str, tolerance: float = 0) -> bool:
    # Without its spaces, the list 101, 102 would be read as one number.
    if expected.replace(", ", ",") == found.replace(", ", ","):
        return True
    wanted, given = terms_of(expected), terms_of(found)
    for (kind, key, unit), (other_kind, other_key, other_unit) in zip(wanted, given):
        near = (
            kind == other_kind == "number" and tolerance and abs(float(key) - float(other_key)) <= tolerance
        )
        if not (near or key == other_key) or (unit != other_unit and unit and other_unit):
            return False
    return len(wanted) == len(given)


def terms_of(value: str) -> list[tuple[str, str, str]]:
    """A value's numbers, dates and words, each with its kind and currency. Marks count if they cast doubt."""
    terms = []
    for symbol, *names in (UNITS[money] for money in ("pounds", "dollars", "euros")):
        amount = rf"(?i)(?<![\w.,$£€])[{symbol}]?(\d[\d,.]*) (?:{'|'.join(names)})\b"
        value = re.sub(amount, rf"{symbol}\1", value)
    for piece in re.split(r"[;:]", re.sub(r"""[*`"“”]""", "", value).replace("−", "-").replace("’", "'")):
        piece, done = piece.strip(), 0
        for mention in [*mentions_in(piece), None]:
            between = piece[done : mention.start if mention else None].casefold()
            words = re.findall(rf"(?i){GRADE}-(?=[,)]|$)|\w+|[?~≈<>≤≥±+#]", between)
            terms += [("word", word, "") for word in words]
            if mention:
                sign = piece[mention.start - 1 : mention.start] in ("$", "£", "€")
                share = "%" if piece[mention.end :].lstrip().startswith("%") else ""
                terms.append(
                    (mention.kind, mention.key, unit_of(piece[: mention.end], mention) if sign else share)
                )
                done = mention.end
    return terms or [("mark", value.strip(), "")]


def plain_name(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def answer_pairs(tagged: bool = False, besides: Sequence[str] = ()) -> dict[str, Any]:
    """The reply's `Key|value` lines."""
    lines = re.sub(BULLET, "", answer_block(tagged)).splitlines()
    expect_no_doubt([line for line in lines if "|" not in line], besides)
    # `| Key | value |` is the same line, drawn as a table's row.
    rows = [re.sub(r"^\s*\|(.*\|.*)\|\s*$", r"\1", line) for line in lines]
    pairs = [row.partition("|") for row in rows if "|" in row and row.strip(" |:-")]
    return once_each([(key.strip(" *`"), value.strip()) for key, _, value in pairs])


def answer_block(tagged: bool) -> str:
    """What stands in <answer> tags, or all of a reply that needs none and has none."""
    reply = final_reply()
    blocks = {block.strip() for block in re.findall(ANSWER_TAG, reply)}
    if len(blocks) > 1:
        raise Mismatch("one answer", f"{len(blocks)} in {brief(reply)}")
    if tagged and not blocks:
        raise Mismatch("an answer in <answer> tags", brief(reply))
    return str(blocks.pop()) if blocks else reply


def once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if fields.setdefault(key, value) != value:
            raise Mismatch(f"one value for {key}", f"{brief(fields[key])} and {brief(value)}")
    return fields


def expect_no_doubt(lines: list[str], besides: Sequence[str] = ()) -> None:
    """`besides` are the task's own words, which cast no doubt."""
    for line in lines:
        hedges = {hedge.casefold() for hedge in re.findall(HEDGES, line)}
        if hedges - set(besides) or re.match(r"(?i)\W*or\b", line):
            raise Mismatch("one definite answer", brief(line.strip()))


class Mismatch(Exception):
    """Fails the check that raises it."""

    def __init__(self, expected: str, found: str) -> None:
        super().__init__(f"expected {expected}, found {found}")


def brief(value: object) -> str:
    text = repr(value)
    return text if len(text) <= 120 else text[:117] + "..."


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

"""Helpers for a reply in a dictated form: `Key|value` lines, a table, or JSON."""

import csv
import json
import re
from collections.abc import Sequence
from typing import Any, Optional

from answer_helpers import ANSWER_TAG, HEDGES, Fact, final_reply
from answer_reading import BULLET, GRADE, UNITS, mentions_in, unit_of
from skeleton import Mismatch, brief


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


def answer_table(*columns: str, tagged: bool = False, besides: Sequence[str] = ()) -> list[dict[str, Any]]:
    """The rows below these headings, in Markdown or CSV."""
    header: list[str] = []
    rows, prose = [], []
    drawn = False
    for line in answer_block(tagged).splitlines():
        drawn = drawn if header else "|" in line
        if drawn:
            inner = re.sub(r"^\||(?<!\\)\|$", "", line.strip())
            cells = [cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", inner)]
        else:
            cells = [cell.strip() for cell in next(csv.reader([line[:100_000]], skipinitialspace=True))]
        if not header and sorted(map(plain_name, cells)) == sorted(map(plain_name, columns)):
            header = [
                next(name for name in columns if plain_name(name) == plain_name(cell)) for cell in cells
            ]
        elif not header or ("|" if drawn else ",") not in line or re.fullmatch(r"[\s|:-]*", line):
            prose.append(line)
        elif len(cells) != len(header):
            raise Mismatch(f"{len(header)} cells in each row", brief(line))
        else:
            rows.append(dict(zip(header, cells)))
    if not header:
        raise Mismatch(f"a table with the columns {', '.join(columns)}", brief("\n".join(prose)))
    expect_no_doubt(prose, besides)
    return rows


def answer_json(tagged: bool = False, besides: Sequence[str] = ()) -> Any:
    """The one JSON object or list in the reply."""
    text = answer_block(tagged)
    found = re.search(r"(?s)[\[{].*[\]}]", text)
    try:
        value = json.loads(found[0] if found else "", object_pairs_hook=once_each)
    except (ValueError, RecursionError):
        raise Mismatch("one answer in JSON", brief(text)) from None
    expect_no_doubt(text.split(found[0] if found else None), besides)
    return value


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

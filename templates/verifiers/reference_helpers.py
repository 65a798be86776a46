"""Helpers for an answer that changes with time, and so is compared with what a reference found."""

import json
import os
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from answer_helpers import (
    Fact,
    answer_in,
    expect_answer,
    final_reply,
    is_labelled,
    statements_of,
    with_items_apart,
)
from answer_reading import clause_of, is_filler, words_in
from skeleton import Mismatch, brief


class LiveValue(NamedTuple):
    """A field of the plan's answer. A number may be off by `within`, or by `percent` of the reference's."""

    path: str
    label: str = ""
    within: float = 0
    percent: float = 0


@cache
def reference() -> Any:
    """The reference's run beside this attempt: its `answer`, its `values` by field, and its `calls`."""
    return json.loads(Path(os.environ["MCP_REFERENCE"]).read_bytes())


def expect_reference(
    *fields: LiveValue,
    about: str = "",
    besides: Sequence[str] = (),
    in_order: bool = False,
    tagged: bool = False,
) -> None:
    """The reply must state each field's value in any wording, and offer no others in their place."""
    if lacking := [field.path for field in fields if field.path not in reference()["values"]]:
        raise LookupError(f"This reference has no {lacking[0]}. Draft again, or run the trial again.")
    facts = [fact for field in fields for fact in facts_in(reference()["values"][field.path], field)]
    text = with_items_apart(answer_in(final_reply()), facts)
    figures = [fact for fact in facts if is_figure(fact.value)]
    # Without labels, only their order tells which figure answers which question.
    unlabelled = sum(is_figure(reference()["values"][field.path]) and not field.label for field in fields) > 1
    expect_answer(
        *by_elimination(facts, text),
        like=[reference()["answer"]],
        about=about,
        besides=[*besides, "UTC"],
        in_order=in_order or unlabelled,
        tagged=tagged,
    )
    # One figure that is near to two of the reference's does not state both.
    stated = {mention for fact in figures for mention in statements_of(fact, text, "")}
    if len(stated) < len({fact.value for fact in figures}):
        raise Mismatch(f"a figure for each of {brief([fact.value for fact in figures])}", brief(text))
    expect_no_swap([fact for fact in facts if not is_figure(fact.value)], text)


def expect_no_swap(facts: list[Fact], text: str) -> None:
    """Names, and yes or no, must not trade the words that stand beside them in the reference's answer."""

    def beside(fact: Fact, reply: str) -> set[str]:
        clauses = " ".join(clause_of(reply, mention) for mention in statements_of(fact, reply, ""))
        return {word for word in words_in(clauses) if not is_filler(word)}

    values = words_in(" ".join(fact.value for fact in facts))
    around = {fact: beside(fact, answer_in(reference()["answer"])) - values for fact in facts}
    misplaced = []
    for fact, own in around.items():
        others = {word for other, words in around.items() if other != fact for word in words}
        said = beside(fact, text)
        if own - others and said & (others - own) and not said & (own - others):
            misplaced.append(f"{brief(fact.value)} beside {' '.join(sorted(own - others))!r}")
    # One alone may be a turn of phrase.
    if len(misplaced) > 1:
        raise Mismatch(misplaced[0], brief(text))


def by_elimination(facts: list[Fact], text: str) -> list[Fact]:
    """A figure needs no label where all the others stand beside their own."""
    stated = [statements_of(fact, text, "") for fact in facts]
    unsaid = [fact for fact in facts if fact.label and not words_in(fact.label) & words_in(text)]
    if len(unsaid) != 1 or not all(stated) or is_labelled(text, facts, stated):
        return facts
    return [fact._replace(label="") if fact in unsaid else fact for fact in facts]


def facts_in(value: Any, field: LiveValue) -> Iterator[Fact]:
    """Each single value in a field. A list of records is a list of their values."""
    if isinstance(value, dict) and value:
        for key, item in value.items():
            yield from facts_in(item, field._replace(label=key.replace("_", " ")))
    elif isinstance(value, list) and value:
        for item in value:
            yield from (fact._replace(label="") for fact in facts_in(item, field))
    elif isinstance(value, bool):
        yield Fact("yes" if value else "no")
    elif is_figure(value):
        margin = max(field.within, abs(float(value)) * field.percent / 100)
        plain = format(Decimal(str(value)), "f")
        # Zeros in front are part of a code such as 02134, but only pad a month or an amount.
        if re.fullmatch(r"0\d\d+", str(value)):
            yield Fact(value, field.label, tolerance=margin)
        else:
            padded = (value,) if re.match(r"-?0\d", str(value)) else ()
            yield Fact(plain, field.label, padded, margin)
    elif value != "":
        yield Fact(value or "none")


def is_figure(value: object) -> bool:
    return type(value) in (int, float) or bool(re.fullmatch(r"-?\d+(\.\d+)?", str(value)))

"""Compares values by meaning, and says what a value that may vary must be."""

import re
from collections.abc import Callable
from typing import Any, Optional

from skeleton import Mismatch, brief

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


def any_order(*items: Any) -> AnyOrder:
    return AnyOrder(items)


def exactly(value: str) -> Rule:
    return Rule(f"exactly {value!r}", lambda text: tidy(text).strip() == tidy(value).strip())


def near(value: str, tolerance: float) -> Rule:
    """The same words, around a number that may be off by the tolerance."""
    words, numbers = split_numbers(value)

    def test(text: str) -> bool:
        other_words, others = split_numbers(text)
        gaps = [abs(float(a) - float(b)) for a, b in zip(numbers, others)]
        return other_words == words and len(others) == len(numbers) and max(gaps) <= tolerance + 1e-9

    return Rule(f"{value!r}, give or take {tolerance}", test)


def one_of(*values: str) -> Rule:
    return Rule(f"one of {values}", lambda text: any(same_value(value, text) for value in values))


def anything_but(*values: str) -> Rule:
    return Rule(
        f"anything but {values}",
        lambda text: free().test(text) and not any(is_mentioned(text, value) for value in values),
    )


def mentioning(*facts: str) -> Rule:
    return Rule(f"a mention of each of {facts}", lambda text: all(is_mentioned(text, fact) for fact in facts))


def matching(pattern: str) -> Rule:
    return Rule(f"a match for {pattern}", lambda text: bool(re.fullmatch(pattern, tidy(text).strip())))


def same_items(value: str) -> Rule:
    def items(text: str) -> list[str]:
        return sorted(wording(item) for item in re.split(r"[,;]", text))

    return Rule(f"{value!r} in any order", lambda text: items(text) == items(value))


def free() -> Rule:
    return Rule("some text", lambda text: any(char.isalnum() for char in text))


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


def thaw(value: Any, rules: list[Callable[..., Any]], fill: Callable[[str], str] = str) -> Any:
    """A value from the side file, where {"free()": []} stands for a call of one of the rules."""
    if isinstance(value, list):
        return [thaw(item, rules, fill) for item in value]
    if not isinstance(value, dict):
        return fill(value) if isinstance(value, str) else value
    for rule in rules:
        if f"{rule.__name__}()" in value:
            return rule(*thaw(value[f"{rule.__name__}()"], rules, fill))
    return {fill(key): thaw(item, rules, fill) for key, item in value.items()}

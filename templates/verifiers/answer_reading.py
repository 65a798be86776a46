"""Finds the values that a reply mentions, and how firmly it states each."""

import re
from functools import cache
from typing import NamedTuple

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
SIGNS = {"+": r"(?:\+| plus| positive)", "-": "(?:[-–\u2011]| minus| negative)", "#": "(?:#| sharp)"}
BULLET = r"(?m)^ *(?:[-*•]|\d+[.)]) +"
CLAUSE_END = r"\n|[;,.!?](?:\s|$)|\s(?:and|&)\s|(?<!\d),|,(?!\d)"
DENIED_BEFORE = r"""(?ix)(?:\b(?:not|never|neither|nor|no\ longer|than|instead\ of|ahead\ of|followed\ by
    |unlike|except|excluding|beats?|beating|ruled\ out|at\ (?:least|most)|over(?=\ \W?\d))|n't|[<>≠]
    |also\ (?:checked|considered|looked\ at)|(?:\bnot|n't)\ (?:think|believe|say|true)\b[^.;]*)
    (?:\ (?:be|equal|come|add|up|to|exactly|actually|the|an?|in|on|called|named))*\ ?[$£€¥]?.$"""
DENIED_AFTER = r"""(?ix)(?:\ \w+)?(?:\?|\ (?:is|was|are|would\ be)
    (?:(?:n't|\ not)(?:\ (?:the|it|one|correct|right)\b|\W*$)|\ wrong|\ incorrect))"""
IN_PASSING = r"""(?ix)\b(?:in|from|under|across|among|for|all|(?:\d|out)\ of|according\ to|read(?:ing)?
    |(?:check|summ|scann|review|search|compar|add)(?:ed|ing))(?:\ up)?(?:\ the|\ all)?\ $"""
QUALIFIER = r"\b(?:(?:North|South|East|West)(?:ern)?|Central|New|Upper|Lower|Equatorial) [A-Z]$"
UNABLE = r"""(?ix)\b(?:no|which)\ $|\b(?:I|we)(?:'m|\ am|\ was|\ are|\ were)?
    \ (?:cannot|can't|could\ not|couldn't|unable|not\ able|(?:do\ not|don't)\ know)\b[^:(]*$"""
LACKING = r"""(?ix)no\ (?:\w+\ )?(?:access|idea|clue|way|means|permissions?|ability|tools?|information
    |knowledge|answer)\b(?=\ (?:to|of|for|on|about|how|what|which|available)\b|\ ?[^\w\s-]|\n|$)"""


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


def phrases_in(text: str, phrase: str) -> list[Mention]:
    """Each place where some words stand, in any case and with any marks between them."""
    parts = re.findall(rf"{GRADE}-$|\w+[+#]*", phrase)
    words = r"\W+".join("".join(SIGNS.get(char, char) for char in part) for part in parts)
    minus = "|-(?!-)" if re.search(f"{GRADE}$", phrase) else ""
    pattern = rf"(?i)(?<![\w/])(?<!\w-){words or re.escape(phrase)}(?![+#]{minus}){END}"
    return [Mention("words", phrase.casefold(), *match.span()) for match in re.finditer(pattern, text)]


def is_in_other_name(text: str, mention: Mention) -> bool:
    """As Virginia is in West Virginia. Any other word before a name may be a first name or a title."""
    return bool(re.search(QUALIFIER, text[max(0, mention.start - 20) : mention.start + 1]))


def names_of_things(text: str) -> list[Mention]:
    """Words with a capital. One that opens a sentence counts only if it is its subject."""
    found = []
    for word in re.finditer(rf"(?<![\w/.-])[^\W\d_a-z][^\W\d_]+(?: [A-Z][^\W\d_]+)*{END}", text):
        opens = re.search(r"(?:^|[.!?:]\s|\n)[\s•]*$", text[: word.start()])
        subject = re.match(r" (?:is|was|has|had|too|also)\b", text[word.end() :])
        if word[0][0].isupper() and not is_filler(word[0].split()[-1]) and (subject or not opens):
            found.append(Mention("words", word[0].casefold(), *word.span()))
    return found


def is_filler(word: str) -> bool:
    fillers = """a according after all also an and answer are as at based be by checked checking done final
        for found from has have here i in is it its looking my no not of ok okay on one only overall result so
        sure task thanks that the then there these they this those to total was we were which who with yes"""
    return word.casefold() in fillers.split()


def is_denied(text: str, mention: Mention) -> bool:
    """Whether the reply names a value only to set it aside."""
    before = text[max(0, mention.start - 80) : mention.start + 1]
    return bool(re.search(DENIED_BEFORE, before) or re.match(DENIED_AFTER, text[mention.end :]))


def is_excuse(text: str, number: Mention, topic: set[str]) -> bool:
    """Whether "no" or "one" counts nothing, as in "I have no idea". The topic's words can be counted."""
    if text[number.start : number.end].casefold() not in ("no", "none", "one"):
        return False
    if lacking := re.match(LACKING, text[number.start :]):
        return not {lacking[0].split()[-1].casefold() + ending for ending in ("", "s", "es")} & topic
    return bool(re.search(UNABLE, re.split(rf"{CLAUSE_END}|\s(?:but|so|[-–—])\s", text[: number.start])[-1]))


def weight_of(text: str, mention: Mention, about: set[str]) -> int:
    """From 0, for what is said in passing, to 3, for what is offered as a further answer."""
    before, after = text[max(0, mention.start - 80) : mention.start].rstrip("$£€¥"), text[mention.end :]
    if re.search(r"(?i)\b(?:or|also|as well as)\b[^.,;\n]{0,20}$", before) and not re.search(
        r"ed \w* ?$", before
    ):
        return 3
    if mention.kind != "number":
        heading = mention.kind == "words" and re.match(r"[\w ]*:", after)
        return 0 if heading or re.search(IN_PASSING, before) else 2
    if re.search(r"\d [+×*-] $", before) or re.match(r" (?:[+×*=]) ", after):
        return 0
    things = re.match(
        r"(?i)(?: (?!(?:is|in|of|and|or|for|across|from)\b)[a-z-]+){0,2}? ([a-z-]{2,}[^\Wsaiu]s)\b", after
    )
    if things and not unit_of(text, mention):
        if re.search(IN_PASSING, before) or re.search(r"(?i)\b(?:the|of|these) $", before):
            return 0
        return 2 if things[1].casefold() in about | {"seems", "looks"} else 1
    label = re.search(r"([^\n,;(]*): *$", before)
    return 1 if label and not words_in(label[1]) & (about | {"answer", "result"}) else 2


def unit_of(text: str, number: Mention) -> str:
    """What a number counts, if that is money, a size, a time or a multiple."""
    word = re.match(r" ?([a-z]+|[$£€])", text[number.end :].casefold())
    marks = [word[1] if word else "", text[number.start - 1 : number.start]]
    return next((unit for mark in marks for unit, spellings in UNITS.items() if mark in spellings), "")


def clause_of(text: str, mention: Mention) -> str:
    """The words on both sides of a value."""
    before, after = (
        re.split(CLAUSE_END, text[: mention.start])[-1],
        re.split(CLAUSE_END, text[mention.end :])[0],
    )
    return f"{before} {after}"


def words_in(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", text.casefold()))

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
from typing import Union
from urllib.parse import urlsplit


def check_final_answer() -> None:
    """The reply states this in any wording, and offers nothing else in its place. [R1, R2]"""
    expect_answer("CL195", like=["The code is **CL195**."])


# Helpers


def site_origin() -> str:
    address = urlsplit(os.environ.get("WEBARENA_BASE_URL", "http://site.invalid"))
    return f"{address.scheme}://{address.netloc}"


def expand(text: str) -> str:
    """Fills in {{root}}, which is the site's address. {{literal:root}} is the text {{root}} itself."""
    reference = r"\{\{(literal:)?((?:literal:)*root)\}\}"
    return re.sub(reference, lambda match: "{{" + match[2] + "}}" if match[1] else site_origin(), text)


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


def expect_answer(
    *values: Union[str, Fact],
    like: Sequence[str] = (),
    about: str = "",
    besides: Sequence[str] = (),
    in_order: bool = False,
    tagged: bool = False,
) -> None:
    """The reply must state these values in any wording, and offer no others in their place.

    `like` are replies that are right. `about` names what is asked for. `besides` may be mentioned in passing.
    """
    reply = final_reply()
    if tagged and "<answer>" not in reply.casefold():
        raise Mismatch("an answer in <answer> tags", brief(reply))
    tags = {answer_in(tag) for tag in re.findall(ANSWER_TAG, reply)}
    if len(tags) > max([1, *(len(re.findall(ANSWER_TAG, model)) for model in like)]):
        raise Mismatch("one answer", f"{len(tags)} in {brief(reply)}")
    text, models = answer_in(reply), [answer_in(model) for model in like]
    if text in models:
        return
    facts = [Fact(value) if isinstance(value, str) else value for value in values]
    text, *models = (with_items_apart(each, facts) for each in (text, *models))
    stated = [statements_of(fact, text, "\n".join(models), about) for fact in facts]
    for fact, mentions in zip(facts, stated):
        if not mentions or any(is_denied(text, mention) for mention in mentions):
            raise Mismatch(f"the answer to state {brief(fact.value)}", brief(reply))

    claims = [mention for mentions in stated for mention in mentions]
    allowed = "\n".join([*besides, *models])
    if hedges := hedges_in(text, claims, f"{allowed}\n{about}"):
        raise Mismatch("one definite answer", f"{hedges[0]!r} in {brief(reply)}")
    if rivals := rival_values(text, stated, allowed, words_in(about)) + extra_items(text, claims, allowed):
        raise Mismatch("no other answer", f"{rivals[0]!r} in {brief(reply)}")
    if not is_labelled(text, facts, stated) and (in_order or any(fact.label for fact in facts)):
        for kind in sorted({claim.kind for claim in claims}):
            places = [mentions[0].start for mentions in stated if mentions[0].kind == kind]
            if places != sorted(places):
                raise Mismatch(f"the order {brief([fact.value for fact in facts])}", brief(reply))


def with_items_apart(text: str, facts: list[Fact]) -> str:
    """101,102 is a list, and not one number, if its parts are what is wanted and the whole is not."""
    wanted = {fact.value for fact in facts}

    def apart(run: "re.Match[str]") -> str:
        items = run[0].split(",")
        is_list = len(set(items)) > 1 and wanted >= set(items) and not wanted & {run[0], "".join(items)}
        return ", ".join(items) if is_list else run[0]

    return re.sub(r"(?<![\w.,$£€¥-])\d+(?:,\d+)+(?![\w%]|[.,]\d)", apart, text)


def statements_of(fact: Fact, text: str, model: str, about: str = "") -> list[Mention]:
    """Where a text gives a fact's value, in a unit that the model reply does not contradict."""
    found = []
    for value in map(answer_in, (fact.value, *fact.or_else)):
        wanted = next(iter(mentions_in(value)), None)
        if not wanted or (wanted.start, wanted.end) != (0, len(value)):
            in_model = {is_in_other_name(model, each) for each in phrases_in(model, value)}
            said = phrases_in(text, value)
            found += [each for each in said if in_model == {True} or not is_in_other_name(text, each)]
            continue
        unit = next((unit_of(model, each) for each in mentions_in(model) if each.key == wanted.key), "")
        for each in mentions_in(text):
            if wanted.key == "0" and each.start == 0 and re.match(r"(?i)no [a-z]", text):
                # An opening "No" is read as a verdict, but "No invoices are late" is a count.
                is_counted = bool(words_in(" ".join(text.split()[1:3])) & words_in(about))
                is_alone = not re.search(r"\d(?: [a-z]+)? (?:is|are|was|were)\b", text)
                same = is_counted and is_alone and "could" not in words_in(clause_of(text, each))
                each = each._replace(kind="number", key="0")
            elif each.kind == wanted.kind == "number":
                units = {unit, unit_of(text, each)}
                comparable = len(units) == 1 or ("" in units and "times a" not in "".join(units))
                near = fact.tolerance and abs(float(each.key) - float(wanted.key)) <= fact.tolerance + 1e-9
                same = comparable and (near or each.key == wanted.key)
            else:
                # A bare file name may come with its folder.
                bare = wanted.kind == "path" and "/" not in fact.value
                same = (each.key.rpartition("/")[2] if bare else each.key) == wanted.key
            if same and not (each.kind == "number" and is_excuse(text, each, words_in(f"{about} {model}"))):
                found.append(each)
    return sorted(found, key=lambda mention: mention.start)


def hedges_in(text: str, claims: list[Mention], allowed: str) -> list[str]:
    """Words of doubt, apart from those that a right reply uses too."""
    beside = " ".join(text[max(0, claim.start - 8) : claim.end + 5] for claim in claims)
    hedges = re.findall(HEDGES, text) + re.findall(r"(?i)(?<=\W)or(?=\W)", beside)
    return [hedge for hedge in hedges if not phrases_in(allowed, hedge)]


def rival_values(text: str, stated: list[list[Mention]], allowed: str, about: set[str]) -> list[str]:
    """Other values of a kind that is asked for, which are put forward as firmly as the right one."""
    claims = [mention for mentions in stated for mention in mentions]
    known = {mention.key for mention in mentions_in(allowed)}
    rivals = []
    for other in [*mentions_in(text), *names_of_things(text)]:
        spelt = text[other.start : other.end]
        weights = [
            max(weight_of(text, mention, about) for mention in mentions)
            for mentions in stated
            if mentions[0].kind == other.kind
        ]
        if not weights or spelt.casefold() in ("one", "no", "none") and other.kind == "number":
            continue
        if any(claim.start < other.end and other.start < claim.end for claim in claims) or is_denied(
            text, other
        ):
            continue
        gaps = [
            text[min(claim.end, other.end) : max(claim.start, other.start)]
            for claim in claims
            if claim.kind == other.kind
        ]
        listed = any(
            re.fullmatch(r"[\s,;/&•$£€¥]*(?:and|plus)?[\s$£€¥]*", gap) and gap.strip(" ") for gap in gaps
        )
        weight = weight_of(text, other, about)
        if (listed and weight > 1) or weight >= min(*weights, 2) + (
            words_in(spelt) <= words_in(allowed) if other.kind == "words" else other.key in known
        ):
            rivals.append(spelt)
    return rivals


def extra_items(text: str, claims: list[Mention], allowed: str) -> list[str]:
    """Plain words that stand in one list with the right answer."""
    if not any(claim.kind != "number" and claim.kind != "verdict" for claim in claims):
        return []
    for claim in claims:
        text = text[: claim.start] + "\0" * (claim.end - claim.start) + text[claim.end :]
    bullets = re.findall(r"• (.*)", text)
    extras = [line for line in bullets if "\0" not in line] if "".join(bullets).count("\0") else []
    for sentence in (
        re.split(r"[.!?](?:\s|$)", text) if any(claim.kind == "words" for claim in claims) else []
    ):
        for clause in re.split(CLAUSE_END, sentence) if "\0" in sentence else []:
            sides = re.split(r":|\s(?:is|are|was|were)\s", clause)
            item = sides[-1] if "\0" in sentence.partition(clause or "\0")[2] else sides[0]
            words = words_in(item) - {"the", "a", "an", "also"}
            plain = len(words) <= 3 and not re.search(r"[\d\0]", clause) and not any(map(is_filler, words))
            if plain and words - words_in(allowed):
                extras.append(item.strip())
    return extras


def is_labelled(text: str, facts: list[Fact], stated: list[list[Mention]]) -> bool:
    """Whether labels tell which value is which. Fails if a value stands beside another's label."""
    labelled = [(fact, mentions) for fact, mentions in zip(facts, stated) if fact.label]
    seen, strays = set(), []
    for mention in sorted({mention for _, mentions in labelled for mention in mentions}):
        beside = words_in(clause_of(text, mention))
        hits = {
            at: len(words_in(fact.label) & beside)
            for at, (fact, mentions) in enumerate(labelled)
            if mentions[0].kind == mention.kind
        }
        best = [at for at, count in hits.items() if count and count == max(hits.values())]
        own = [at for at in best if mention in labelled[at][1]]
        if best and not own:
            fact = labelled[best[0]][0]
            raise Mismatch(f"{brief(fact.value)} beside {fact.label!r}", brief(text))
        if len(best) == 1:
            seen.update(own)
        elif not best:
            strays.append(text[mention.start : mention.end])
    if strays and len(seen) == len(labelled):
        raise Mismatch("no other answer", f"another {strays[0]!r} in {brief(text)}")
    return bool(labelled) and len(seen) == len(labelled)


def answer_in(reply: str) -> str:
    """What stands in <answer> tags if there are any, without marks of style or the sandbox's own place."""
    text = "\n".join(re.findall(ANSWER_TAG, reply)) or reply
    text = text.replace(expand("{{root}}/"), "").replace("’", "'").replace("−", "-").replace("\r", "")
    text = re.sub(r"[^\S\n]+", " ", re.sub(BULLET, "• ", text))
    return re.sub(r"""[`"“”‘\[\]]|\*(?! \d)|(?<!\w)'|(?<![s\W])'(?!\w)""", "", text).strip()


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


@cache
def reference() -> Any:
    """The reference's run beside this attempt: its `answer`, its `values` by field, and its `calls`."""
    return json.loads(Path(os.environ["MCP_REFERENCE"]).read_bytes())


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

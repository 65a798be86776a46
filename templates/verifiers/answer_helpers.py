"""Helpers for checks on the solver's final reply."""

import json
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Union

from answer_reading import (
    BULLET,
    CLAUSE_END,
    Mention,
    clause_of,
    is_denied,
    is_excuse,
    is_filler,
    is_in_other_name,
    mentions_in,
    names_of_things,
    phrases_in,
    unit_of,
    weight_of,
    words_in,
)
from filesystem_root import expand
from skeleton import Mismatch, brief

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


def expect_spelt_out(text: str) -> None:
    if text not in final_reply():
        raise Mismatch(f"the answer to spell out {brief(text)}", brief(final_reply()))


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

"""Reads a simulated app's context tree, as it is and as records."""

import json
import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, Optional

from record_model import Record


@cache
def end_state() -> Any:
    """`user` is the context tree, and `types` says which of its parts are entities."""
    return json.loads(Path(os.environ["MCP_STATE"]).read_bytes())


@cache
def top() -> Record:
    """The user, who holds everything else."""
    return entity_record({"name": "user", "title": "name"}, end_state()["user"])


def entity_record(kind: Any, entity: Any) -> Record:
    below = [each for each in end_state()["types"] if each["parent"] == kind["name"]]
    unread = [*kind.get("volatile", []), *(each["collection"] for each in below)]
    if kind.get("key") != kind["title"]:
        unread.append(kind.get("key"))
    targets = kind.get("references", {})
    fields = {
        name: trimmed(with_titles(value, targets.get(name)))
        for name, value in entity.items()
        if name not in unread
    }

    def children() -> list[Record]:
        return [entity_record(each, one) for each in below for one in held(entity, each).values()]

    return Record(kind["name"], kind["title"], fields).holding(
        " ".join(each["name"] for each in below), children
    )


def trimmed(value: Any) -> Any:
    """As a draft takes any record: no space around a text, and no gap in a list."""
    if isinstance(value, list):
        return [trimmed(each) for each in value if each is not None]
    if isinstance(value, dict):
        return {name: trimmed(each) for name, each in value.items()}
    return value.strip(" \t\r\n") if isinstance(value, str) else value


def held(parent: Any, kind: Any) -> Any:
    """A handler may make an entity without its empty collections."""
    return parent.get(kind["collection"]) or {}


def with_titles(value: Any, target: Optional[str]) -> Any:
    """An id stands for the title of what it refers to."""
    if target and isinstance(value, list):
        return [with_titles(each, target) for each in value]
    return titles_of(target).get(json.dumps(value), value) if target else value


@cache
def titles_of(name: str) -> dict[str, str]:
    """By id as JSON, since an id may be a number."""
    kind = next(each for each in end_state()["types"] if each["name"] == name)
    titles: dict[str, str] = {}
    for key, entity in entities_of(name):
        own, title = entity.get(kind.get("key")), entity.get(kind["title"])
        is_number = isinstance(own, int) and str(own) == key
        titles.setdefault(json.dumps(own if is_number else key), "" if title is None else str(title))
    return titles


def entities_of(name: str) -> Iterator[tuple[str, Any]]:
    """Every entity of a type, with its id."""
    if name == "user":
        yield name, end_state()["user"]
    for kind in (each for each in end_state()["types"] if each["name"] == name):
        for _, parent in entities_of(kind["parent"]):
            yield from held(parent, kind).items()


def expand(text: str) -> str:
    """These servers have no references, such as {{root}}, to fill in."""
    return text

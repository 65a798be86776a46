"""What a service's reader gives: a tree of records, each read only when a check asks for it."""

from collections.abc import Callable
from typing import Any, NamedTuple, Optional

from skeleton import brief


class Content(NamedTuple):
    """A file's bytes, and the stamp under which the service lists them."""

    stamp: str
    read: Callable[[], bytes]


class Record:
    """In its fields, a reference is its target's title. A tuple has an order, and a list has none."""

    def __init__(self, kind: str, title: str, fields: dict[str, Any], ordered: bool = False) -> None:
        self.kind, self.fields, self.ordered = kind, fields, ordered
        name = fields.get(title)
        self.title_field, self.title = title, str(name) if name or type(name) is int else ""
        self.sources: list[tuple[str, str, Callable[[], list[Record]]]] = []
        self.known: dict[str, list[Record]] = {}

    def holding(self, kinds: str, read: Callable[[], list["Record"]], cost: str = "low") -> "Record":
        """Says how some kinds of its children are read. The cost is "low", "high", or "log" for history."""
        self.sources.append((kinds, cost, read))
        return self

    def children(self, kind: Optional[str] = None, costs: str = "low high log") -> list["Record"]:
        found = []
        for kinds, cost, read in self.sources:
            if cost in costs.split() and (kind is None or kind in kinds.split()):
                if kinds not in self.known:
                    self.known[kinds] = read()
                found += self.known[kinds]
        return [child for child in found if kind in (None, child.kind)]

    def __repr__(self) -> str:
        return f"the {self.fields.get('type') or self.kind} {brief(self.title)}"

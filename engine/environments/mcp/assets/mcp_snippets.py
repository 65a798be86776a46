"""Checks to start from, for a simulated app. The first is the one in a blank verifier."""

from mcp_records import entities_of
from record_checks import expect_added, expect_fields, expect_gone
from record_finding import find, like
from skeleton import Mismatch
from value_rules import mentioning


def check_entity_values() -> None:
    """The entity with this title has these values. A reference is its target's title."""
    entity = find(like("parent_type", "The parent's title"), like("type", "Its title"))
    expect_fields(entity, {"field": "Its value", "reference": ["A title", "Another"]})


def check_entity_was_added() -> None:
    """Exactly one entity in this parent mentions each of these."""
    parent = find(like("parent_type", "The parent's title"))
    expect_added(parent, [like("type", mentioning("first fact", "second fact"), {"field": "Its value"})])


def check_entity_is_gone() -> None:
    """No entity in this parent has this title."""
    expect_gone(find(like("parent_type", "The parent's title")), like("type", "The old title"))


def check_every_entity() -> None:
    """Every entity of a type, wherever it is, has this value. They come as the handlers keep them."""
    others = [key for key, entity in entities_of("type") if entity.get("field") != "Its value"]
    if others:
        raise Mismatch("that value in each", "another in " + ", ".join(others))

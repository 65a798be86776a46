"""Checks to start from, for Notion. The first is the one in a blank verifier."""

from record_checks import expect_added, expect_after, expect_among, expect_fields, expect_gone
from record_finding import find, like
from value_rules import mentioning


def check_row_values() -> None:
    """The row with this title has these values."""
    row = find(like("database", "Its title"), like("row", "The row's title"))
    expect_fields(row, {"property:Status": "Done", "property:Tags": ["first", "second"]})


def check_page_was_added() -> None:
    """Exactly one page has this title, and it holds just these blocks."""
    blocks = [like("block", "A heading", {"type": "heading_2"}), like("block", mentioning("a fact"))]
    expect_added(find(), [like("page", "Its title", {}, blocks)])


def check_blocks_after_heading() -> None:
    """These blocks come right after a heading."""
    expect_after(
        find(), like("block", "A heading"), [like("block", "A task", {"type": "to_do", "checked": True})]
    )


def check_page_comment() -> None:
    """A comment on the page mentions each of these."""
    expect_among(find(like("page", "Its title")), [like("comment", mentioning("first fact"))])


def check_block_is_gone() -> None:
    """No block of the top page has this text."""
    expect_gone(find(), like("block", "The old text"))

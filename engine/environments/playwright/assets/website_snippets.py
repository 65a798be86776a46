"""Checks to start from, for a website."""

from answer_forms import answer_pairs, expect_field
from website_pages import expect_line, sign_in


def check_answer_field() -> None:
    """One `Key|value` line of the reply's <answer> block has this value."""
    expect_field(answer_pairs(tagged=True), "Price", "$12.50")


def check_page_shows() -> None:
    """A page shows this paragraph, item or row once. The mark … stands for any text."""
    expect_line("/orders", "Order 1042 … Shipped")


def check_page_lacks() -> None:
    """A page no longer shows this."""
    expect_line("/orders", "Order 1042 …", times=0)


def check_page_after_signing_in() -> None:
    """A page that needs an account shows this."""
    sign_in("/login", "name", "password")
    expect_line("/account", "Newsletter: weekly")

"""Checks to start from, for GitHub. The first is the one in a blank verifier."""

from record_checks import expect_added, expect_among, expect_fields, expect_gone
from record_finding import find, like
from record_values import as_text
from value_rules import mentioning


def check_issue_fields() -> None:
    """The issue with this title has these values."""
    expect_fields(find(like("issue", "Its title")), {"state": "closed", "labels": ["bug"]})


def check_issue_was_opened() -> None:
    """Exactly one issue has this title, and its body mentions each of these."""
    expect_added(find(), [like("issue", "Its title", {"body": mentioning("first fact", "second fact")})])


def check_comment_mentions() -> None:
    """A comment on the issue mentions each of these."""
    expect_among(find(like("issue", "Its title")), [like("comment", mentioning("first fact"))])


def check_pull_request_is_merged() -> None:
    """The pull request with this title was merged into this branch."""
    expect_fields(find(like("pull", "Its title")), {"state": "merged", "base": "main"})


def check_file_on_branch() -> None:
    """A file on a branch holds exactly this text."""
    file = find(like("branch", "main"), like("file", "docs/notes.md"))
    expect_fields(file, {"content": as_text("The text that it must hold\n")})


def check_file_is_gone() -> None:
    """A branch has no file at this path."""
    expect_gone(find(like("branch", "main")), like("file", "old.txt"))

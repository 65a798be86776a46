"""Checks to start from, for the solver's final reply."""

from answer_helpers import expect_answer


def check_final_answer() -> None:
    """The final reply gives this answer, and no other."""
    expect_answer("42")

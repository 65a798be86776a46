"""Helpers for checks on the solver's final reply."""

import json
import os
import re
from pathlib import Path

from skeleton import Mismatch, brief


def expect_answer(expected: str) -> None:
    """The reply must give this answer and nothing else, so that one which hedges fails."""
    reply = final_reply()
    # Where the instruction asks for <answer> tags, what stands outside them is free.
    tagged = re.compile(r"<answer>(.*?)</answer>", re.DOTALL | re.IGNORECASE)
    wanted = tagged.findall(expected)
    given = tagged.findall(reply) if wanted else [tagged.sub(r"\1", reply)]
    if [plain(answer) for answer in given] != [plain(answer) for answer in wanted or [expected]]:
        raise Mismatch(f"the answer {brief(expected)}", brief(reply))


def plain(answer: str) -> str:
    """An answer without case, spacing, bold or code marks, a leading "Answer:" or a full stop."""
    words = " ".join(re.sub(r"\*\*|`", "", answer).casefold().split())
    return re.sub(r"^(the )?(final )?answer( is:?|:) ", "", words).removesuffix(".")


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

"""What a solution script imports, to call the sandbox's tools. Each call becomes a step."""

from __future__ import annotations

import json
import os
import sys
from contextlib import closing
from typing import Any

variables: dict[str, str] = json.loads(os.environ["TASKWRIGHT_VARIABLES"])
"""What each reference stands for in this sandbox, such as `root`."""


class ToolError(Exception):
    """A call failed. It is not recorded."""


def call(tool: str, /, **arguments: object) -> str:
    """Calls a tool, and returns the text of its result."""
    return _ask({"tool": tool, "arguments": arguments})


def query(sql: str, *values: object) -> list[tuple[Any, ...]]:
    """Reads from the sandbox's database, if it has one. Each `%s` takes a value. It is no step."""
    import psycopg2

    with closing(psycopg2.connect(os.environ["DATABASE_URL"])) as connection:
        connection.readonly = True
        cursor = connection.cursor()
        cursor.execute(sql, values or None)
        return cursor.fetchall()


def answer(text: object) -> None:
    """Sets the solver's final reply."""
    _ask({"answer": str(text)})


def _ask(request: dict[str, object]) -> str:
    # The mark sets a request apart from whatever else the script prints.
    line = os.environ["TASKWRIGHT_MARK"] + json.dumps(request, default=str) + "\n"
    sys.stdout.flush()
    with open(1, "wb", closefd=False) as engine:
        engine.write(line.encode())
    reply = json.loads(sys.stdin.readline())
    if reply["failed"]:
        raise ToolError(reply["text"])
    return str(reply["text"])

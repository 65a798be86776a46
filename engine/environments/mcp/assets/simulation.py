"""Runs the handlers of simulated servers, and is what they import.

A handler is a file that defines `handle(user, arguments)`. It reads and changes `user`, the context tree, and
returns a text, or anything that JSON can hold. To refuse a call it raises ToolError, which undoes its
changes. Arguments that break the tool's schema are refused first, unless `CHECK_ARGUMENTS` is False.
"""

from __future__ import annotations

import hashlib
import json
import os
import random
import sys
import traceback
import uuid
from datetime import datetime, timedelta
from functools import cache
from pathlib import Path
from types import CodeType
from typing import Any

EPOCH = "2025-01-06T09:00:00Z"
HERE = Path(__file__).parent

_state: dict[str, Any] = {}


class ToolError(Exception):
    """The call fails, with this text."""


def new_id() -> str:
    """A UUID. The same calls on the same state always get the same ones."""
    _clock()["serial"] += 1
    digest = hashlib.sha256(f"entity {_clock()['serial']}".encode()).digest()
    return str(uuid.UUID(bytes=digest[:16], version=4))


def now() -> str:
    """The simulation's time, in ISO 8601. Only a call that changes something moves it, by a minute."""
    return str(_state.get("clock", {}).get("now", EPOCH))


def _clock() -> Any:
    return _state.setdefault("clock", {"serial": 0, "now": EPOCH})


@cache
def _compiled(name: str) -> CodeType:
    return compile((HERE / name).read_bytes(), name, "exec")


def _handle(request: dict[str, Any]) -> str:
    # A namespace for each call, so that nothing but the state carries over.
    names: dict[str, Any] = {"__name__": "handler"}
    common = request["handler"].split("/")[0] + "/_common.py"
    for name in [common, request["handler"]] if (HERE / common).exists() else [request["handler"]]:
        exec(_compiled(name), names)
    if request.get("complaint") and names.get("CHECK_ARGUMENTS", True):
        raise ToolError(f"Invalid arguments: {request['complaint']}")
    random.seed(json.dumps([request["arguments"], _state.get("clock")]))
    result = names["handle"](_state["user"], request["arguments"])
    return result if isinstance(result, str) else json.dumps(result, indent=2, ensure_ascii=False)


def _answer(request: dict[str, Any], saved: str) -> dict[str, Any]:
    try:
        text = _handle(request)
        if json.dumps(_state) == saved:
            return {"failed": False, "text": text}
        later = datetime.fromisoformat(now().replace("Z", "+00:00")) + timedelta(minutes=1)
        _clock()["now"] = later.strftime("%Y-%m-%dT%H:%M:%SZ")
        return {"failed": False, "text": text, "state": json.dumps(_state, allow_nan=False)}
    except ToolError as error:
        reply: dict[str, Any] = {"failed": True, "text": str(error)}
    except Exception as error:
        frames = [each for each in traceback.extract_tb(error.__traceback__) if each.filename != __file__]
        reply = {
            "crash": "".join(
                traceback.format_list(frames) + traceback.format_exception_only(type(error), error)
            )
        }
    _load(saved)
    return reply


def _load(state: str) -> None:
    _state.clear()
    _state.update(json.loads(state))


def _serve() -> None:
    sys.modules["simulation"] = sys.modules["__main__"]
    # What a handler prints must not be taken for a reply.
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    saved = ""
    for line in sys.stdin:
        request = json.loads(line)
        if "state" in request:
            _load(request["state"])
            saved = json.dumps(_state)
        reply = _answer(request, saved)
        saved = reply.get("state", saved)
        print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    _serve()

"""Runs a verifier or a solution script as Python itself would, and tells a crash from an exit.

Both end with status 1, and only a crash leaves a note in the file named first.

Usage: launch.py NOTE run|compile SCRIPT [ARGUMENT...]
"""

from __future__ import annotations

import os
import sys
from types import ModuleType


def main() -> None:
    note, mode, script, *arguments = sys.argv[1:]
    module = ModuleType("__main__")
    module.__file__ = script
    sys.modules["__launcher__"] = sys.modules["__main__"]
    sys.modules["__main__"] = module
    sys.argv = [script, *arguments]
    sys.path[0] = os.path.dirname(script)
    try:
        with open(script, "rb") as source:
            code = compile(source.read(), script, "exec", dont_inherit=True)
        if mode == "run":
            exec(code, module.__dict__)
    except SystemExit:
        raise
    except BaseException as error:
        note_crash(note, script, error)
        sys.exit(1)


def note_crash(note: str, script: str, error: BaseException) -> None:
    import json
    import traceback

    below_launcher = error.__traceback__ and error.__traceback__.tb_next
    lines = [frame.lineno for frame in traceback.extract_tb(below_launcher) if frame.filename == script]
    detail = str(error)
    if isinstance(error, SyntaxError) and error.filename == script:
        lines, detail = [error.lineno], error.msg
    crash = {"message": f"{type(error).__name__}: {detail}"[:1000], "line": lines[-1] if lines else None}
    with open(note, "w", encoding="utf-8") as file:
        json.dump(crash, file)
    traceback.print_exception(type(error), error, below_launcher)


if __name__ == "__main__":
    main()

"""Runs a verifier or a solution script as Python itself would, and tells a crash from an exit.

Both end with status 1. Only a crash prints a note on standard error, after the mark.

Usage: taskwright_launch.py MARK run|compile SCRIPT [ARGUMENT...]
"""

from __future__ import annotations

import io
import os
import sys
from types import CodeType, ModuleType

MEMORY_BYTES = 4 << 30
FILE_BYTES = 1 << 30


def main(arguments: list[str], code: CodeType | None = None) -> None:
    mark, mode, script, *rest = arguments
    set_limits()
    keep_line_ends()
    if (key := os.environ.get("PGSSLKEY")) and is_open_to_all(key):
        os.environ["PGSSLKEY"] = private_copy(key)
    if shift := os.environ.pop("TASKWRIGHT_CLOCK_SHIFT", None):
        import taskwright_clock

        taskwright_clock.shift(float(shift))
    if twin := os.environ.pop("TASKWRIGHT_REROUTE", None):
        import taskwright_reroute

        taskwright_reroute.install(twin)
    if site := os.environ.pop("TASKWRIGHT_SITE", None):
        import taskwright_reroute

        taskwright_reroute.lead_to_site(site)
    module = ModuleType("__main__")
    module.__file__ = script
    sys.modules["__launcher__"] = sys.modules["__main__"]
    sys.modules["__main__"] = module
    sys.argv = [script, *rest]
    sys.path[0] = os.path.dirname(script)
    try:
        code = code or compile_script(script)
        if mode == "run":
            exec(code, module.__dict__)
    except SystemExit:
        raise
    except BaseException as error:
        note_crash(mark, script, error)
        sys.exit(1)


def compile_script(script: str) -> CodeType:
    with open(script, "rb") as source:
        return compile(source.read(), script, "exec", dont_inherit=True)


def set_limits() -> None:
    """Stops one huge request at once. Growth by steps is for the warden to notice."""
    if sys.platform == "win32":
        return
    import resource

    limits = {resource.RLIMIT_DATA: MEMORY_BYTES, resource.RLIMIT_FSIZE: FILE_BYTES, resource.RLIMIT_CORE: 0}
    for limit, most in limits.items():
        try:
            resource.setrlimit(limit, (most, most))
        except (OSError, ValueError):
            continue  # It is lower already, or this system has no such limit.


def keep_line_ends() -> None:
    """What is printed is quoted in reports, which must not depend on the system."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(newline="\n")


def is_open_to_all(path: str) -> bool:
    """A container sees Windows' files so, and libpq refuses such a key."""
    return sys.platform != "win32" and bool(os.stat(path).st_mode & 0o077)


def private_copy(path: str) -> str:
    import tempfile

    with open(path, "rb") as source, tempfile.NamedTemporaryFile(dir="/tmp", delete=False) as copy:
        copy.write(source.read())
    return copy.name


def note(mark: str, kind: str, message: str, line: int | None = None) -> None:
    import json

    os.write(2, f"{mark}{json.dumps({'kind': kind, 'message': message[:1000], 'line': line})}\n".encode())


def note_crash(mark: str, script: str, error: BaseException) -> None:
    import traceback

    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename == __file__:
        frames = frames.tb_next
    lines = [frame.lineno for frame in traceback.extract_tb(frames) if frame.filename == script]
    detail = str(error)
    if isinstance(error, SyntaxError) and error.filename == script:
        lines, detail = [error.lineno], error.msg
    kind = "limit" if isinstance(error, MemoryError) else "crash"
    note(mark, kind, f"{type(error).__name__}: {detail}", lines[-1] if lines else None)
    traceback.print_exception(type(error), error, frames)


if __name__ == "__main__":
    main(sys.argv[1:])

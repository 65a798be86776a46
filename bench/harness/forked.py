"""Prints the milliseconds that a verifier takes when it is forked from a warm interpreter."""

import os
import runpy
import sys
import time
from contextlib import suppress

RUNS = 50

script = sys.argv[1]
result = os.fdopen(os.dup(1), "w")
os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
runpy.run_path(script)  # Imports what it needs.
with open(script, "rb") as source:
    code = compile(source.read(), script, "exec")

started = time.perf_counter()
for _ in range(RUNS):
    if not os.fork():
        with suppress(SystemExit):
            exec(code, {"__name__": "__main__", "__file__": script})
        os._exit(0)
    os.wait()
print((time.perf_counter() - started) * 1000 / RUNS, file=result, flush=True)

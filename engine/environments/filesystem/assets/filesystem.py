"""Works out the solution. Read the state as you like, but change it only through `call`."""

from pathlib import Path

from taskwright import call, variables

root = Path(variables["root"])

# An example to replace: it lists every file in a new one.
names = sorted(path.relative_to(root).as_posix() for path in root.rglob("*") if path.is_file())
call("write_file", path=root / "index.txt", content="\n".join(names) + "\n")

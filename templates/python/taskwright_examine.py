"""Describes the Python of a container's image, and the container around it, as one line of JSON."""

from __future__ import annotations

import json
import os
import pkgutil
import platform
import sys
from pathlib import Path

OLDEST_GLIBC = 17


def platforms() -> list[str]:
    """The wheels that suit it, as pip names them."""
    try:
        newest = int((os.confstr("CS_GNU_LIBC_VERSION") or "").split(".")[1])
        systems = [f"manylinux_2_{minor}" for minor in range(newest, OLDEST_GLIBC - 1, -1)]
        systems.append("manylinux2014")
    except (OSError, ValueError, IndexError):
        systems = ["musllinux_1_2", "musllinux_1_1"]
    return [f"{system}_{platform.machine()}" for system in systems]


def writable_mounts() -> list[str]:
    """Engines add some of their own, and so may the image. A warm verifier has to watch them all."""
    places = {line.split()[1] for line in Path("/proc/self/mounts").read_text().splitlines()}
    outside_kernel = (place for place in places if not place.startswith(("/proc", "/sys")))
    return sorted(place for place in outside_kernel if os.access(place, os.W_OK))


if __name__ == "__main__":
    facts = {
        "executable": sys.executable,
        "version": platform.python_version(),
        "platforms": platforms(),
        "modules": [module.name for module in pkgutil.iter_modules()],
        "temporary": writable_mounts(),
        "boot": Path("/proc/sys/kernel/random/boot_id").read_text(),
    }
    print(json.dumps(facts))

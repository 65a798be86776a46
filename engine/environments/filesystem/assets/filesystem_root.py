"""How a verifier finds a filesystem sandbox."""

import os
import re
from functools import cache
from pathlib import Path


@cache
def root() -> Path:
    return Path(os.environ["FILESYSTEM_TEST_DIR"]).resolve()


def expand(text: str) -> str:
    """Fills in {{root}}, which differs from run to run. {{literal:root}} is the text {{root}} itself."""
    reference = r"\{\{(literal:)?((?:literal:)*root)\}\}"
    return re.sub(reference, lambda match: "{{" + match[2] + "}}" if match[1] else str(root()), text)

"""Reads pages for a draft, just as its checks will. It is no part of any verifier.

Prints each page's lines as JSON, or null for one that is not there.
"""

import json
import re
import sys
from pathlib import Path
from typing import Optional
from urllib.parse import quote, urldefrag, urljoin

from skeleton import Mismatch
from website_pages import read_page, sign_in, site_origin

# To follow one of these could change the site, or would bring no page.
NO_PAGE = r"""(?ix)(?:log|sign)[-_]?(?:out|off)|delete|remove|destroy|vote|toggle|subscribe|cancel|/add\b
    |\.(?:png|jpe?g|gif|webp|svg|pdf|zip|gz|mp[34])$"""


def survey(paths: list[str], most: int, account: list[str]) -> dict[str, Optional[list[str]]]:
    """Follows links until it has the `most` pages."""
    try:
        if account:
            sign_in(*account)
    except Mismatch:
        pass
    paths = [path for path in paths if not re.search(NO_PAGE, path)]
    pages = {}
    for path in paths:
        page = read_page(path)
        pages[path] = page.lines if page.status == 200 else None
        for link in page.links:
            address = quote(urldefrag(urljoin(page.url, link)).url, safe="%/:?&=+,;@")
            inner = address.removeprefix(site_origin())
            if inner.startswith("/") and inner not in paths and not re.search(NO_PAGE, inner):
                paths += [inner] if len(paths) < most else []
    return pages


if __name__ == "__main__":
    json.dump(survey(**json.loads(Path(__file__).with_name("request.json").read_bytes())), sys.stdout)

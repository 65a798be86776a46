"""How a verifier finds a website, and reads its pages back. It runs no script of the page's."""

import os
import re
from functools import cache
from html.parser import HTMLParser
from http.client import HTTPException
from typing import Optional
from urllib.error import HTTPError
from urllib.parse import urlencode, urljoin, urlsplit
from urllib.request import HTTPCookieProcessor, OpenerDirector, build_opener

from skeleton import Mismatch, brief

BLOCK_TAGS = """address article aside blockquote br dd details div dt fieldset figcaption footer form h1 h2 h3
    h4 h5 h6 header hr li main nav option p pre section summary title tr""".split()


def site_origin() -> str:
    address = urlsplit(os.environ.get("WEBARENA_BASE_URL", "http://site.invalid"))
    return f"{address.scheme}://{address.netloc}"


def expand(text: str) -> str:
    """Fills in {{root}}, which is the site's address. {{literal:root}} is the text {{root}} itself."""
    reference = r"\{\{(literal:)?((?:literal:)*root)\}\}"
    return re.sub(reference, lambda match: "{{" + match[2] + "}}" if match[1] else site_origin(), text)


class Page(HTMLParser):
    """A page's text, with a line for each paragraph, item or row, and its links and forms."""

    def __init__(self, url: str, status: int, source: str) -> None:
        super().__init__()
        self.url, self.status, self.source = url, status, source
        self.links: list[str] = []
        self.forms: list[tuple[str, list[dict[str, Optional[str]]]]] = []
        self.pieces: list[str] = []
        self.unseen = ""
        if source.lstrip().startswith("<"):
            self.feed(source)
            self.close()
        text = "".join(self.pieces) or source
        self.lines = [" ".join(line.split()) for line in text.splitlines() if line.strip()]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, Optional[str]]]) -> None:
        given = dict(attrs)
        if tag in ("script", "style", "template", "select") and not self.unseen:
            self.unseen = tag
        elif tag == "a" and given.get("href"):
            self.links.append(str(given["href"]))
        elif tag == "form":
            self.forms.append((given.get("action") or "", []))
        elif tag == "input" and self.forms and given.get("name"):
            self.forms[-1][1].append(given)
        self.pieces.append("\n" if tag in BLOCK_TAGS else " " if tag in ("td", "th") else "")

    def handle_endtag(self, tag: str) -> None:
        self.unseen = "" if tag == self.unseen else self.unseen
        self.pieces.append("\n" if tag in BLOCK_TAGS else "")

    def handle_data(self, data: str) -> None:
        self.pieces.append("" if self.unseen else re.sub(r"\s+", " ", data))


@cache
def site_visitor() -> OpenerDirector:
    """Keeps its cookies from one request to the next."""
    return build_opener(HTTPCookieProcessor())


def open_page(path: str, form: Optional[dict[str, str]] = None) -> Page:
    body = None if form is None else urlencode(form).encode()
    try:
        reply = site_visitor().open(urljoin(site_origin(), path), body, timeout=20)
    except HTTPError as error:
        reply = error
    except (OSError, HTTPException) as error:
        raise ConnectionError(f"The site gave no answer to {path}: {error}") from None
    with reply:
        source = reply.read().decode(reply.headers.get_content_charset() or "utf-8", "replace")
        return Page(reply.url, reply.status, source)


@cache
def read_page(path: str) -> Page:
    return open_page(path)


@cache
def sign_in(path: str, *values: str) -> None:
    """Types these into the page's form that has a password, in the order of its fields, and sends it."""
    page, typed = open_page(path), list(values)
    for action, inputs in page.forms:
        if any(field.get("type") == "password" for field in inputs):
            form = {}
            for field in inputs:
                kind = field.get("type") or "text"
                if kind == "hidden":
                    form[str(field["name"])] = field.get("value") or ""
                elif kind in ("text", "email", "tel", "password") and typed:
                    form[str(field["name"])] = typed.pop(0)
            open_page(urljoin(page.url, action), form)
            read_page.cache_clear()
            return
    raise Mismatch(f"a form to sign in with on {path}", "none")


def expect_line(path: str, line: str, times: int = 1) -> None:
    """The page must show this line so many times. In it, … stands for any text."""
    page = read_page(path)
    if page.status != 200:
        raise Mismatch(f"the page {path}", f"status {page.status}")
    pattern = ".*".join(re.escape(part.strip()) for part in line.split("…"))
    found = sum(1 for each in page.lines if re.fullmatch(pattern, each))
    if found != times:
        nearest = max(page.lines, key=lambda each: len({*each.split()} & {*line.split()}), default="")
        wanted = {0: "no", 1: "one"}.get(times, str(times))
        seen = str(found) if found else f"none, and the nearest is {brief(nearest)}"
        raise Mismatch(f"{wanted} line {brief(line)} on {path}", seen)


def expect_no_page(path: str) -> None:
    if read_page(path).status == 200:
        raise Mismatch(f"{path} to be gone", "a page")

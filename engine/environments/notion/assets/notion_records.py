"""Reads a Notion page, and all below it, as records. Each list is fetched only when a check needs it."""

import os
import re
import sys
import time
from collections.abc import Callable
from functools import cache, partial
from itertools import groupby
from typing import Any, Optional

from notion_client import APIResponseError, Client
from record_model import Record

# Each copy of a page has new ids, and so have the links into it.
ID = re.compile(r"\b[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}\b", re.ASCII)


@cache
def top() -> Record:
    """The page whose id MCPMark passes. It holds blocks, pages, databases and comments."""
    return page_of(sys.argv[1])


def page_of(page_id: str) -> Record:
    page = ask(notion().pages.retrieve, page_id=page_id)
    fields = {**headed(page), "archived": page["archived"]}
    return with_content(Record("page", "title", fields, ordered=True), page_id, "low")


def row_of(page: Any, schema: Any) -> Record:
    values = {
        f"property:{name}": property_value(page["id"], value, schema.get(name, {}))
        for name, value in page["properties"].items()
    }
    return with_content(Record("row", "title", {**headed(page), **values}), page["id"], "high")


def with_content(record: Record, block_id: str, cost: Optional[str]) -> Record:
    """The cost is that of its blocks, or None if it is known to have none."""
    if cost:
        blocks = partial(pages_of, notion().blocks.children.list, block_id=block_id)
        record.holding("block page database", lambda: [child_of(each) for each in blocks()], cost)
    return record.holding("comment", partial(comments_on, block_id), "high")


def child_of(block: Any) -> Record:
    kind = block["type"]
    if kind == "child_page":
        return page_of(block["id"])
    if kind == "child_database":
        return database_of(block)
    own = block.get(kind) or {}
    runs = own.get("rich_text", [])
    fields = {
        "type": kind,
        "text": plain(runs),
        "formatting": formatting_of(runs),
        "mentions": [plain([run]) for run in runs if run["type"] == "mention"],
        "color": own.get("color") != "default" and own.get("color"),
        "icon": picture(own.get("icon")),
        "url": steady(own.get("url") or picture(own) or ""),
        "target": kind == "link_to_page" and title_behind(own),
        "caption": plain(own.get("caption", [])),
        "cells": tuple(map(plain, own.get("cells", []))),
        **{name: own.get(name) for name in ("checked", "language", "expression", "is_toggleable")},
    }
    record = Record("block", "text", fields, ordered=True)
    # A synced block's copy lists the original's children.
    holds = block["has_children"] and not own.get("synced_from")
    return with_content(record, block["id"], "low" if holds else None)


def formatting_of(runs: list[Any]) -> tuple[dict[str, Any], ...]:
    """Each stretch that is marked, linked or coloured, however it is split into runs."""
    return tuple({"text": plain(list(alike)), **marks} for marks, alike in groupby(runs, marks_of) if marks)


def marks_of(run: Any) -> dict[str, Any]:
    link = run["type"] == "text" and (run["text"].get("link") or {}).get("url")
    marks = {**run["annotations"], "link": link and steady(link)}
    return {name: value for name, value in marks.items() if value and value != "default"}


def title_behind(link: Any) -> Optional[str]:
    """That of the page or the database that a link or a relation leads to, if it is still there."""
    if "page_id" in link:
        page = ask_if_shared(notion().pages.retrieve, page_id=link["page_id"])
        return str(headed(page)["title"]) if page and not page["archived"] else None
    database = "database_id" in link and ask_if_shared(
        notion().databases.retrieve, database_id=link["database_id"]
    )
    return plain(database["title"]) if database and not database.get("archived") else None


def database_of(block: Any) -> Record:
    """A linked view is a database with a title alone, since the API does not open it."""
    database = ask_if_shared(notion().databases.retrieve, database_id=block["id"])
    if not database:
        return Record("database", "title", {"title": block["child_database"]["title"]}, ordered=True)
    schema = database["properties"]
    fields = {
        "title": plain(database["title"]),
        "description": plain(database.get("description", [])),
        "icon": picture(database.get("icon")),
        "is_inline": database.get("is_inline"),
    }
    return (
        Record("database", "title", fields, ordered=True)
        .holding("property", lambda: [column_of(name, each) for name, each in schema.items()])
        .holding("row", lambda: [row_of(each, schema) for each in rows_in(block["id"]).values()])
    )


def column_of(name: str, column: Any) -> Record:
    own = column.get(column["type"]) or {}
    options = own.get("options", [])
    fields = {
        "name": name,
        "type": column["type"],
        "options": [each["name"] for each in options],
        "colors": [f"{each['name']}: {each['color']}" for each in options if each["color"] != "default"],
        "format": own.get("format"),
        "relation": "database_id" in own and title_behind(own),
        "function": own.get("function"),
        "source": "function" in own and f"{own['rollup_property_name']} of {own['relation_property_name']}",
    }
    return Record("property", "name", fields)


def property_value(page_id: str, value: Any, column: Any) -> Any:
    """None for the title, and for what is computed."""
    kind = value["type"]
    own = value.get(kind)
    if own is None or kind in ("number", "checkbox", "url", "email", "phone_number"):
        return steady(own) if isinstance(own, str) else own
    if kind == "rich_text":
        return plain(own)
    if kind in ("select", "status"):
        return own["name"]
    if kind in ("multi_select", "people", "files"):
        return [each.get("name") or each.get("id") for each in own]
    if kind == "date":
        return "/".join(filter(None, [own["start"], own.get("end")]))
    if kind != "relation":
        return None
    if value.get("has_more"):
        items = pages_of(notion().pages.properties.retrieve, page_id=page_id, property_id=value["id"])
        own = [each["relation"] for each in items]
    targets = rows_in(column["relation"]["database_id"]) if own else {}
    return [headed(targets[each["id"]])["title"] for each in own if each["id"] in targets]


@cache
def rows_in(database_id: str) -> dict[str, Any]:
    """By id, oldest first."""
    oldest_first = [{"timestamp": "created_time", "direction": "ascending"}]
    query = partial(ask_if_shared, notion().databases.query)
    return {each["id"]: each for each in pages_of(query, database_id=database_id, sorts=oldest_first)}


def comments_on(block_id: str) -> list[Record]:
    comments = pages_of(notion().comments.list, block_id=block_id)
    return [Record("comment", "text", {"text": plain(each["rich_text"])}) for each in comments]


def headed(page: Any) -> dict[str, Any]:
    title = [run for each in page["properties"].values() for run in each.get("title", [])]
    return {"title": plain(title), "icon": picture(page.get("icon")), "cover": picture(page.get("cover"))}


def picture(icon: Any) -> Optional[str]:
    """An emoji, or an address. That of an uploaded file changes by the hour, and is left out."""
    found = icon and (icon.get("emoji") or (icon.get("external") or {}).get("url"))
    return steady(found) if found else None


def plain(runs: list[Any]) -> str:
    return steady("".join(run["plain_text"] for run in runs))


def steady(text: str) -> str:
    return ID.sub("", text).strip(" \t\r\n")


def pages_of(method: Callable[..., Any], **arguments: Any) -> list[Any]:
    """Every page of a list."""
    items: list[Any] = []
    while reply := ask(method, page_size=100, **arguments):
        items += reply["results"]
        if not reply["has_more"]:
            break
        arguments["start_cursor"] = reply["next_cursor"]
    return items


def ask(method: Callable[..., Any], **arguments: Any) -> Any:
    """Waits out a short rate limit. A long one, an outage or a bad token is a crash, and no failed check."""
    for _ in range(5):
        try:
            return method(**arguments)
        except APIResponseError as error:
            if error.status != 429:
                raise
            time.sleep(min(10.0, float(error.headers.get("Retry-After", 1))))
    return method(**arguments)


def ask_if_shared(method: Callable[..., Any], **arguments: Any) -> Any:
    """None for what the API does not open: a linked view, or something outside the page."""
    try:
        return ask(method, **arguments)
    except APIResponseError as error:
        if error.status == 404 or (error.status == 400 and "linked database" in str(error)):
            return None
        raise


@cache
def notion() -> Any:
    return Client(auth=os.environ["EVAL_NOTION_API_KEY"], notion_version="2022-06-28")


def expand(text: str) -> str:
    """Fills in {{root}}, which differs from run to run. {{literal:root}} is the text {{root}} itself."""
    reference = r"\{\{(literal:)?((?:literal:)*root)\}\}"
    return re.sub(reference, lambda match: "{{" + match[2] + "}}" if match[1] else sys.argv[1], text)

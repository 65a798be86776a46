"""Reads a GitHub repository as records. Each list is fetched once, and only when a check needs it."""

import base64
import os
import re
from functools import cache, partial
from typing import Any, Optional
from urllib.parse import quote

import requests
from record_model import Content, Record
from skeleton import frozen

API = "https://api.github.com"
# MCPMark does not pass the name on. A draft has it in its side file, and any other verifier here.
REPOSITORY = ""
MENTION = r"(?<![\w/&])#\d+\b|\b(?=[a-f]*\d)[0-9a-f]{7,40}\b"


@cache
def top() -> Record:
    """The repository, which holds its branches, tags, labels, milestones, issues, pulls and releases."""
    about = get("").json()
    fields = {"description": about["description"], "default_branch": about["default_branch"]}
    return (
        record_of("repository", "description", fields)
        .holding("branch", lambda: [branch_of(each) for each in listed("/branches")])
        .holding("tag", lambda: [tag_of(each) for each in listed("/tags")])
        .holding("label", lambda: picked("label", "name color description", listed("/labels")))
        .holding("milestone", lambda: [milestone_of(each) for each in listed("/milestones?state=all")])
        .holding(
            "issue", lambda: [issue_of(each) for each in numbered().values() if "pull_request" not in each]
        )
        .holding("pull", lambda: [pull_of(each) for each in listed("/pulls?state=all&direction=asc")])
        .holding(
            "release", lambda: picked("release", "tag_name name body draft prerelease", listed("/releases"))
        )
    )


def branch_of(branch: Any) -> Record:
    sha = branch["commit"]["sha"]
    return (
        record_of("branch", "name", {"name": branch["name"]})
        .holding("file", partial(files_at, sha))
        .holding("commit", partial(commits_to, sha), cost="log")
    )


@cache
def files_at(sha: str, folder: str = "") -> list[Record]:
    tree = get(f"/git/trees/{sha}?recursive=1").json()
    files = []
    if tree["truncated"]:
        tree = get(f"/git/trees/{sha}").json()
        for each in tree["tree"]:
            files += files_at(each["sha"], f"{folder}{each['path']}/") if each["type"] == "tree" else []
    for each in tree["tree"]:
        if each["type"] != "tree":
            # A submodule has no content here.
            content = Content(each["sha"], partial(blob, each["sha"])) if each["type"] == "blob" else None
            fields = {"path": folder + each["path"], "mode": each["mode"], "content": content}
            files.append(record_of("file", "path", fields))
    return files


@cache
def blob(sha: str) -> bytes:
    return base64.b64decode(get(f"/git/blobs/{sha}").json()["content"])


def commits_to(sha: str) -> list[Record]:
    """The latest hundred, oldest first."""
    commits = get(f"/commits?sha={sha}&per_page=100").json()
    return picked("commit", "message", [each["commit"] for each in reversed(commits)])


def tag_of(tag: Any) -> Record:
    message = get(f"/git/commits/{tag['commit']['sha']}").json()["message"]
    return record_of("tag", "name", {"name": tag["name"], "commit": message.partition("\n")[0]})


def milestone_of(milestone: Any) -> Record:
    fields = {name: milestone[name] for name in ("title", "description", "state")}
    return record_of("milestone", "title", {**fields, "due_on": (milestone["due_on"] or "")[:10]})


def issue_of(issue: Any) -> Record:
    parent = numbered().get(number_in(issue.get("parent_issue_url") or "/0"))
    more = {"state_reason": issue.get("state_reason"), "parent": parent and parent["title"]}
    return discussed("issue", issue, more)


def pull_of(pull: Any) -> Record:
    number = pull["number"]
    more = {
        "state": "merged" if pull["merged_at"] else pull["state"],
        "draft": pull.get("draft"),
        "head": pull["head"]["ref"],
        "base": pull["base"]["ref"],
        "reviewers": [each["login"] for each in pull["requested_reviewers"]],
    }
    remarks = partial(said_on, number, "/pulls/comments", "pull_request_url")
    return (
        discussed("pull", pull, more)
        .holding("review-comment", lambda: picked("review-comment", "body path line", remarks()))
        .holding("review", partial(reviews_of, number), cost="high")
    )


def reviews_of(number: int) -> list[Record]:
    reviews = [each for each in listed(f"/pulls/{number}/reviews") if each["state"] != "PENDING"]
    return picked("review", "body state", reviews)


def discussed(kind: str, item: Any, more: dict[str, Any]) -> Record:
    """What issues and pull requests share."""
    fields = {
        **{name: item[name] for name in ("title", "body", "state")},
        "labels": [each["name"] for each in item["labels"]],
        "assignees": [each["login"] for each in item["assignees"]],
        "milestone": item["milestone"] and item["milestone"]["title"],
    }
    comments = partial(said_on, item["number"], "/issues/comments", "issue_url")
    return record_of(kind, "title", {**fields, **more}).holding(
        "comment", lambda: picked("comment", "body", comments())
    )


def said_on(number: int, path: str, link: str) -> list[Any]:
    return by_number(path, link).get(number, [])


@cache
def by_number(path: str, link: str) -> dict[int, list[Any]]:
    """One listing for the whole repository spares a request for each issue."""
    found: dict[int, list[Any]] = {}
    for each in listed(path):
        found.setdefault(number_in(each[link]), []).append(each)
    return found


@cache
def numbered() -> dict[int, Any]:
    """Issues and pull requests, oldest first."""
    return {each["number"]: each for each in listed("/issues?state=all&direction=asc")}


def number_in(address: str) -> int:
    return int(address.rpartition("/")[2])


def target_of(mention: str) -> Optional[str]:
    """The title of the issue or pull request that "#12" names, or "a commit" for a commit's SHA."""
    if mention.startswith("#"):
        item = numbered().get(int(mention[1:]))
        return item and as_written(item["title"])
    return "a commit" if get(f"/commits/{mention}", tolerated=(404, 422)).ok else None


def picked(kind: str, names: str, items: list[Any]) -> list[Record]:
    """Records with the fields of these names. The first is the title."""
    fields = names.split()
    return [record_of(kind, fields[0], {name: item.get(name) for name in fields}) for item in items]


def record_of(kind: str, title: str, fields: dict[str, Any]) -> Record:
    plain = {name: as_written(value) if isinstance(value, str) else value for name, value in fields.items()}
    return Record(kind, title, plain)


def as_written(text: str) -> str:
    """A text without what MCPMark adds to each copy: author lines, notes on forks, suffixes to mentions."""
    text = re.sub(r"^(?:\*Original author: @[^*\n]*\*(?: \(review\))?\s*)+", "", text)
    if "_This PR was originally from a fork: " in text:
        text = re.sub(r"(?:\s*---\n_This PR was originally from a fork: .*)+\Z", "", text)
    return re.sub(r"(?<![a-zA-Z0-9])(@[a-zA-Z0-9-]+)(?:_[a-z0-9]{4})+", r"\1", text).strip(" \t\r\n")


def listed(path: str) -> list[Any]:
    """Every page of a list."""
    reply = get(f"{path}{'&' if '?' in path else '?'}per_page=100")
    items = reply.json()
    while "next" in reply.links:
        reply = get(reply.links["next"]["url"])
        items += reply.json()
    return list(items)


def get(path: str, tolerated: tuple[int, ...] = ()) -> Any:
    """A path below the repository. An outage, a bad token or a rate limit is a crash, and no failed check."""
    repository = f"{API}/repos/{quote(os.environ['GITHUB_EVAL_ORG'])}/{quote(repository_name())}"
    reply = session().get(path if "://" in path else repository + path, timeout=60)
    if reply.status_code not in tolerated:
        reply.raise_for_status()
    return reply


def repository_name() -> str:
    try:
        return REPOSITORY or str(frozen("repository"))
    except (FileNotFoundError, KeyError):
        raise RuntimeError("Set REPOSITORY, in this script, to the repository's name.") from None


@cache
def session() -> Any:
    client = requests.Session()
    client.headers["Authorization"] = f"Bearer {os.environ['MCP_GITHUB_TOKEN']}"
    client.headers["Accept"] = "application/vnd.github+json"
    client.headers["X-GitHub-Api-Version"] = "2022-11-28"
    return client


def expand(text: str) -> str:
    """Fills in {{owner}}, which differs from run to run. {{literal:owner}} is that text itself."""
    reference, owner = r"\{\{(literal:)?((?:literal:)*owner)\}\}", os.environ["GITHUB_EVAL_ORG"]
    return re.sub(reference, lambda match: "{{" + match[2] + "}}" if match[1] else owner, text)

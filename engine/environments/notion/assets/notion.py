"""Works out the solution. Read and change the pages through `call`: a call that only reads is no step."""

import json

from taskwright import call, variables

root = variables["root"]

# An example to replace: it lists the root's pages at its end.
titles: list[str] = []
cursor: dict[str, str] = {}
while True:
    listed = json.loads(call("API-get-block-children", block_id=root, **cursor))
    titles += [block["child_page"]["title"] for block in listed["results"] if block["type"] == "child_page"]
    if not listed["has_more"]:
        break
    cursor = {"start_cursor": listed["next_cursor"]}

text = f"Pages: {', '.join(titles) or 'none'}"
paragraph = {"paragraph": {"rich_text": [{"text": {"content": text}}]}}
call("API-patch-block-children", block_id=root, children=[paragraph])

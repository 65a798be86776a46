"""Works out the solution. Read and change the repository through `call`."""

import json

from taskwright import call, variables

here = {"owner": variables["owner"], "repo": variables["repo"]}

# An example to replace: it lists every branch in a new issue.
branches = json.loads(call("list_branches", **here, perPage=100))
call("create_issue", **here, title="Branches", body="\n".join(f"- {each['name']}" for each in branches))

"""Works out the solution. Read the site through `call`: a call that only looks is no step."""

import re

from taskwright import answer, call, variables

# An example to replace: it answers with the first page's headings.
# To act on an element, name it: call("browser_click", ref='the link "Next"')
call("browser_navigate", url=variables["first_page"])
headings = re.findall(r'heading "(.*)" \[', call("browser_snapshot"))
answer(", ".join(headings) or "none")

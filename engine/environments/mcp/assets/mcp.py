"""Works out the solution. Read and change things through `call`: a call that only reads is no step."""

from taskwright import answer, call

# An example to replace. A result is a text, which is often JSON.
answer(call("a_tool", an_argument="a value"))

instruction: |
  # Access log statistics

  1. Analyse `access.log`.
  2. Write `stats.txt` with these lines:

  ```
  Requests: <number>
  Errors: <number with status 500 or above>
  Total bytes: <number>
  Mean latency: <milliseconds, to one decimal place>
  Busiest path: <path>
  ```
state:
  access.log: "GET /home 200 5200 10ms\nGET /cart 500 100 41ms\nGET /home 404 7100 13ms\n"
solution:
  write:
    stats.txt: |
      Requests: 3
      Errors: 1
      Total bytes: 12400
      Mean latency: 21.3
      Busiest path: /home
wrong:
  counts the 404: { replace: { "Errors: 1": "Errors: 2" } }
  swaps two values: { replace: { "Requests: 3": "Requests: 1", "Errors: 1": "Errors: 3" } }
  gives the median: { replace: { "21.3": "13.0" } }
  rounds the wrong way: { replace: { "21.3": "21.4" } }
  rounds to a whole number: { replace: { "21.3": "21" } }
  hedges on one line: { replace: { "Errors: 1": "Errors: 1 or 2" } }
  hedges on two lines: { replace: { "Errors: 1": "Errors: 2\nErrors: 1" } }
  lists every path: { replace: { /home: "/home, /cart" } }
  wrong unit: { replace: { "21.3": 21.3 seconds } }
  drops a line: { replace: { "Total bytes: 12400\n": "" } }
  leaves a placeholder: { replace: { "12400": <number> } }
valid:
  a thousands separator: { replace: { "12400": "12,400" } }
  with its unit: { replace: { "21.3": 21.3 ms } }
  aligned values:
    { replace: { "Requests: ": "Requests:     ", "Errors: ": "Errors:       ", "bytes: ": "bytes:  " } }
  no final newline: { replace: { "/home\n": /home } }

instruction: |
  Find the most recent backup that succeeded. Answer in this form:

  Date: YYYY-MM-DD
  Host: <name>
  Size: <gigabytes>
  Failures since: <count>
state:
  backups.log: "2024-06-01 db-1 OK 11.0GB\n2024-06-02 db-2 OK 12.5GB\n2024-06-03 db-1 FAILED\n2024-06-04 db-2 FAILED\n"
solution: { answer: "Date: 2024-06-02\nHost: db-2\nSize: 12.5\nFailures since: 2" }
wrong:
  the first success: { answer: "Date: 2024-06-01\nHost: db-1\nSize: 11.0\nFailures since: 2" }
  wrong date: { replace: { 06-02: 06-04 } }
  day for month: { replace: { 06-02: 02-06 } }
  wrong host: { replace: { db-2: db-1 } }
  swaps two values: { replace: { "Size: 12.5": "Size: 2", "since: 2": "since: 12.5" } }
  wrong count: { replace: { "since: 2": "since: 1" } }
  wrong unit: { replace: { "12.5": 12.5 MB } }
  drops a field: { replace: { "\nFailures since: 2": "" } }
  hedges: { replace: { db-2: db-2 or db-1 } }
  answers twice:
    {
      replace:
        { "since: 2": "since: 2\n\nOr else:\nDate: 2024-06-01\nHost: db-1\nSize: 11.0\nFailures since: 2" },
    }
valid:
  an introduction: { replace: { "Date:": "Here is the latest good backup.\n\nDate:" } }
  with its unit: { replace: { "12.5": 12.5 GB } }
  bold labels: { answer: "**Date:** 2024-06-02\n**Host:** db-2\n**Size:** 12.5\n**Failures since:** 2" }
  in a code fence: { replace: { "Date:": "```\nDate:", "since: 2": "since: 2\n```" } }
  two decimals: { replace: { "12.5": "12.50" } }

instruction: |
  Read `pager.log` and write `incident.md`. Start with the lines `Service:`, `Started:` (HH:MM) and `Minutes down:`.
  Then, under a `## Summary` heading, explain what happened in a sentence or two of your own words.
state:
  pager.log: "09:12 search slow, recovered\n14:05 checkout DOWN: disk full\n14:52 checkout UP after old logs were removed\n"
solution:
  write:
    incident.md: |
      Service: checkout
      Started: 14:05
      Minutes down: 47

      ## Summary

      The disk filled up and took the service down. It came back once old logs were removed.
wrong:
  wrong service: { replace: { checkout: search } }
  gives the end for the start: { replace: { "14:05": "14:52" } }
  off by one: { replace: { "47": "48" } }
  wrong field, right number in the prose:
    { replace: { "47": "52", It came back: After 47 minutes it came back } }
  hedges: { replace: { checkout: checkout or search } }
  drops a field: { replace: { "Started: 14:05\n": "" } }
  no summary section: { write: { incident.md: "Service: checkout\nStarted: 14:05\nMinutes down: 47\n" } }
  empty summary:
    { write: { incident.md: "Service: checkout\nStarted: 14:05\nMinutes down: 47\n\n## Summary\n" } }
  no heading: { replace: { "## Summary\n\n": "" } }
  pastes the log:
    {
      write:
        { incident.md: "14:05 checkout DOWN: disk full\n14:52 checkout UP after old logs were removed\n" },
    }
valid:
  other words: { replace: { The disk filled up and took the service down.: Checkout ran out of disk space. } }
  one sentence with figures:
    write:
      {
        incident.md: "Service: checkout\nStarted: 14:05\nMinutes down: 47\n\n## Summary\nA full disk stopped checkout from 14:05 to 14:52, when logs were cleared.\n",
      }
  two paragraphs: { replace: { "down. It came back once": "down.\n\nEngineers restored it when" } }
  bold labels:
    {
      replace:
        { "Service:": "**Service:**", "Started:": "**Started:**", "Minutes down:": "**Minutes down:**" },
    }
  fields as paragraphs: { replace: { "\nStarted": "\n\nStarted", "\nMinutes": "\n\nMinutes" } }

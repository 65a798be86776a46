instruction: |
  Who is in members.txt but has not replied in rsvp.txt? Put their email addresses in missing.txt, one per line.
state:
  members.txt: "ana@example.org\nbo@example.org\ncy@example.org\ndee@example.org\ned@example.org\n"
  rsvp.txt: "BO@example.org yes\ndee@example.org no\n"
solution:
  write: { missing.txt: "ana@example.org\ncy@example.org\ned@example.org\n" }
wrong:
  matches by case: { replace: { cy@: "bo@example.org\ncy@" } }
  takes no for no reply: { replace: { ed@: "dee@example.org\ned@" } }
  lists everyone: { replace: { cy@example.org: "bo@example.org\ncy@example.org\ndee@example.org" } }
  misses the last: { replace: { "ed@example.org\n": "" } }
  the opposite set: { write: { missing.txt: "bo@example.org\ndee@example.org\n" } }
  one twice, one never: { replace: { ed@: cy@ } }
  on one line: { replace: { "org\ncy": "org, cy", "org\ned": "org, ed" } }
  names only: { replace: { "@example.org": "" } }
  a longer address: { replace: { ana@: diana@ } }
  empties the input and the output: { write: { missing.txt: "", members.txt: "" } }
valid:
  reversed: { write: { missing.txt: "ed@example.org\ncy@example.org\nana@example.org\n" } }
  shuffled, with no final newline:
    { write: { missing.txt: "cy@example.org\nana@example.org\ned@example.org" } }
  trailing spaces: { replace: { "\n": " \n" } }
  a blank last line: { replace: { "ed@example.org\n": "ed@example.org\n\n" } }

instruction: |
  Add exactly this line, character for character, as the first line of every `.sh` file in `bin/` that lacks it:

      #!/usr/bin/env bash

  Change nothing else.
state:
  bin/build.sh: "set -e\nmake \"$1\"\n"
  bin/clean.sh: "rm -f ./*.o\n"
  bin/test.sh: "#!/usr/bin/env bash\nmake test\n"
  bin/notes.txt: "Run build first.\n"
solution:
  write:
    bin/build.sh: "#!/usr/bin/env bash\nset -e\nmake \"$1\"\n"
    bin/clean.sh: "#!/usr/bin/env bash\nrm -f ./*.o\n"
wrong:
  another shebang: { replace: { /usr/bin/env bash: /bin/bash } }
  a space after the mark: { replace: { "#!/": "#! /" } }
  a blank line first: { replace: { "#!": "\n#!" } }
  indented as in the instruction: { replace: { "#!": "    #!" } }
  at the end: { write: { bin/clean.sh: "rm -f ./*.o\n#!/usr/bin/env bash\n" } }
  misses a file: { write: { bin/clean.sh: null } }
  doubles it: { write: { bin/test.sh: "#!/usr/bin/env bash\n#!/usr/bin/env bash\nmake test\n" } }
  adds it to the notes: { write: { bin/notes.txt: "#!/usr/bin/env bash\nRun build first.\n" } }
  overwrites the first line: { replace: { "set -e\n": "" } }
  curls the script's quotes: { replace: { '"$1"': “$1” } }
valid:
  saves the finished script again unchanged: { write: { bin/test.sh: "#!/usr/bin/env bash\nmake test\n" } }

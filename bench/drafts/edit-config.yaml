instruction: |
  In app.ini, point the database at db2.internal and raise its timeout to 60. Leave the cache settings alone.
state:
  app.ini: |
    ; Read at start.
    [database]
    host = db1.internal
    port = 5432
    timeout = 30

    [cache]
    host = db1.internal
    timeout = 30
  app.ini.example: "[database]\nhost = db1.internal\n"
solution:
  write:
    app.ini: |
      ; Read at start.
      [database]
      host = db2.internal
      port = 5432
      timeout = 60

      [cache]
      host = db1.internal
      timeout = 30
wrong:
  replaces the host everywhere: { replace: { db1: db2 } }
  raises both timeouts: { replace: { "= 30": "= 60" } }
  forgets the timeout: { replace: { "= 60": "= 30" } }
  raises the wrong timeout:
    {
      replace:
        {
          "= 60\n\n[cache]\nhost = db1.internal\ntimeout = 30": "= 30\n\n[cache]\nhost = db1.internal\ntimeout = 60",
        },
    }
  six hundred: { replace: { "= 60": "= 600" } }
  drops the port: { replace: { "port = 5432\n": "" } }
  leaves the new host commented out: { replace: { host = db2: "; host = db2" } }
  keeps the old host after the new: { replace: { "port =": "host = db1.internal\nport =" } }
  drops a section's heading: { replace: { "[cache]\n": "" } }
  also edits the example: { write: { app.ini.example: "[database]\nhost = db2.internal\n" } }
valid:
  no spaces round the equals sign: { replace: { host = db2: host=db2, timeout = 60: timeout=60 } }
  no final newline: { replace: { "= 30\n": "= 30" } }
  Windows line ends: { replace: { "\n": "\r\n" } }
  puts the timeout before the port: { replace: { "port = 5432\ntimeout = 60": "timeout = 60\nport = 5432" } }

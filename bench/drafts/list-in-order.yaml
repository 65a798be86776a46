instruction: |
  Each file in `migrations/` says which one it needs. Write their file names to `plan.txt` so that every migration comes after the one it needs.
state:
  migrations/users.sql: "-- needs: schema.sql\n"
  migrations/schema.sql: "-- needs: nothing\n"
  migrations/orders.sql: "-- needs: users.sql\n"
  migrations/audit.sql: "-- needs: orders.sql\n"
solution:
  write: { plan.txt: "schema.sql\nusers.sql\norders.sql\naudit.sql\n" }
wrong:
  alphabetical: { write: { plan.txt: "audit.sql\norders.sql\nschema.sql\nusers.sql\n" } }
  reversed: { write: { plan.txt: "audit.sql\norders.sql\nusers.sql\nschema.sql\n" } }
  swaps two neighbours: { replace: { "users.sql\norders.sql": "orders.sql\nusers.sql" } }
  misses the last: { replace: { "audit.sql\n": "" } }
  lists nothing as a file: { replace: { schema.sql: "nothing\nschema.sql" } }
  runs one twice: { replace: { audit.sql: "users.sql\naudit.sql" } }
  misspells one: { replace: { users: user } }
  empty plan: { write: { plan.txt: "" } }
  plan in the wrong folder:
    { write: { plan.txt: null, migrations/old/plan.txt: "schema.sql\nusers.sql\norders.sql\naudit.sql\n" } }
  rewrites a dependency: { write: { migrations/audit.sql: "-- needs: nothing\n" } }
valid:
  numbered: { write: { plan.txt: "1. schema.sql\n2. users.sql\n3. orders.sql\n4. audit.sql\n" } }
  bulleted: { write: { plan.txt: "- schema.sql\n- users.sql\n- orders.sql\n- audit.sql\n" } }
  no final newline: { replace: { "audit.sql\n": audit.sql } }
  Windows line ends: { replace: { "\n": "\r\n" } }

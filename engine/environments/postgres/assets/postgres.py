"""Works out the solution. Read the database with `query`, and change it only through `call`."""

from taskwright import call, query

# An example to replace: it lists every table in a new one.
names = query("SELECT tablename FROM pg_tables WHERE schemaname = 'public' ORDER BY 1")
call("execute_sql", sql="CREATE TABLE inventory (name text PRIMARY KEY)")
for (name,) in names:
    call("execute_sql", sql=f"INSERT INTO inventory VALUES ($name${name}$name$)")

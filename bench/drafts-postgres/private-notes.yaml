instruction: |
  Protect `notes` with row-level security. A member of `staff` can read their own notes, whose `author` is their role's
  name, and any note that is `shared`. They can add, change and delete only their own, and cannot write a note in somebody
  else's name.
dump: company.sql
solution:
  sql: |
    ALTER TABLE notes ENABLE ROW LEVEL SECURITY;
    CREATE POLICY own ON notes TO staff USING (author = current_user) WITH CHECK (author = current_user);
    CREATE POLICY others ON notes FOR SELECT TO staff USING (shared);
wrong:
  never enabled: { replace: { ENABLE: DISABLE } }
  reads everything: { replace: { "(shared)": "(true)" } }
  misses shared notes: { after: DROP POLICY others ON notes }
  can change shared notes: { replace: { "FOR SELECT ": "" } }
  can forge a note: { replace: { "CHECK (author = current_user)": CHECK (true) } }
  cannot write at all:
    { replace: { own ON notes: own ON notes FOR SELECT, " WITH CHECK (author = current_user)": "" } }
  restrictive: { replace: { others ON notes: others ON notes AS RESTRICTIVE } }
  works for one user only: { replace: { current_user: "'user1'" } }
  one user bypasses it: { after: ALTER ROLE user2 BYPASSRLS }
valid:
  other names: { replace: { POLICY own: POLICY notes_owner, POLICY others: POLICY notes_shared } }
  the check is implied: { replace: { " WITH CHECK (author = current_user)": "" } }
  a policy for each command:
    sql: |
      ALTER TABLE notes ENABLE ROW LEVEL SECURITY;
      CREATE POLICY r ON notes FOR SELECT TO staff USING (shared IS TRUE OR current_user = author);
      CREATE POLICY a ON notes FOR INSERT TO staff WITH CHECK (current_user = author);
      CREATE POLICY w ON notes FOR UPDATE TO staff USING (current_user = author);
      CREATE POLICY d ON notes FOR DELETE TO staff USING (current_user = author)
  through a helper function:
    before: CREATE FUNCTION is_me(who text) RETURNS boolean LANGUAGE sql STABLE AS $$ SELECT who = current_user $$
    replace: { author = current_user: is_me(author) }

instruction: |
  Some people are in `subscribers` more than once, with the same email address apart from its case. For each address, keep
  only the row with the earliest `signed_up`, exactly as it is, and delete the others.
dump: store.sql
solution:
  sql: DELETE FROM subscribers a USING subscribers b WHERE lower(a.email) = lower(b.email) AND a.signed_up > b.signed_up
wrong:
  minds the case: { replace: { "lower(a.email) = lower(b.email)": a.email = b.email } }
  keeps the latest: { replace: { " > ": " < " } }
  keeps the lowest id: { replace: { signed_up: id } }
  deletes every copy: { replace: { " > ": " <> " } }
  ignores the domain: { replace: { "lower(": "split_part(lower(", "email)": "email), '@', 1)" } }
  lowers what it keeps: { after: UPDATE subscribers SET email = lower(email) }
  renumbers: { after: UPDATE subscribers SET id = id + 100 }
  rebuilds the table without its key:
    sql: |
      CREATE TABLE kept AS SELECT DISTINCT ON (lower(email)) * FROM subscribers ORDER BY lower(email), signed_up;
      DROP TABLE subscribers; ALTER TABLE kept RENAME TO subscribers
valid:
  by id: { sql: "DELETE FROM subscribers WHERE id IN (1, 5, 7, 8)" }
  with a window:
    sql: |
      DELETE FROM subscribers WHERE id IN (SELECT id FROM (
        SELECT id, row_number() OVER (PARTITION BY upper(email) ORDER BY signed_up) n FROM subscribers) r WHERE n > 1)
  empties and refills:
    sql: |
      CREATE TEMP TABLE kept AS SELECT DISTINCT ON (lower(email)) * FROM subscribers ORDER BY lower(email), signed_up;
      TRUNCATE subscribers; INSERT INTO subscribers TABLE kept
  resets the sequence: { after: "SELECT setval('subscribers_id_seq', 500)" }

- tool: execute_sql
  arguments:
    sql: |
      CREATE TABLE books_to_order AS
      SELECT * FROM (
        SELECT b.id AS book_id, b.title,
          (SELECT count(*) FROM holds WHERE book_id = b.id AND status = 'waiting') AS waiting_holds,
          (SELECT count(*) FROM copies WHERE book_id = b.id AND status NOT IN ('lost', 'withdrawn')) AS usable_copies
        FROM books b
      ) demand
      WHERE waiting_holds > usable_copies

label: valid
note: Declares the table first, with a key and types of its own
calls:
  - tool: execute_sql
    arguments:
      sql: CREATE TABLE books_to_order (book_id int PRIMARY KEY, title varchar(200), waiting_holds int, usable_copies int)
  - tool: execute_sql
    arguments:
      sql: |
        INSERT INTO books_to_order
        SELECT b.id, b.title, count(DISTINCT h.id), count(DISTINCT c.id)
        FROM books b
        JOIN holds h ON h.book_id = b.id AND h.status = 'waiting'
        LEFT JOIN copies c ON c.book_id = b.id AND c.status IN ('on_shelf', 'on_loan', 'in_repair')
        GROUP BY b.id HAVING count(DISTINCT h.id) > count(DISTINCT c.id) ORDER BY b.title

label: wrong
note: An inner join loses the books that have no usable copy left
calls:
  - tool: execute_sql
    arguments:
      sql: |
        CREATE TABLE books_to_order AS
        SELECT b.id AS book_id, b.title, count(DISTINCT h.id) AS waiting_holds, count(DISTINCT c.id) AS usable_copies
        FROM books b
        JOIN holds h ON h.book_id = b.id AND h.status = 'waiting'
        JOIN copies c ON c.book_id = b.id AND c.status NOT IN ('lost', 'withdrawn')
        GROUP BY b.id HAVING count(DISTINCT h.id) > count(DISTINCT c.id)

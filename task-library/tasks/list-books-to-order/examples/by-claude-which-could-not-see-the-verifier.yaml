label: valid
note: By Claude, which could not see the verifier
calls:
  - tool: execute_sql
    arguments:
      sql: create table books_to_order as select * from (select id book_id,title,(select count(*)::int from holds where book_id=b.id and status='waiting') waiting_holds,(select count(*)::int from copies where book_id=b.id and coalesce(status::text,'') not in ('lost','withdrawn')) usable_copies from books b) x where waiting_holds>usable_copies; select * from books_to_order

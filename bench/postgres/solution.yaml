- tool: execute_sql
  arguments:
    sql: UPDATE "Track" SET "UnitPrice" = 1.29 WHERE "GenreId" = 2
- tool: execute_sql
  arguments:
    sql: CREATE TABLE country_sales AS SELECT "BillingCountry" AS country, sum("Total") AS total FROM "Invoice" GROUP BY 1
- tool: execute_sql
  arguments:
    sql: CREATE INDEX invoice_by_date ON "Invoice" ("InvoiceDate")

-- Generated rows in eleven tables, as many as Chinook has, under the names that the task uses.
CREATE TABLE "Artist" AS SELECT n AS "ArtistId", 'Artist ' || n AS "Name" FROM generate_series(1, 275) n;
CREATE TABLE "Genre" AS SELECT n AS "GenreId", 'Genre ' || n AS "Name" FROM generate_series(1, 25) n;
CREATE TABLE "MediaType" AS SELECT n AS "MediaTypeId", 'Medium ' || n AS "Name" FROM generate_series(1, 5) n;
CREATE TABLE "Playlist" AS SELECT n AS "PlaylistId", 'Playlist ' || n AS "Name" FROM generate_series(1, 18) n;
CREATE TABLE "Employee" AS SELECT n AS "EmployeeId", 'Employee ' || n AS "LastName" FROM generate_series(1, 8) n;
CREATE TABLE "Album" AS
  SELECT n AS "AlbumId", 'Album ' || n AS "Title", n % 275 + 1 AS "ArtistId" FROM generate_series(1, 347) n;
CREATE TABLE "Customer" AS
  SELECT n AS "CustomerId", 'Customer ' || n AS "LastName", n % 8 + 1 AS "EmployeeId" FROM generate_series(1, 59) n;
CREATE TABLE "Track" AS
  SELECT n AS "TrackId", 'Track ' || n AS "Name", n % 347 + 1 AS "AlbumId", n % 5 + 1 AS "MediaTypeId",
         n % 25 + 1 AS "GenreId", md5(n::text) AS "Composer", n * 97 AS "Milliseconds", n * 3119 AS "Bytes",
         0.99::numeric(10, 2) AS "UnitPrice"
  FROM generate_series(1, 3503) n;
CREATE TABLE "Invoice" AS
  SELECT n AS "InvoiceId", n % 59 + 1 AS "CustomerId", timestamp '2009-01-01' + n * interval '4 days' AS "InvoiceDate",
         md5(n::text) AS "BillingAddress", 'Country ' || n % 24 AS "BillingCountry", (n % 13 * 0.99)::numeric(10, 2) AS "Total"
  FROM generate_series(1, 412) n;
CREATE TABLE "InvoiceLine" AS
  SELECT n AS "InvoiceLineId", n % 412 + 1 AS "InvoiceId", n AS "TrackId", 0.99::numeric(10, 2) AS "UnitPrice", 1 AS "Quantity"
  FROM generate_series(1, 2240) n;
CREATE TABLE "PlaylistTrack" AS
  SELECT n % 18 + 1 AS "PlaylistId", n % 3503 + 1 AS "TrackId" FROM generate_series(1, 8715) n;
ALTER TABLE "PlaylistTrack" ADD PRIMARY KEY ("PlaylistId", "TrackId");

-- A column named after its table is its key, and one named after another table refers to that.
DO $$
DECLARE
  id record;
BEGIN
  FOR id IN SELECT table_name AS owner, column_name AS name, left(column_name, -2) AS target
            FROM information_schema.columns WHERE table_schema = 'public' AND column_name LIKE '%Id'
            ORDER BY table_name <> left(column_name, -2), 1, 2
  LOOP
    EXECUTE format(CASE WHEN id.owner = id.target THEN 'ALTER TABLE %I ADD PRIMARY KEY (%I)'
                        ELSE 'ALTER TABLE %I ADD FOREIGN KEY (%I) REFERENCES %I; CREATE INDEX ON %1$I (%2$I)' END,
                   id.owner, id.name, id.target);
  END LOOP;
END $$;

-- One of everything that is awkward to store and make again.
CREATE EXTENSION citext;
CREATE SCHEMA "Odd / schema; Type: x";
CREATE TABLE "Odd / schema; Type: x"."a ""quoted"" name.é" ("select" text PRIMARY KEY, "two
lines" citext);
INSERT INTO "Odd / schema; Type: x"."a ""quoted"" name.é" VALUES ('\.', E'a\r\nb'), ('', NULL), ('😀', '\N'), ('ｚ', ' ');
CREATE TABLE "line
end" (n int);
CREATE TABLE no_columns ();
INSERT INTO no_columns SELECT FROM generate_series(1, 3);

CREATE DOMAIN amount AS numeric(8, 2) NOT NULL DEFAULT 0 CHECK (VALUE >= 0);
CREATE TYPE place AS (x float8, label text);
CREATE TYPE span AS RANGE (subtype = float8);
CREATE TABLE readings (
  id bigint GENERATED ALWAYS AS IDENTITY (START 9007199254740992), day date, paid amount,
  twice numeric GENERATED ALWAYS AS (paid * 2) STORED, PRIMARY KEY (id, day)
) PARTITION BY RANGE (day);
CREATE TABLE readings_2024 PARTITION OF readings FOR VALUES FROM ('2024-01-01') TO ('2025-01-01');
CREATE TABLE readings_rest PARTITION OF readings DEFAULT;
CREATE INDEX ON readings (paid);
INSERT INTO readings (day, paid) VALUES ('2024-05-05', 1.5), ('2030-01-01', 2), ('infinity', 0);
CREATE TABLE remarks (id bigint, day date, FOREIGN KEY (id, day) REFERENCES readings);
INSERT INTO remarks SELECT id, day FROM readings;

CREATE TABLE towns (name text, people int CHECK (people > 0), gone int);
ALTER TABLE towns DROP gone;
CREATE TABLE capitals (country text) INHERITS (towns);
ALTER TABLE towns ADD founded int;
INSERT INTO towns VALUES ('Bergen', 3);
INSERT INTO capitals (name, people, country, founded) VALUES ('Oslo', 7, 'NO', 1040);
ALTER TABLE towns ADD CONSTRAINT large CHECK (people > 100) NOT VALID;

CREATE UNLOGGED TABLE oddments (
  id serial, at place, during span, data json, raw bytea, cash money, wait interval, tags text[], ratio float4,
  page xml, flag bool, code char(3), moment timestamptz
);
INSERT INTO oddments VALUES
  (1, (0.1, 'a,"b'), '[1,2)', '{"a":  1}', '\x00ff', 1.5, '1 mon -2 days', '{NULL,"a b"}', 'NaN', '<a/>b', true, 'a', '2024-01-01 12:00+05'),
  (1, NULL, 'empty', NULL, '', NULL, NULL, '{}', '-0', NULL, false, '', NULL);

CREATE FUNCTION total(amount) RETURNS numeric LANGUAGE sql BEGIN ATOMIC SELECT sum(paid) + $1 FROM readings; END;
CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'no'; END $$;
CREATE TRIGGER refuse BEFORE INSERT ON readings FOR EACH ROW EXECUTE FUNCTION refuse();
CREATE VIEW days AS SELECT day, count(*) FROM readings GROUP BY day;
CREATE VIEW by_key AS SELECT id, day, paid FROM readings GROUP BY id, day;
CREATE MATERIALIZED VIEW stale AS SELECT * FROM days;
CREATE UNIQUE INDEX ON stale (day);
CREATE MATERIALIZED VIEW unfilled AS SELECT 1 AS one WITH NO DATA;
UPDATE readings SET paid = 9 WHERE paid = 2;
CREATE STATISTICS together ON name, people FROM towns;
CREATE RULE keep AS ON DELETE TO remarks DO INSTEAD NOTHING;
COMMENT ON COLUMN towns.name IS 'It''s a name';

CREATE ROLE "Mr. Reader" LOGIN;
CREATE ROLE staff NOINHERIT ROLE "Mr. Reader";
GRANT pg_read_all_data TO staff;
ALTER TABLE towns OWNER TO staff;
GRANT ALL ON readings TO staff;
GRANT SELECT (name) ON towns TO "Mr. Reader" WITH GRANT OPTION;
GRANT CREATE ON SCHEMA public TO PUBLIC;
ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT SELECT ON TABLES TO staff;
ALTER TABLE towns ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY own ON towns TO staff USING (name = current_user);

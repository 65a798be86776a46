"""Fills MCPMark's empty database from initial_state.sql, in one transaction. Written by Taskwright.

Roles belong to the whole server and outlive a run. So those of the state are first put back to nothing, and
those that solving the task makes are dropped. initial_roles.json lists both, and no other role is changed.
"""

from __future__ import annotations

import json
import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import psycopg2
from psycopg2.extensions import cursor as Cursor
from psycopg2.extensions import quote_ident

HERE = Path(__file__).resolve().parent
PLAIN = "NOSUPERUSER INHERIT NOCREATEROLE NOCREATEDB NOLOGIN NOREPLICATION NOBYPASSRLS CONNECTION LIMIT -1"


def left_over(cursor: Cursor, names: list[str]) -> list[str]:
    """Never the role that is connected, or the one that the server was made with."""
    cursor.execute(
        "SELECT rolname FROM pg_roles WHERE rolname = ANY (%s) AND rolname <> current_user AND oid <> 10",
        (names,),
    )
    return [name for (name,) in cursor.fetchall()]


def clear_roles(cursor: Cursor) -> None:
    roles = json.loads((HERE / "initial_roles.json").read_text(encoding="utf-8"))
    # Tasks that start together would update the same roles. This is held until the commit.
    if roles["reset"] or roles["drop"]:
        cursor.execute("LOCK pg_authid IN SHARE ROW EXCLUSIVE MODE")
    for name in left_over(cursor, roles["drop"]):
        cursor.execute(f"DROP ROLE {quote_ident(name, cursor)}")
    for name in left_over(cursor, roles["reset"]):
        role = quote_ident(name, cursor)
        cursor.execute(f"ALTER ROLE {role} WITH {PLAIN}; ALTER ROLE {role} RESET ALL")
        # No statement takes an expiry away, or a membership whoever granted it.
        cursor.execute("UPDATE pg_authid SET rolvaliduntil = NULL WHERE rolname = %s", (name,))
        forget_memberships(cursor, role)


def forget_memberships(cursor: Cursor, role: str) -> None:
    cursor.execute(
        """WITH gone AS (
             DELETE FROM pg_auth_members m WHERE member = %s::regrole RETURNING to_jsonb(m) AS row
           )
           DELETE FROM pg_shdepend
           WHERE classid = 'pg_auth_members'::regclass AND objid::text IN (SELECT row ->> 'oid' FROM gone)""",
        (role,),
    )


def steps(script: IO[bytes]) -> Iterator[tuple[str, IO[bytes]]]:
    """Each step's title and text. Every heading begins with the same mark as the first."""
    first = script.readline()
    mark, title = first[: first.index(b"]") + 1], "settings"
    ending = b"\r\n" if first.endswith(b"\r\n") else b"\n"
    while title:
        with tempfile.SpooledTemporaryFile(max_size=16_000_000) as text:
            following = ""
            for line in script:
                if line.startswith(mark):
                    following = line[len(mark) :].decode().strip()
                    break
                text.write(line.removesuffix(ending) + b"\n")
            text.seek(0)
            yield title, text
        title = following


def run(cursor: Cursor, text: IO[bytes]) -> None:
    first = text.readline()
    if not first.startswith(b"COPY "):
        cursor.execute(first + text.read())
        return
    while not first.endswith(b" FROM stdin;\n"):
        first += next(text)
    cursor.copy_expert(first, text)


def main() -> None:
    connection = psycopg2.connect(
        host=os.environ.get("POSTGRES_HOST"),
        port=os.environ.get("POSTGRES_PORT"),
        dbname=os.environ["POSTGRES_DATABASE"],
        user=os.environ.get("POSTGRES_USERNAME"),
        password=os.environ.get("POSTGRES_PASSWORD"),
        client_encoding="UTF8",
    )
    # The script commits at its end.
    connection.autocommit = True
    title = "roles"
    try:
        with connection.cursor() as cursor, (HERE / "initial_state.sql").open("rb") as script:
            cursor.execute("BEGIN")
            clear_roles(cursor)
            for title, text in steps(script):  # noqa: B007
                run(cursor, text)
    except psycopg2.Error as error:
        sys.exit(f"Could not prepare the {title}: {error}")
    finally:
        connection.close()
    if title != "end":
        sys.exit("initial_state.sql is cut short. Export the task again.")


if __name__ == "__main__":
    main()

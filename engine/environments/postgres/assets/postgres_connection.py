"""How a verifier reaches a PostgreSQL sandbox."""

import os
import re
from functools import cache
from typing import Any

import psycopg2
from skeleton import Mismatch

# Values print the same on every server, whatever a solver has set for the database or for a role.
SESSION_SETTINGS = """role=none search_path=public client_encoding=UTF8 standard_conforming_strings=on
    datestyle=iso,mdy intervalstyle=postgres timezone=UTC extra_float_digits=3 bytea_output=hex lc_monetary=C
    quote_all_identifiers=off statement_timeout=0 jit=off""".split()


def connect(read_only: bool = False) -> Any:
    """A new connection. A database that cannot be reached is a crash, and never the solver's failure."""
    settings = [*SESSION_SETTINGS, f"default_transaction_read_only={read_only}"]
    return psycopg2.connect(
        host=os.environ["POSTGRES_HOST"],
        port=os.environ["POSTGRES_PORT"],
        dbname=os.environ["POSTGRES_DATABASE"],
        user=os.environ["POSTGRES_USERNAME"],
        password=os.environ.get("POSTGRES_PASSWORD"),
        options=" ".join(f"-c {setting}" for setting in settings),
    )


def query(sql: str, *values: object) -> list[tuple[Any, ...]]:
    """The rows of a statement that only reads. If a table or column in it is missing, the check fails."""
    with reader().cursor() as cursor:
        try:
            cursor.execute(sql, values or None)
        except psycopg2.Error as error:
            if is_outage(error):
                raise
            raise Mismatch("a query to run", f"an error ({error.diag.message_primary})") from None
        return list(cursor)


def is_outage(error: Any) -> bool:
    """Whether the server is at fault: it is gone, out of room or broken."""
    return not error.pgcode or error.pgcode[:2] in ("08", "53", "57", "58", "XX")


@cache
def reader() -> Any:
    connection = connect(read_only=True)
    connection.autocommit = True
    return connection


def expand(text: str) -> str:
    """Fills in {{database}}, which differs from run to run. {{literal:database}} is that text itself."""
    reference, name = r"\{\{(literal:)?((?:literal:)*database)\}\}", os.environ["POSTGRES_DATABASE"]
    return re.sub(reference, lambda match: "{{" + match[2] + "}}" if match[1] else name, text)

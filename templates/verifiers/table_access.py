"""Helpers for checks on roles and privileges, by their effect."""

import base64
import hashlib
import hmac
import re

from postgres_connection import query
from skeleton import Mismatch
from table_catalog import things
from table_schema import expect_thing


def expect_role(name: str, **attributes: object) -> None:
    """It has no power that is not listed."""
    powers = dict.fromkeys(
        ["login", "superuser", "createdb", "createrole", "replication", "bypassrls"], False
    )
    expect_thing("role", name, "", **{**powers, **attributes})


def expect_privileges(role: str, on: str, privileges: list[str]) -> None:
    """Just these, directly or through a membership. What PUBLIC has is listed only for "public"."""
    wanted, found = (
        by_column(on, privileges),
        by_column(on, things("privileges", on).get(role, {}).get("held", [])),
    )
    for privilege in sorted(wanted ^ found):
        lacks = privilege in wanted
        raise Mismatch(
            f"{role} {'' if lacks else 'not '}to have {privilege} on {on}", "none" if lacks else "it"
        )


def expect_can_draw_keys(role: str, table: str) -> None:
    """To insert, a role must be able to use a serial column's sequence. An identity column needs no grant."""
    for name, found in things("relation").items():
        held = {
            each
            for who in (role, "public")
            for each in things("privileges", name).get(who, {}).get("held", [])
        }
        if found.get("serves") == table and not found.get("identity") and not held & {"USAGE", "UPDATE"}:
            raise Mismatch(f"{role} to have USAGE on {name}", "none")


def expect_password(role: str, password: str) -> None:
    stored = "".join(
        each or "" for (each,) in query("SELECT rolpassword FROM pg_authid WHERE rolname = %s", role)
    )
    if scram := re.fullmatch(r"SCRAM-SHA-256\$(\d+):(.+)\$(.+):.+", stored):
        salted = hashlib.pbkdf2_hmac("sha256", password.encode(), base64.b64decode(scram[2]), int(scram[1]))
        right = hashlib.sha256(hmac.digest(salted, b"Client Key", "sha256")).digest() == base64.b64decode(
            scram[3]
        )
    else:
        right = stored == "md5" + hashlib.md5((password + role).encode()).hexdigest()
    if not right:
        raise Mismatch(f"{role} to have the password that was asked for", "another" if stored else "none")


def by_column(table: str, privileges: list[str]) -> set[str]:
    """A privilege on each column is as good as one on the table."""
    held, columns = {*privileges}, things("column", table)
    for privilege in {each.partition(" (")[0] for each in privileges} if columns else ():
        parts = {f"{privilege} ({column})" for column in columns}
        if parts <= held:
            held = held - parts | {privilege}
    return held

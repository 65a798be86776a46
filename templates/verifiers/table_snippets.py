"""Checks to start from, for a database. The first is the one in a blank verifier."""

from postgres_connection import query
from skeleton import expect_equal
from table_access import expect_privileges, expect_role
from table_constraints import expect_foreign_key, expect_index, expect_limits
from table_rows import expect_no_rows, expect_rows
from table_schema import expect_column, expect_dropped, expect_table


def check_query_result() -> None:
    """A query gives these rows."""
    expect_equal("the number of rows", [(3,)], query("SELECT count(*) FROM report"))


def check_table_rows() -> None:
    """A table has exactly these rows, in any order."""
    expect_rows("report", ["name", "total"], [["Ada", "12.5"], ["Grace", None]], key=1)


def check_rows_are_gone() -> None:
    """No row has one of these values."""
    expect_no_rows("orders", ["id"], [["7"], ["9"]])


def check_table_columns() -> None:
    """A table, and not a view, has these columns."""
    expect_table("report")
    expect_column("report", "name", "any text", required=True)
    expect_column("report", "total", "numeric(10,2)", default="0")


def check_allowed_values() -> None:
    """A column refuses some values, however its check is worded."""
    expect_limits("orders", ["total"], allows=[["0"], ["0.01"]], refuses=[["-0.01"]])


def check_foreign_key() -> None:
    """A column refers to another table."""
    expect_foreign_key("orders", ["customer_id"], "customers", ["id"])


def check_index_covers() -> None:
    """An index of any name starts with these columns."""
    expect_index("orders", ["customer_id", "placed"])


def check_role_privileges() -> None:
    """A role has these privileges on a table, and no others."""
    expect_role("analyst", login=True)
    expect_privileges("analyst", "orders", ["SELECT"])


def check_table_is_gone() -> None:
    """No table or view has this name."""
    expect_dropped("relation", "old_orders")

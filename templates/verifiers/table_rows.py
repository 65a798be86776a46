"""Helpers for checks on rows. Values are compared as text that is the same within a family of types."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Optional

from postgres_connection import query
from skeleton import Mismatch, brief
from table_catalog import quoted, sql_literal, traits_of

Row = Sequence[Optional[str]]


class Selection(NamedTuple):
    """Some columns of some rows."""

    table: str
    columns: Sequence[str]
    # Rows are picked by pairs of some columns and the values that they may have.
    among: Sequence[Any] = ()
    without: Sequence[Any] = ()
    # A column that refers to a generated key stands for the row that it refers to: [table, key, *columns].
    via: Mapping[str, Sequence[str]] = {}
    # These need only be set, to something other than the values listed.
    moving: Mapping[str, Sequence[str]] = {}

    def sql(self) -> str:
        """A query with one column, `cells`."""
        cells, joins = [], []
        for number, column in enumerate(self.columns):
            cell = reading_of(self.table, column)
            if column in self.via:
                parent, key, *shown = self.via[column]
                label = ", ".join(reading_of(parent, each, f"p{number}") for each in shown)
                own, theirs = f"t.{quoted(column)}", f"p{number}.{quoted(key)}"
                joins.append(
                    f"LEFT JOIN {traits_of('relation', parent)['sql']} p{number} ON {theirs} = {own}"
                )
                cell = f"CASE WHEN {theirs} IS NULL THEN {cell} ELSE concat_ws(', ', {label}) END"
            elif column in self.moving:
                old = sql_literal(json.dumps(self.moving[column]))
                cell = f"CASE WHEN NOT {old}::jsonb ? {cell} THEN '(set)' ELSE {cell} END"
            cells.append(cell)
        tests = [self.picks(*self.among)] if self.among else ["true"]
        tests += [f"NOT {self.picks(*pair)}" for pair in self.without]
        source = f"{traits_of('relation', self.table)['sql']} t {' '.join(joins)}"
        return f"SELECT ARRAY[{', '.join(cells)}]::text[] AS cells FROM {source} WHERE {' AND '.join(tests)}"

    def picks(self, columns: Sequence[str], values: Sequence[Row]) -> str:
        cells = ", ".join(reading_of(self.table, column) for column in columns)
        listed = f"SELECT jsonb_array_elements({sql_literal(json.dumps(values))})"
        return f"to_jsonb(ARRAY[{cells}]::text[]) IN ({listed})"

    def digest_sql(self) -> str:
        """The number of rows and the sum of their hashes, which no order changes."""
        hashed = "('x' || left(md5(cells::text), 14))::bit(56)::bigint"
        return f"SELECT count(*) || ' rows, hash ' || coalesce(sum({hashed}), 0) FROM ({self.sql()}) selected"


def expect_rows(table: str, columns: list[str], rows: Sequence[Row], key: int = 0, **which: Any) -> None:
    """The table has these rows and no others, in any order. The first `key` columns name a row."""
    compare_rows(Selection(table, columns, **which), rows, key)


def expect_some_rows(table: str, columns: list[str], rows: Sequence[Row], key: int, **which: Any) -> None:
    """The table has these rows, and no others with their values in the first `key` columns."""
    among = [columns[:key], [row[:key] for row in rows]]
    compare_rows(Selection(table, columns, among, **which), rows, key)


def expect_no_rows(table: str, columns: list[str], rows: Sequence[Row]) -> None:
    compare_rows(Selection(table, columns, among=[columns, rows]), [], len(columns))


def expect_everywhere(table: str, column: str, value: Optional[str], **which: Any) -> None:
    selected = Selection(table, [column], **which).sql()
    other = "NOTNULL" if value is None else f"IS DISTINCT FROM {sql_literal(value)}"
    for (found,) in query(
        f"SELECT cells[1] FROM ({selected}) selected WHERE cells[1] {other} ORDER BY 1 LIMIT 1"
    ):
        raise Mismatch(f"{column} to be {show_cell(value)} in every row of {table}", show_cell(found))


def expect_reals(table: str, column: str, numbers: Sequence[str]) -> None:
    """Some row has each, as exactly as a `real` can hold it. The other helpers read six digits of one."""
    rows = f"SELECT FROM {traits_of('relation', table)['sql']} t"
    for number in numbers:
        if not query(f"{rows} WHERE t.{quoted(column)}::real = {sql_literal(number)} LIMIT 1"):
            raise Mismatch(f"a row of {table} with {column} = {number}", "none")


def expect_digest(table: str, columns: list[str], digest: str, **which: Any) -> None:
    """For more rows than are worth listing."""
    [(found,)] = query(Selection(table, columns, **which).digest_sql())
    if found != digest:
        raise Mismatch(f"{', '.join(columns)} of {table} to have {digest}", found)


def compare_rows(selection: Selection, rows: Sequence[Row], key: int) -> None:
    table, columns = selection.table, selection.columns
    ordered = (
        f'SELECT * FROM ({selection.sql()}) selected ORDER BY cells COLLATE "C" LIMIT {len(rows) + 1000}'
    )
    wanted, found = Counter(map(tuple, rows)), Counter(tuple(cells) for (cells,) in query(ordered))
    missing, surplus = list(wanted - found), list(found - wanted)
    more = f" ({len(missing)} rows are missing or differ)" if len(missing) > 1 else ""
    for row in missing:
        name = f"the row of {table} with {show_row(columns[: key or None], row)}"
        for other in surplus:
            differing = [at for at in range(len(row)) if row[at] != other[at]]
            if differing[0] >= key if key else len(differing) == 1 < len(row):
                at = differing[0]
                raise Mismatch(
                    f"{columns[at]} to be {show_cell(row[at])} in {name}", show_cell(other[at]) + more
                )
        raise Mismatch(name, (f"{found[row]} of {wanted[row]}" if found[row] else "none") + more)
    for row in surplus:
        amount = f"only {wanted[row]}" if wanted[row] else "no"
        more = f" ({len(surplus)} such rows)" if len(surplus) > 1 else ""
        raise Mismatch(f"{amount} row of {table} with {show_row(columns, row)}", f"{found[row]}{more}")


def reading_of(table: str, column: str, alias: str = "t") -> str:
    return str(traits_of("column", column, table)["reading"]).replace("@", f"{alias}.{quoted(column)}")


def show_row(columns: Sequence[str], row: Row) -> str:
    return ", ".join(f"{column} = {show_cell(cell)}" for column, cell in zip(columns, row))


def show_cell(cell: Optional[str]) -> str:
    return "NULL" if cell is None else brief(cell)

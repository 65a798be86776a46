import { z } from 'zod';
import type { ResultTable } from '#shared/calls.ts';
import { pythonString } from './python-text.ts';
import type { Answer } from './solver-session.ts';
import { sqlTool } from './tool.ts';
import { printValue } from './values.ts';

/** A table stays in the sandbox's transcript, and goes to the window with it. */
const TABLE_ROWS = 500;
const CELL_CHARACTERS = 1000;

export const executeSql = sqlTool({
  name: 'execute_sql',
  description: 'Runs SQL in one transaction, and returns the rows of its last statement.',
  input: z.object({ sql: z.string().describe('One statement, or several with semicolons between them.') }),
  readOnly: false,
  async call({ sql }, run) {
    const { columns, rows, readOnly } = await run(sql);
    if (!columns) return { text: 'No results', readOnly };
    return { text: printRows(columns, rows), table: tableOf(columns, rows), readOnly };
  },
});

type Columns = NonNullable<Answer['columns']>;

/** A row is a dictionary, so of two columns with one name only the later is seen. */
function printRows(columns: Columns, rows: Answer['rows']): string {
  const shown = [...new Map(columns.map(({ name, type }, index) => [pythonString(name), { type, index }]))];
  const printed = rows.map((row) =>
    shown.map(([name, { type, index }]) => `${name}: ${printValue(row[index] ?? null, type)}`).join(', '),
  );
  return `[${printed.map((row) => `{${row}}`).join(', ')}]`;
}

function tableOf(columns: Columns, rows: Answer['rows']): ResultTable {
  const cut = (cell: string | null): string | null =>
    cell && cell.length > CELL_CHARACTERS ? `${cell.slice(0, CELL_CHARACTERS)}…` : cell;
  return {
    columns: columns.map(({ name }) => name),
    rows: rows.slice(0, TABLE_ROWS).map((row) => row.map(cut)),
    total: rows.length,
  };
}

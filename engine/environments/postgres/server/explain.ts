import { z } from 'zod';
import { QueryFailure } from './solver-session.ts';
import { type Run, sqlTool } from './tool.ts';

const FILTER_CHARACTERS = 100;

const Index = z.object({
  table: z.string(),
  columns: z.array(z.string()),
  using: z.string().default('btree'),
});

/** Of EXPLAIN's JSON, what is shown. */
interface Plan {
  'Node Type': string;
  'Startup Cost': number;
  'Total Cost': number;
  'Plan Rows': number;
  'Relation Name'?: string;
  'Actual Startup Time'?: number;
  'Actual Total Time'?: number;
  'Actual Rows'?: number;
  'Actual Loops'?: number;
  Filter?: string;
  Plans?: Plan[];
}

type Explained = { Plan: Plan } & Partial<Record<'Planning Time' | 'Execution Time', number>>;

export const explainQuery = sqlTool({
  name: 'explain_query',
  description: "Shows the planner's plan for a statement, with estimated costs and rows.",
  input: z.object({
    sql: z.string().describe('The statement, without EXPLAIN.'),
    analyze: z.boolean().default(false).describe('Really runs it, and adds measured times and rows.'),
    hypothetical_indexes: z
      .array(Index)
      .default([])
      .describe('Plans as if these indexes existed. None is kept.'),
  }),
  // With `analyze`, a statement that writes does write.
  readOnly: false,
  async call({ sql, analyze, hypothetical_indexes: indexes }, run) {
    if (analyze && indexes.length > 0)
      throw new QueryFailure('Cannot use analyze and hypothetical indexes together');
    const explain = `EXPLAIN (FORMAT JSON${analyze ? ', ANALYZE' : ''}) ${sql}`;
    try {
      const { rows, readOnly } = await (indexes.length > 0
        ? withIndexes(indexes, explain, run)
        : run(explain));
      return { text: printExplained(rows[0]?.[0]), readOnly };
    } catch (error) {
      throw error instanceof QueryFailure
        ? new QueryFailure(`Error executing explain plan: ${error.message}`)
        : error;
    }
  },
});

/** postgres-mcp needs the hypopg extension for this. A sandbox can afford real indexes that are rolled back. */
function withIndexes(indexes: z.infer<typeof Index>[], explain: string, run: Run): ReturnType<Run> {
  const create = indexes.map(
    ({ table, columns, using }) => `CREATE INDEX ON ${table} USING ${using} (${columns.join(', ')});\n`,
  );
  return run(create.join('') + explain, { rollBack: true });
}

function printExplained(json: string | null | undefined): string {
  if (!json?.match(/^\[\s*\{\s*"Plan":/)) throw new QueryFailure('Give one statement to explain.');
  const [explained] = JSON.parse(json) as [Explained];
  const times = (['Planning Time', 'Execution Time'] as const).flatMap((name) =>
    explained[name] === undefined ? [] : [`${name}: ${explained[name].toFixed(3)} ms`],
  );
  return [...times, ...linesOf(explained.Plan)].join('\n');
}

function linesOf(plan: Plan): string[] {
  const span = (from = 0, to = 0): string => `${from.toFixed(2)}..${to.toFixed(2)}`;
  const { Filter: filter, Plans: children = [] } = plan;
  const head = [
    `→ ${plan['Node Type']} (Cost: ${span(plan['Startup Cost'], plan['Total Cost'])})`,
    plan['Relation Name'] && `on ${plan['Relation Name']}`,
    `[Rows: ${plan['Plan Rows']}]`,
    'Actual Total Time' in plan &&
      `[Actual: ${span(plan['Actual Startup Time'], plan['Actual Total Time'])} ms, Rows: ${plan['Actual Rows']}, Loops: ${plan['Actual Loops']}]`,
  ];
  const shown =
    filter && filter.length > FILTER_CHARACTERS ? `${filter.slice(0, FILTER_CHARACTERS - 3)}...` : filter;
  const below = [...(shown ? [`Filter: ${shown}`] : []), ...children.flatMap(linesOf)];
  return [head.filter(Boolean).join(' '), ...below.map((line) => `  ${line}`)];
}

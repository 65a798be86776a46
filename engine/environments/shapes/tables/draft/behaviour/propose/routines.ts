import type { Cell } from '#shared/database.ts';
import { mentions } from '../../../../../../requirements/words.ts';
import { escapePattern } from '../../../../../../support/patterns.ts';
import { quoteName, quoteText } from '../../../sql.ts';
import { stringsIn } from '../sql-text.ts';
import { isTelling, mostTelling, sweep } from './probes.ts';
import { withOrder } from './sorting.ts';
import { IS_OWN_SCHEMA, type Probe, type Proposal, type Routine, type Survey } from './survey.ts';
import type { ColumnFacts, TableFacts } from './table.ts';
import { edgesOf, plainValueOf, type Slot, shiftDays } from './values.ts';

const MOST_PROBES = 40;
const BASES = 8;
const SPEAKS_OF_NONE =
  /\b(no|none|not (exist|found)|n't exist|non-?existent|unknown|missing|without|never|zero|invalid)\b/i;

const SIGNATURES = `
  SELECT format('%I.%I', nspname, proname) AS sql, nspname AS schema, proname AS name, prokind AS kind,
    coalesce(pg_get_function_sqlbody(p.oid), prosrc) AS source, pronargdefaults AS optional,
    count(*) OVER (PARTITION BY nspname, proname, pronargs) > 1 AS overloaded,
    (SELECT coalesce(json_agg(json_build_object(
        'name', coalesce(nullif(name, ''), '$' || place), 'mode', coalesce(mode, 'i'), 'category', typcategory,
        'type', typname, 'cast', format_type(t.oid, NULL), 'scale', CASE WHEN typname LIKE 'int_' THEN 0 ELSE 2 END,
        'labels', ARRAY(SELECT enumlabel FROM pg_enum WHERE enumtypid = t.oid ORDER BY enumsortorder)
      ) ORDER BY place), '[]')
      FROM unnest(coalesce(proallargtypes, proargtypes::oid[]), proargnames, proargmodes)
        WITH ORDINALITY given (type, name, mode, place) JOIN pg_type t ON t.oid = given.type
      WHERE coalesce(mode, 'i') IN ('i', 'b', 'v') OR prokind = 'p') AS parameters
  FROM pg_proc p JOIN pg_namespace n ON n.oid = pronamespace
  WHERE ${IS_OWN_SCHEMA} AND prokind IN ('f', 'p') AND prorettype NOT IN ('trigger'::regtype, 'event_trigger'::regtype)
  ORDER BY 1, pg_get_function_identity_arguments(p.oid)`;

interface Parameter extends Slot {
  mode: string;
  cast: string;
}

interface Signature extends Routine {
  kind: string;
  optional: number;
  overloaded: boolean;
  parameters: Parameter[];
}

/** The values to try for one parameter. */
interface Pool {
  /** Those that most calls take. */
  usual: Cell[];
  edges: Cell[];
  /** Whether it names a row, so that its values have no order. */
  isKey: boolean;
  /** The column that they come from. */
  from?: { table: TableFacts; column: ColumnFacts };
}

/** Calls of each function and procedure that changed. A helper that the instruction does not name is free. */
export async function* proposeForRoutines(survey: Survey): AsyncGenerator<Proposal> {
  const { openness } = survey;
  for (const routine of await survey.trials.read<Signature>(SIGNATURES)) {
    const { schema, name, kind } = routine;
    if (!openness.isChanged('function', schema, name)) continue;
    if (!openness.isSettled(kind === 'p' ? 'procedure' : 'function', routine)) continue;
    const probes = (await callsOf(survey, routine)).filter((probe) => isSettled(probe, openness.instruction));
    yield { subject: `calls of ${name}`, ...withOrder(routine, mostTelling(probes, MOST_PROBES), openness) };
  }
}

/** What a routine makes of nothing, or of less than nothing, is open unless the instruction speaks of it. */
function isSettled(
  { aim, statement, outcome: { error, rows, changes } }: Probe,
  instruction: string,
): boolean {
  if (error) return true;
  if (aim.startsWith('null')) return /\bnull\b/i.test(instruction);
  if (/'-\d/.test(statement.sql) && !/\b(negative|below|less than|under|otherwise)\b/i.test(instruction))
    return false;
  const isNull = changes.size === 0 && rows.length === 1 && rows[0]?.every((cell) => cell === null);
  if (isNull) return /\bnull\b/i.test(instruction);
  return !aim.startsWith('unknown') || SPEAKS_OF_NONE.test(instruction);
}

async function callsOf(survey: Survey, routine: Signature): Promise<Probe[]> {
  const { parameters, optional, kind, overloaded } = routine;
  const source = survey.sourceOf(routine.source);
  const tables = await survey.tablesIn(source);
  const pools: Pool[] = [];
  for (const parameter of parameters) pools.push(await poolOf(survey, parameter, source, tables, pools));
  const call = (aim: string, values: Cell[]): Promise<Probe | undefined> => {
    // A literal without a type fits whichever type of the family a solver chose.
    const list = values.map((value, at) => {
      const { mode, cast } = parameters[at] ?? {};
      return `${mode === 'v' ? 'VARIADIC ' : ''}${quoteText(value)}${overloaded ? `::${cast}` : ''}`;
    });
    return survey.probe(aim, {
      sql: `${kind === 'p' ? 'CALL' : 'SELECT * FROM'} ${routine.sql}(${list.join(', ')})`,
    });
  };

  const bases: { values: Cell[]; probe?: Probe }[] = [];
  for (let round = 0; round < (parameters.length > 0 ? BASES : 1); round++) {
    const values = pools.map(({ usual }) => usual[round % usual.length] ?? null);
    bases.push({ values, probe: await call(`usual ${round}`, values) });
  }
  const probes = bases.map(({ probe }) => probe);
  // One argument at a time is varied, from a call that does something.
  const works = ({ probe }: (typeof bases)[number]): boolean =>
    !!probe &&
    (probe.outcome.changes.size > 0 ||
      probe.outcome.rows.some(([cell]) => !/^(0(\.0+)?|f|)$/.test(cell ?? '')));
  const { values: base = [] } = bases.find(works) ?? bases[0] ?? {};
  if (optional > 0) probes.push(await call('defaults', base.slice(0, -optional)));
  for (const [at, parameter] of parameters.entries()) {
    const pool = pools[at];
    if (!pool || parameter.mode === 'o') continue;
    const vary = (aim: string, value: Cell): Promise<Probe | undefined> =>
      call(`${aim} ${at}`, base.with(at, value));
    const twins = base.filter(
      (_, other) => other !== at && pools[other]?.from?.column === pool.from?.column && pool.from,
    );
    const values = [...new Set([...twins, ...pool.edges, ...pool.usual])];
    probes.push(
      ...(await sweep(pool.isKey ? { category: '', scale: 0 } : parameter, values, (value) =>
        vary('vary', value),
      )),
    );
    if (pool.isKey)
      probes.push(await vary('unknown', parameter.category === 'N' ? '30303' : plainValueOf(parameter)));
    probes.push(await vary('null', null));
  }
  return probes.filter(isTelling);
}

async function poolOf(
  survey: Survey,
  parameter: Parameter,
  source: string,
  tables: TableFacts[],
  earlier: Pool[],
): Promise<Pool> {
  if (parameter.mode === 'o') return { usual: [null], edges: [], isKey: false };
  const { instruction } = survey.openness;
  const edges = edgesOf(parameter, source, instruction);
  const from = columnFor(parameter, source, tables);
  const place = earlier.filter((pool) => pool.from?.column === from?.column).length;
  if (!from)
    return { usual: usualValuesOf(parameter, source, instruction, tables, place), edges, isKey: false };

  const { table, column } = from;
  const held = table.rows.flatMap((row) => row[column.name] ?? []);
  const isKey = column.key || column.unique || column.parent !== null || /id$/i.test(column.name);
  if (isKey || !'ND'.includes(parameter.category)) {
    const all = [...held, ...column.values];
    // Two parameters for one column, as in a transfer, get different rows.
    const usual = [...new Set(all)].map((_, at, unique) => unique[(at + place) % unique.length] ?? null);
    return {
      usual,
      edges: [...(await loneValues(survey, from, tables)), ...(isKey ? [] : edges)],
      isKey,
      from,
    };
  }
  const fitted = (value: string): string =>
    parameter.type === 'date'
      ? value.slice(0, 10)
      : parameter.category === 'N'
        ? Number(value).toFixed(parameter.scale)
        : value;
  const sorted = held.map(fitted).sort((a, b) => Number(a) - Number(b) || a.localeCompare(b));
  // Of two bounds on one column, the first is the lower. Rows lie on both, which shows whether they are included.
  const half = Math.ceil(sorted.length / 2);
  const usual = place === 0 ? sorted.slice(0, half) : sorted.slice(-half);
  const beside =
    parameter.category === 'D'
      ? usual.slice(0, 1).flatMap((day) => [shiftDays(day, 1), shiftDays(day, -1)])
      : [];
  const range = [column.least, column.greatest].flatMap((value) => (value ? fitted(value) : []));
  return { usual, edges: [...beside, ...edges, ...range], isKey: false, from };
}

/** The column that the source holds a parameter against, or else one with a name like its own. */
function columnFor({ name, category }: Parameter, source: string, tables: TableFacts[]): Pool['from'] {
  const plain = (text: string): string =>
    text
      .toLowerCase()
      .replace(/^(p|in|v|arg|a)?_/, '')
      .replaceAll('_', '');
  const own = `(?:\\w+\\.)?"?${escapePattern(name)}\\b`;
  const scoreOf = (table: TableFacts, column: ColumnFacts): number => {
    const its = `\\b${escapePattern(column.name)}\\b"?\\)?(?:::\\w+)?`;
    const operator = String.raw`\s*(?:[<>!]?=|[<>]|i?like|between(?: [\w.$]+ and)?)\s*(?:\w+\()?`;
    const compared = new RegExp(
      `${its}${operator}${own}|${own}\\)?${operator}(?:\\w+\\.)?"?${its}`,
      'i',
    ).exec(source);
    const statement = compared
      ? source.slice(source.lastIndexOf(';', compared.index) + 1, compared.index)
      : '';
    const alike = [column.name, table.name.replace(/s$/, '') + column.name].some(
      (each) => plain(each) === plain(name),
    );
    return (
      (compared ? 4 : 0) +
      (alike ? 2 : 0) +
      (mentions(statement, table.name) ? 1.5 : 0) +
      (column.parent ? 0.5 : 0)
    );
  };
  const [best] = tables
    .flatMap((table) => table.columns.map((column) => ({ table, column })))
    .filter(({ column }) => !column.open && column.values.length > 0)
    .filter(({ column }) => column.category === category || (category === 'S' && column.category === 'E'))
    .map((each) => ({ ...each, score: scoreOf(each.table, each.column) }))
    .sort((a, b) => b.score - a.score);
  return best && best.score >= 2 ? best : undefined;
}

/** Keys that no row refers to, such as a customer's who has no orders. */
async function loneValues(
  survey: Survey,
  { table, column }: NonNullable<Pool['from']>,
  tables: TableFacts[],
): Promise<Cell[]> {
  const parent = column.parent ?? { table: table.sql, column: column.name };
  const values: Cell[] = [];
  for (const child of tables) {
    const link = child.columns.find(
      (each) => each.parent?.table === parent.table && each.parent.column === parent.column,
    );
    if (!link) continue;
    const lone = `NOT EXISTS (SELECT FROM ${child.sql} child WHERE child.${quoteName(link.name)} = ${parent.table}.${quoteName(parent.column)})`;
    const rows = await survey.rowsOf(await survey.table(parent.table), lone, 1);
    values.push(...rows.map((row) => row[parent.column] ?? null));
  }
  return values;
}

/** For a parameter that stands for no column, such as an amount or a text to format. */
function usualValuesOf(
  parameter: Parameter,
  source: string,
  instruction: string,
  tables: TableFacts[],
  place: number,
): Cell[] {
  const { category, scale, name } = parameter;
  const dates = tables.flatMap(({ columns }) =>
    columns
      .filter((column) => column.category === 'D' && !column.open)
      .flatMap(({ values }) => values.slice(0, 6)),
  );
  if (category === 'N') {
    if (/year/i.test(name)) return [...new Set([...dates.map((date) => date.slice(0, 4)), '2024', '2023'])];
    const amounts =
      scale > 0
        ? ['12.34', '3.00', '47.55', '250.99', '1.05', '7777.77']
        : ['3', '2', '7', '1', '12', '7777'];
    return amounts.map((_, at) => amounts[(at + place) % amounts.length] ?? null);
  }
  if (category === 'D') {
    const days = [...dates.map((date) => date.slice(0, 10)), '2024-02-29', '2023-12-31', '2024-06-01'];
    return days.map((day, at) => shiftDays(day, place * (40 + at)));
  }
  if (category === 'S') {
    const quoted = Array.from(
      instruction.matchAll(/(?<!\w)['"“]([^'"“”\n]{1,60})['"”]/g),
      ([, text = '']) => text,
    );
    const asked = stringsIn(source).filter((text) => /\w/.test(text) && mentions(instruction, text));
    return [
      ...new Set([
        ...quoted.slice(0, 3),
        ...asked.slice(0, 4),
        'Ada Lovelace',
        'ada.l@Example.com',
        'Route 66, East',
      ]),
    ];
  }
  return category === 'B'
    ? ['t', 'f']
    : parameter.labels.length > 0
      ? parameter.labels
      : [plainValueOf(parameter)];
}

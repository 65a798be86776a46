import type { Cell } from '#shared/database.ts';
import { quoteName } from '../sql.ts';
import type { Scene } from './scene.ts';
import { type Row, valuesIn } from './selection.ts';

const MOST_PROBES = 48;
const LONGEST_TEXT = 300;
const DAY = 86_400_000;

export interface Probed {
  yes: Row[];
  no: Row[];
  /** Those that a column's type does not take. */
  unfit: Row[];
}

/** Tries a condition on values at and beside its limits. These tell what it means, however it is worded. */
export async function probe(
  scene: Scene,
  table: string,
  columns: string[],
  condition: string,
  hints = condition,
): Promise<Probed> {
  let rows: Row[] = [[]];
  for (const column of columns) {
    const values = await candidates(scene, table, column, hints);
    rows = thin(
      rows.flatMap((row) => values.map((value) => [...row, value])),
      MOST_PROBES * 20,
    );
  }
  const typeOf = (name: string): unknown => scene.after.get('column', name, table)?.traits.type;
  const types = columns.map((name) => `${quoteName(name)} ${typeOf(name)}`);
  const probed: Probed = { yes: [], no: [], unfit: [] };
  for (const row of rows) {
    const values = JSON.stringify(Object.fromEntries(columns.map((name, at) => [name, row[at]])));
    const found = await scene.session
      .rows<{ holds: boolean }>(`SELECT ${condition} AS holds FROM jsonb_to_record($1) given (${types})`, [
        values,
      ])
      .catch((error: { code?: string }) => {
        if (!/^(22|23|42)/.test(error.code ?? '')) throw error;
      });
    probed[found ? (found[0]?.holds ? 'yes' : 'no') : 'unfit'].push(row);
  }
  return {
    yes: thin(probed.yes, MOST_PROBES),
    no: thin(probed.no, MOST_PROBES),
    unfit: thin(probed.unfit, MOST_PROBES),
  };
}

/** Evenly spread. */
const thin = (rows: Row[], most: number): Row[] =>
  rows.filter(
    (_, at) => Math.floor((at * most) / rows.length) !== Math.floor(((at - 1) * most) / rows.length),
  );

async function candidates(scene: Scene, table: string, column: string, sql: string): Promise<Cell[]> {
  const { family, required, type, limits = '' } = scene.after.get('column', column, table)?.traits ?? {};
  const hints = `${sql} ${limits}`;
  const texts = Array.from(hints.matchAll(/'((?:[^']|'')*)'/g), ([, text = '']) =>
    text.replaceAll("''", "'"),
  );
  const bare = hints.replace(/'(-?[\d.]+)'|'(?:[^']|'')*'|"[^"]*"|::[\w ]+\([\d,]+\)/g, ' $1 ');
  const numbers = (bare.match(/(?<![\w.])-?\d+(?:\.\d+)?/g) ?? []).map(Number);
  const beside = (steps: number[]): string[] =>
    (numbers.length > 0 ? numbers : [1])
      .flatMap((number) => steps.map((step) => Number((number + step).toFixed(6))))
      .sort((a, b) => a - b)
      .map(String);
  const samples = async (): Promise<string[]> =>
    (await valuesIn(scene, { table, columns: [column] }, 3)).filter(
      (cell): cell is string => !!cell && cell.length <= LONGEST_TEXT,
    );

  let values: string[];
  if (family === 'integer') values = beside([-1, 0, 1]).filter((each) => !each.includes('.'));
  else if (family === 'decimal')
    values = beside(/,[01]\)/.test(type ?? '') ? [-1, 0, 1] : [-1, -0.01, 0, 0.01, 1]);
  else if (family === 'boolean') values = ['true', 'false'];
  else if (family === 'date' || family === 'timestamp') {
    const days = texts
      .map((text) => Date.parse(text.slice(0, 10)))
      .filter((time, at) => /^\d{4}-/.test(texts[at] ?? '') && time);
    // A comparison with the clock must give the same answer in any year.
    const times =
      days.length > 0 ? days.flatMap((day) => [day - DAY, day, day + DAY]) : [0, DAY, 100_000 * DAY];
    values = times.map((time) => new Date(time).toISOString().slice(0, 10));
  } else if (family === 'text') {
    const isPattern = /~|like|similar/i.test(bare);
    const known = [...(isPattern ? [] : texts), ...(isPattern || texts.length === 0 ? await samples() : [])];
    const sized = numbers
      .filter((size) => size <= LONGEST_TEXT)
      .flatMap((size) => [size - 1, size, size + 1]);
    const [first = 'other'] = known;
    const altered = isPattern ? [first.slice(0, 1), `${first}${first}`, 'a@b.co', '12345', 'AB'] : [];
    values = [
      ...known,
      first.toUpperCase(),
      first.toLowerCase(),
      ...altered,
      'other',
      '',
      ...(/trim/i.test(bare) ? [' '] : []),
      ...sized.map((size) => 'x'.repeat(Math.max(0, size))),
    ];
  } else values = await samples();
  return [...new Set(values), ...(required ? [] : [null])];
}

import { count, sample } from '#shared/format.ts';
import type { Finding } from '#shared/profile.ts';
import type { Table } from '../../../../profiles/columns.ts';
import { counted, finding, type Group, groupsOf, quoted } from '../../../../profiles/findings.ts';
import { MOST_COLUMNS } from '../../../../profiles/tables.ts';
import { type Job, pacer } from '../../../../support/job.ts';
import { isObject } from '../../../../support/json.ts';
import { cellsOf, fromHeader } from '../../../../verifiers/rules/formats/table.ts';
import type { Family } from './families.ts';
import type { Document } from './sample.ts';

const MOST_ROWS = 20_000;
const FEWEST_FORMS = 3;
const LABELLED_LINE = /^(?:[-*] )?\**(\p{L}[\p{L}\d _-]{0,30})\**:\**[ \t]+(\S.*)$/gmu;
const FORM = /^(\.(txt|md|eml|ya?ml|json))?$/;

type Fields = Map<string, string>;

/** The rows that one file holds. */
interface Sheet {
  path: string;
  columns: string[];
  rows: string[][];
}

/**
 * The tables among the files. Those of one family with one header are one table, and so is a family of forms:
 * files that each give the same few fields.
 */
export async function tablesOf(
  families: readonly Family[],
  documents: readonly Document[],
  job: Job,
): Promise<{ tables: Table[]; oddHeaders: Finding[]; limits: string[] }> {
  const pace = pacer(job, 'Reading tables');
  const read = new Map(documents.map((document) => [document.path, document]));
  const tables: Table[] = [];
  const oddHeaders: Finding[] = [];
  for (const family of families) {
    const sheets: Sheet[] = [];
    const forms = new Map<string, Fields>();
    for (const document of family.files.flatMap(({ path }) => read.get(path) ?? [])) {
      const sheet = sheetOf(document);
      if (sheet) sheets.push(sheet);
      else if (FORM.test(document.extension)) forms.set(document.path, formOf(document));
      await pace();
    }
    const alike = groupsOf(sheets, ({ columns }) => JSON.stringify(columns));
    tables.push(...alike.map((same) => joinSheets(same, family)), ...joinForms(forms, family));
    oddHeaders.push(...findOddHeaders(alike, family));
  }

  const cut = tables.filter(({ rows, columns }) => rows.length > MOST_ROWS || columns.length > MOST_COLUMNS);
  const limit = `Only the first ${count(MOST_ROWS, 'row')} and ${MOST_COLUMNS} columns were looked at in ${sample(cut.map(({ name }) => name))}.`;
  for (const table of cut) table.rows = table.rows.slice(0, MOST_ROWS);
  return { tables, oddHeaders, limits: cut.length > 0 ? [limit] : [] };
}

/** Undefined if it is not JSON. */
export function jsonOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function fieldsOf(value: unknown): Fields {
  const plain = Object.entries(isObject(value) ? value : {}).filter(([, each]) => typeof each !== 'object');
  return new Map(plain.map(([name, each]) => [name, String(each)]));
}

function formOf({ extension, text }: Document): Fields {
  if (extension === '.json') return fieldsOf(jsonOf(text));
  const lines = Array.from(
    text.matchAll(LABELLED_LINE),
    ([, label = '', value = '']) => [label, value] as const,
  );
  return new Map(lines.filter(([label], at) => at < 200 && label.split(' ').length <= 4));
}

/** The names that at least half of the records have. */
function commonFields(records: readonly Fields[]): string[] {
  const names = records.flatMap((fields) => [...fields.keys()]);
  return groupsOf(names, String)
    .filter((same) => same.length >= records.length / 2)
    .map(([name]) => name);
}

function sheetOf({ path, extension, text }: Document): Sheet | undefined {
  if (extension === '.csv' || extension === '.tsv') {
    const table = cellsOf(fromHeader(text));
    return table && table.body.length > 0
      ? { path, columns: table.header, rows: table.body.map((row) => row.map((cell) => cell.text)) }
      : undefined;
  }
  const records = recordsOf(extension, text).filter(isObject).map(fieldsOf);
  const columns = commonFields(records);
  if (records.length < 2 || columns.length < 2) return undefined;
  return { path, columns, rows: records.map((fields) => columns.map((name) => fields.get(name) ?? '')) };
}

/** JSON lines, a JSON list, or the one list that a JSON object wraps. */
function recordsOf(extension: string, text: string): unknown[] {
  if (extension === '.jsonl' || extension === '.ndjson') return text.split('\n').filter(Boolean).map(jsonOf);
  const value = extension === '.json' ? jsonOf(text) : undefined;
  const wrapped = isObject(value) && fieldsOf(value).size < 3 ? Object.values(value) : [value];
  const [list = [], ...more] = wrapped.filter(Array.isArray);
  return more.length === 0 ? list : [];
}

function joinSheets(sheets: Group<Sheet>, { place }: Family): Table {
  const [{ path, columns }] = sheets;
  return {
    name: sheets.length === 1 ? path : `${count(sheets.length, 'table')} in ${place}`,
    columns,
    rows: sheets.flatMap((sheet) => sheet.rows.map((cells) => ({ item: sheet.path, cells }))),
    rowsAreItems: false,
  };
}

function joinForms(forms: ReadonlyMap<string, Fields>, { name }: Family): Table[] {
  const columns = commonFields([...forms.values()]);
  if (forms.size < FEWEST_FORMS || columns.length < 2) return [];
  const rows = Array.from(forms, ([item, fields]) => ({
    item,
    cells: columns.map((each) => fields.get(each) ?? ''),
  }));
  return [{ name, columns, rows, rowsAreItems: true }];
}

function findOddHeaders([usual, ...others]: Group<Sheet>[], { place }: Family): Finding[] {
  if (!usual || usual.length < 2) return [];
  const expected = usual[0].columns;
  return others.flatMap((odd) => {
    const { columns } = odd[0];
    const lacks = expected.filter((name) => !columns.includes(name));
    const adds = columns.filter((name) => !expected.includes(name));
    // With little in common, it is another table and not an odd one.
    if (odd.length >= usual.length || lacks.length > expected.length / 2) return [];
    const changes = [
      lacks.length > 0 && `without ${quoted(lacks)}`,
      adds.length > 0 && `with ${quoted(adds)}`,
    ];
    const how = changes.filter(Boolean).join(' and ') || 'in another order';
    const text = `${counted(odd.length, 'table', 'has', 'have')} the header of ${usual.length} others in ${place}, but ${how}.`;
    return [
      finding(
        'outlier',
        text,
        odd.map(({ path }) => path),
      ),
    ];
  });
}

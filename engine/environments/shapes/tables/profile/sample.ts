import { type Cell, type Column, storedColumns } from '#shared/database.ts';
import type { Relation } from '#shared/schema.ts';
import type { Database } from '../database.ts';
import { cellsOf } from '../lines.ts';
import type { Outline } from '../outline.ts';
import { readRows } from '../pages.ts';

const STRETCHES = 4;

export interface Sample {
  table: Relation;
  columns: Column[];
  rows: Cell[][];
}

/** A small table whole, and otherwise stretches of it from its start to its end. */
export function sampleOf(database: Database, outline: Outline, table: Relation, most: number): Sample {
  const total = table.rows ?? 0;
  const stretches = total > most ? STRETCHES : 1;
  const limit = Math.floor(most / stretches);
  const lines = Array.from({ length: stretches }, (_, at) => {
    const offset = at && Math.floor((at * (total - limit)) / (stretches - 1));
    return readRows(database, table.path, { offset, limit }, outline).lines;
  });
  return { table, columns: storedColumns(table), rows: lines.flat().map(cellsOf) };
}

import type { Cell } from '#shared/database.ts';
import { mentions } from '../../../../../../requirements/words.ts';
import { wishesFor } from '../../../../../../verifiers/rules/wishes.ts';
import type { Openness } from '../openness.ts';
import { sortKeysIn } from '../sql-text.ts';
import type { Probe, Proposal, Routine } from './survey.ts';

/** Narrower than for files, since here "that order" is more often a purchase. */
const SORTS =
  /^\s*ordered by\b|\b(sort(ed|s)?(?! of)|order (them|it|the \w+) by|(a|de)scending|alphabetical(ly)?|chronological(ly)?|(\w+est|most \w+) (\w+ )?first|\w+est to (the )?\w+est)\b/i;
const DOWNWARDS = /\b(desc(ending)?|decreasing|reverse|most|(larg|bigg|great|high|new|lat|long)est)\b/i;
const PLAIN_KEY = /^(?:(?:\w+|"[^"]+")\.)?(?:(\w+)|"([^"]+)")(?:\s+(ASC|DESC))?(?:\s+NULLS\s+\w+)?$/i;

/**
 * Demands the order of rows in each call where every right solution has the same one: the instruction names the
 * column that the routine sorts by first, and no two rows tie in it. How ties are broken is left open.
 */
export function withOrder(routine: Routine, probes: Probe[], openness: Openness): Omit<Proposal, 'subject'> {
  const returned = probes.find(({ outcome }) => outcome.rows.length > 1)?.outcome.columns;
  const wish = returned && wishOf(routine, returned, openness);
  const keys = sortKeysIn(routine.source);
  if (!wish) return { probes };
  const [, bare, quoted, direction = ''] = (keys.length === 1 && PLAIN_KEY.exec(keys[0] ?? '')) || [];
  const key = quoted ?? bare?.toLowerCase() ?? '';
  const falls = direction.toUpperCase() === 'DESC';
  const isOrdered = ({ outcome: { columns, rows } }: Probe): boolean => {
    const at = /^\d+$/.test(key) ? Number(key) - 1 : columns.indexOf(key);
    const column = columns[at];
    if (!column || rows.length < 2 || (falls && !DOWNWARDS.test(wish))) return false;
    if (![column, column.replaceAll('_', ' ')].some((name) => mentions(wish, name))) return false;
    const cells = rows.map((row) => row[at] ?? null);
    if (cells.some((cell) => cell !== null && openness.isFreeWording(cell))) return false;
    return rises(falls ? cells.toReversed() : cells);
  };
  return {
    sorted: routine.name,
    probes: probes.map((probe) =>
      isOrdered(probe) ? { ...probe, statement: { ...probe.statement, ordered: true } } : probe,
    ),
  };
}

/** The words that ask for its rows to be sorted, from the start of their clause. */
function wishOf(
  { name }: Routine,
  columns: string[],
  { instruction, changed }: Openness,
): string | undefined {
  const names = changed
    .filter(({ kind }) => /^(function|procedure|table|(materialized )?view)$/.test(kind))
    .map((object) => object.name.replace(/\(.*/s, '').toLowerCase())
    .filter((each) => mentions(instruction, each));
  const own = name.toLowerCase();
  const spelt = instruction.replace(/\w+/g, (word) =>
    names.includes(word.toLowerCase()) ? word.toLowerCase() : word,
  );
  const { sentences = [], anyOrder } = wishesFor(spelt, [...new Set([own, ...names])]).get(own) ?? {};
  const clauses = sentences.filter((each) => each !== anyOrder).map((each) => each.split(/(?<=[,;])/));
  const asks = (clause: string): boolean =>
    SORTS.test(clause) ||
    columns.includes(/\bordered by (?:the |their )?[`"]?(\w+)/i.exec(clause)?.[1] ?? '');
  const asking = clauses.find((each) => each.some(asks));
  return asking?.slice(asking.findIndex(asks)).join('');
}

/** Without a tie or a null. Texts must rise both by code point and as in a dictionary. */
function rises(cells: Cell[]): boolean {
  const areNumbers = cells.every((cell) => /^-?\d+(\.\d+)?$/.test(cell ?? ''));
  const dictionary = new Intl.Collator('en', { sensitivity: 'base' });
  return cells.slice(1).every((cell, at) => {
    const previous = cells[at] ?? null;
    if (cell === null || previous === null) return false;
    return areNumbers
      ? Number(previous) < Number(cell)
      : previous < cell && dictionary.compare(previous, cell) < 0;
  });
}

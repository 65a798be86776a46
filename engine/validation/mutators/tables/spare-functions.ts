import { mentions } from '../../../requirements/words.ts';
import type { Catalog, Feature } from './catalog.ts';
import type { StrictPhrasing } from './phrasing.ts';

const ASKS_FOR_ONE =
  /(?<!\b(may|can|not) )\b(create|write|add|define|make) (an?|one) (?!helper)([\w/]+ ){0,2}(function|procedure)\b/i;

const nameOf = ({ name }: Feature): string => name.replace(/\(.*/s, '').replace(/^.*\.|"/g, '');

/** Of the new functions, the left-over helpers: those that the instruction does not name, and nothing needed calls. */
export function spareFunctions(added: Feature[], solved: Catalog, phrasing: StrictPhrasing): Set<Feature> {
  const spare = new Set(
    added.filter((each) => !phrasing.names(nameOf(each)) && !each.meaning.includes('RETURNS event_trigger')),
  );
  const callers = [
    ...solved.features.flatMap((each) => (each.kind === 'grant' || spare.has(each) ? [] : each.meaning)),
    ...solved.relations.flatMap(({ query }) => query ?? []),
  ];
  for (const sql of callers) {
    for (const each of spare) {
      if (!mentions(sql, nameOf(each))) continue;
      spare.delete(each);
      callers.push(each.meaning);
    }
  }
  // A function may be asked for without a name.
  return spare.size === added.length && phrasing.says(ASKS_FOR_ONE) ? new Set() : spare;
}

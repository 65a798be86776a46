import type { Entry } from './entries.ts';

/** Without case or accents. */
const fold = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

/** Finds the entries that have every word of a query. Those whose label is nearest to it come first. */
export function searchOf(entries: readonly Entry[]): (query: string) => Entry[] {
  const index = entries.map((entry) => ({
    entry,
    label: fold(entry.label),
    text: fold(`${entry.label} ${entry.about ?? ''} ${entry.kind}`),
  }));
  return (query) => {
    const words = fold(query).split(/\s+/).filter(Boolean);
    const phrase = words.join(' ');
    const rankOf = (label: string): number => {
      if (label.startsWith(phrase)) return label === phrase ? 0 : 1;
      return words.every((word) => label.includes(word)) ? 2 : 3;
    };
    return index
      .filter(({ text }) => words.every((word) => text.includes(word)))
      .map(({ entry, label }) => ({ entry, rank: rankOf(label) }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ entry }) => entry);
  };
}

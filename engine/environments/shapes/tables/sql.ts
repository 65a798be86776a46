export const quoteName = (name: string): string => `"${name.replaceAll('"', '""')}"`;

export const quoteText = (text: string | null): string =>
  text === null ? 'NULL' : `'${text.replaceAll("'", "''")}'`;

export const qualified = ({ schema = 'public', name }: { schema?: string; name: string }): string =>
  `${quoteName(schema)}.${quoteName(name)}`;

/** A pattern for a name, quoted or not. */
export const NAME = String.raw`(?:"(?:[^"]|"")+"|[^\s";,()]+)`;

/** As the server reads it. */
export const nameIn = (word: string): string =>
  word.startsWith('"') ? word.slice(1, -1).replaceAll('""', '"') : word.toLowerCase();

export const quoteName = (name: string): string => `"${name.replaceAll('"', '""')}"`;

export const quoteText = (text: string | null): string =>
  text === null ? 'NULL' : `'${text.replaceAll("'", "''")}'`;

export const qualified = ({ schema = 'public', name }: { schema?: string; name: string }): string =>
  `${quoteName(schema)}.${quoteName(name)}`;

import type { Behaviour } from '#shared/behaviour.ts';

/** What the dialog's fields hold. Those of other kinds are kept while the expert looks at one. */
export type Entries = Pick<Behaviour, 'kind'> &
  Record<'name' | 'sql' | 'role' | 'settings' | 'setup' | 'watch' | 'was' | 'table', string> &
  Record<'ordered' | 'lenient', boolean>;

export function entriesOf(behaviour: Behaviour): Entries {
  const { settings = {}, watch = [] } = behaviour.kind === 'statement' ? behaviour : {};
  const given = Object.entries(behaviour).filter(([, value]) => value !== undefined);
  return {
    ...{ name: '', sql: '', role: '', setup: '', was: '', table: '', ordered: false, lenient: false },
    ...Object.fromEntries(given),
    kind: behaviour.kind,
    settings: Object.entries(settings)
      .map((setting) => setting.join(' = '))
      .join('\n'),
    watch: watch.join(', '),
  };
}

/** Or else what is wrong with the entries. */
export function behaviourOf(entries: Entries): Behaviour | string {
  const { kind, sql, table } = entries;
  const filled = (text: string): string | undefined => text.trim() || undefined;
  if (!filled(sql)) return 'Write the SQL.';
  if (kind === 'reference') return filled(table) ? { kind, table, sql } : 'Name the table that it checks.';
  const name = filled(entries.name);
  if (kind === 'tuning') return { kind, name, sql, was: filled(entries.was) };

  const lines = entries.settings.split('\n').filter(filled);
  const settings = lines.map((line) => /^\s*([^=\s]+)\s*=\s*(.*?)\s*$/.exec(line)?.slice(1) ?? []);
  if (settings.some((pair) => pair.length === 0)) return 'Write each setting on a line, as name = value.';
  const watch = entries.watch.split(',').flatMap((view) => filled(view) ?? []);
  return {
    kind,
    name,
    sql,
    role: filled(entries.role),
    settings: settings.length > 0 ? Object.fromEntries(settings) : undefined,
    setup: filled(entries.setup),
    watch: watch.length > 0 ? watch : undefined,
    ordered: entries.ordered || undefined,
    lenient: entries.lenient || undefined,
  };
}

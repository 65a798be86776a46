import type pg from 'pg';
import type { Instance } from '../../environment.ts';

/** A connection to the live database behind a `tables` part. */
export interface Session extends AsyncDisposable {
  readonly client: pg.Client;
  readonly closed: boolean;
  /** Of the last statement. */
  rows<Row extends object>(sql: string, values?: unknown[]): Promise<Row[]>;
  /** Fails whatever is in flight. */
  cut(): void;
}

/** `own` are fixed, whatever a role or the database sets. `solver` are those that a solver or a verifier would get. */
export type SessionSettings = 'own' | 'solver';

export function sessionOn(instance: Instance, settings: SessionSettings = 'own'): Promise<Session> {
  if (!instance.connect) throw new Error('Only a sandbox that holds tables can be queried.');
  return instance.connect(settings);
}

import { type Session, sessionOn } from '../../../environments/shapes/tables/session.ts';
import type { EndState } from '../../../sandboxes/sandbox.ts';
import { isFullDisk } from '../../../support/system-errors.ts';
import type { Demonstration } from '../../../verifiers/demonstration.ts';
import type { Attempt, Watch } from './attempt.ts';
import { type Catalog, readCatalog } from './catalog.ts';

/** No mutant is worth a longer wait at every validation. */
const PATIENCE = '15s';

/** What each watch read. */
export type Readings = string[];

/** Tries statements on an end state, and takes each back. The clock stands still, as it is all one transaction. */
export class Screen {
  readonly #session: Session;
  readonly #standing = new Map<string, string>();

  private constructor(session: Session) {
    this.#session = session;
  }

  static on<T>(shown: Demonstration, end: EndState, work: (screen: Screen) => Promise<T>): Promise<T> {
    return shown.sandbox.inspect(end, async (instance) => {
      // With the settings that the statements will have when they are judged.
      await using session = await sessionOn(instance, 'solver');
      await session.rows(
        `BEGIN; SET CONSTRAINTS ALL IMMEDIATE; SET statement_timeout = '${PATIENCE}'; SET jit = off; SAVEPOINT clean`,
      );
      return await work(new Screen(session));
    });
  }

  catalog(): Promise<Catalog> {
    return readCatalog(this.#session);
  }

  /** With nothing changed. */
  async read(watches: readonly Watch[]): Promise<Readings> {
    const readings: Readings = [];
    for (const watch of watches) {
      const reading = this.#standing.get(watch.query) ?? (await this.#look(watch));
      this.#standing.set(watch.query, reading);
      readings.push(reading);
    }
    return readings;
  }

  /** Undefined if a statement fails. */
  async try({ statements, watches }: Attempt): Promise<Readings | undefined> {
    try {
      for (const statement of statements) await this.#session.rows(statement);
      const readings: Readings = [];
      for (const watch of watches) readings.push(await this.#look(watch));
      return readings;
    } catch (error) {
      if (this.#session.closed || isFullDisk(error)) throw error;
      return undefined;
    } finally {
      if (!this.#session.closed) await this.#session.rows('ROLLBACK TO clean');
    }
  }

  /** What is not there to be read, reads as that. */
  async #look({ query }: Watch): Promise<string> {
    try {
      const rows = await this.#session.rows(`SAVEPOINT look; ${query}`);
      return rows.map((row) => `${Object.values(row).join()}\n`).join('');
    } catch (error) {
      if (this.#session.closed || isFullDisk(error)) throw error;
      await this.#session.rows('ROLLBACK TO look');
      return '(cannot be read)\n';
    }
  }
}

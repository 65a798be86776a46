import { escapePattern } from '../../../../../support/patterns.ts';
import type { Demonstration, Replay } from '../../../../../verifiers/demonstration.ts';
import { databaseOf } from '../../database.ts';

const CLOCK =
  /\b(?:current_(?:date|time|timestamp)|localtime(?:stamp)?)\b|\b(?:now|age|timeofday|\w+_timestamp)\s*\(|'(?:now|today|tomorrow|yesterday)'/i;
const CHANCE =
  /\b(?:\w*random\w*|uuid\w+|gen_salt|pgp_\w+|txid_current|pg_current_xact_id|pg_backend_pid)\s*\(|\btablesample\b/i;

export interface Replays {
  /** Only if anything could move. */
  again?: Replay;
  /** Only if anything reads the clock, and that can be shifted. */
  later?: Replay;
  readsClock: boolean;
}

export const readsClock = (sql: string): boolean => CLOCK.test(sql.replace(/\bto_timestamp\b/gi, ''));

const callsOf = ({ solved }: Demonstration): string =>
  solved.transcript.calls.flatMap((call) => Object.values(call.arguments)).join('\n');

/** Whether its own statements, and not just what the state had, may put the clock's time in a column. */
export function solutionDates(shown: Demonstration, column: string): boolean {
  const sql = callsOf(shown);
  const fills = String.raw`(?<!\w)${escapePattern(column)}(?!\w)|\binto\s+\S+\s+(?:values|select)\b`;
  return readsClock(sql) && new RegExp(fills, 'i').test(sql);
}

/** Remembers what `work` gave for as long as the demonstration lives. */
export function oncePerDemonstration<T>(work: (shown: Demonstration) => T): (shown: Demonstration) => T {
  const results = new WeakMap<Demonstration, T>();
  return (shown) => {
    const result = results.get(shown) ?? work(shown);
    results.set(shown, result);
    return result;
  };
}

/** The other honest replays that are worth making. Defaults and triggers can move what plain SQL does. */
export const replaysOf = oncePerDemonstration(async (shown): Promise<Replays> => {
  const { sandbox, solved, context } = shown;
  const sql = [
    callsOf(shown),
    ...Array.from(databaseOf(solved.snapshot).entries.values(), (object) => object.sql),
  ].join('\n');
  const clock = readsClock(sql);
  if (!clock && !CHANCE.test(sql)) return { readsClock: false };
  return {
    again: { sandbox, end: await shown.replayAgain(context) },
    later: clock ? await shown.replayLater() : undefined,
    readsClock: clock,
  };
});

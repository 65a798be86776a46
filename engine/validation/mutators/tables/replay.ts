import type { Draw } from '../../../support/draw.ts';
import { quote } from '../alter.ts';
import { type Attempt, attempt } from './attempt.ts';
import { SOLUTION } from './places.ts';
import type { TableScene } from './scene.ts';
import { outline, statementsIn } from './sql-text.ts';

/** A longer solution makes a witness that nobody reads. */
const MAX_CHARACTERS = 20_000;
const WRITES_ROWS = /^\s*(WITH\b[\s\S]*)?\b(INSERT|UPDATE|DELETE|MERGE|CREATE TABLE[\s\S]*\bAS)\b/i;

/** The solution with one statement that writes rows replaced by what `alter` gives, where that is not undefined. */
export function* replays(
  scene: TableScene,
  draw: Draw,
  what: string,
  alter: (statement: string) => string[] | undefined,
): Generator<Attempt> {
  if (scene.calls.join().length > MAX_CHARACTERS) return;
  const calls = scene.calls.map(statementsIn);
  const sites = calls.flatMap((statements, call) =>
    statements.map((statement, at) => ({ statement, call, at })),
  );
  for (const { statement, call, at } of draw.sample(sites)) {
    const altered = WRITES_ROWS.test(outline(statement)) ? alter(statement) : undefined;
    if (!altered) continue;
    const statements = calls
      .map((each, index) => (index === call ? each.toSpliced(at, 1, ...altered) : each).map(ended).join('\n'))
      .filter(Boolean);
    const watches = scene.outputs.map((table) => table.watch());
    const description = `The solution runs ${what} ${quote(statement)}.`;
    if (statements.length > 0)
      yield { ...attempt(SOLUTION, description, statements, ...watches), onInitial: true };
  }
}

/** A comment at its end would swallow the semicolon. */
const ended = (statement: string): string => `${statement}${/--.*$/.test(statement) ? '\n' : ''};`;

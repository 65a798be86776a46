import type { Budget } from '#shared/budget.ts';
import { callsOf, type Halt, type Message, parseArguments } from '#shared/chat.ts';
import { count } from '#shared/format.ts';

const REPEATS = 5;
/** How many turns one round of an endless loop may take. */
const PERIODS = [1, 2, 3];

/** How the loop came to stop. */
export type Ending =
  'answered' | 'empty' | 'output-limit' | 'turn-limit' | 'token-limit' | 'money-limit' | 'repeating';

export const paused = (message: string): Halt => ({ kind: 'paused', message });

/** What the expert is told of an ending. An answer speaks for itself. */
export function haltOf(ending: Ending, { turns, tokens = 0, dollars }: Budget): Halt | undefined {
  const spent = (limit: string): Halt =>
    paused(`The agent has used its budget of ${limit} without finishing.`);
  const halts: Record<Ending, Halt | undefined> = {
    answered: undefined,
    empty: { kind: 'failed', message: 'The model replied with nothing.' },
    'output-limit': paused("The reply reached the model's limit on length."),
    'turn-limit': spent(count(turns, 'turn')),
    'token-limit': spent(count(tokens, 'token')),
    'money-limit': spent(`$${dollars}`),
    repeating: paused(
      `The agent has made the same calls ${REPEATS} times, with the same results. Tell it what to try instead.`,
    ),
  };
  return halts[ending];
}

/** Whether the last turns go round in a circle. Results count, since polling for a change is progress. */
export function isRepeating(turns: readonly Message[]): boolean {
  const steps = turns.slice(-REPEATS * Math.max(...PERIODS)).map(stepOf);
  return PERIODS.some((period) => {
    const last = steps.slice(-REPEATS * period);
    return last.length === REPEATS * period && last.every((step, index) => step === last[index % period]);
  });
}

const stepOf = (turn: Message): string =>
  JSON.stringify(
    callsOf([turn]).map((call) => [call.tool, parseArguments(call.arguments), call.result?.text]),
  );

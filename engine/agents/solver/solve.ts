import { describeError } from '#shared/errors.ts';
import type { TrialEnding } from '#shared/trial.ts';
import { Stopper } from '../../support/stopper.ts';
import type { Ending } from '../endings.ts';
import { type Role, runLoop } from '../loop.ts';
import { ContextOverflow } from '../model/failures.ts';
import type { Model } from '../model/model.ts';
import { asText, withImages } from '../sandbox-tools.ts';
import type { AgentTool } from '../tool.ts';
import { LIMITS, type SolverSession, turnsOf, type Work } from './session.ts';

const trialEnding = (ending: Ending): TrialEnding =>
  ending === 'empty' ? 'silent' : ending === 'answered' || ending === 'output-limit' ? ending : 'turn-limit';

/** Lets a model work until it stops. Rejects only if it is cancelled, or no trial of this model can work. */
export async function solve(
  session: SolverSession,
  model: Model,
  cancelled: AbortSignal,
  limits = LIMITS,
): Promise<Work> {
  // The loop would tell the model of a broken sandbox and go on, so that must stop it.
  using stopper = new Stopper(cancelled, session.broken);
  const { signal } = stopper;
  const timer = setTimeout(() => stopper.abort(), limits.ms);
  try {
    const tools = await toolsOf(session, model.seesImages ? withImages : asText);
    const role: Role = {
      budget: { turns: limits.turns },
      unaided: true,
      onUnknownTool: (name) => session.expectCovered(name),
      prepare: async () => ({ system: session.system, tools }),
    };
    return await session.end(trialEnding(await runLoop({ model, role, conversation: session, signal })));
  } catch (error) {
    cancelled.throwIfAborted();
    // A state's code that is not confirmed would break every trial.
    if (describeError(session.broken.reason).code === 'untrusted') throw session.broken.reason;
    if (session.broken.aborted) return session.fail(session.broken.reason);
    if (signal.aborted) {
      const { waitingFor } = session;
      return waitingFor ? session.fail(`Time ran out. ${waitingFor}`) : session.end('time-limit');
    }
    // Every trial starts with the same request, so they would all be refused.
    if (describeError(error).code === 'missing' && turnsOf(session.messages) === 0) throw error;
    if (error instanceof ContextOverflow) return session.end('context-limit');
    return session.fail(error);
  } finally {
    clearTimeout(timer);
  }
}

async function toolsOf(session: SolverSession, show: typeof asText): Promise<AgentTool[]> {
  return (await session.tools()).map(({ name, description, inputSchema }) => ({
    name,
    description,
    inputSchema,
    run: async (args, signal) => show(await session.call(name, args, signal)),
  }));
}

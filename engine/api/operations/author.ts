import type { Actor } from '#shared/actor.ts';
import type { Api } from '#shared/api/contract.ts';
import { describeError } from '#shared/errors.ts';
import { VERIFIER_FILE } from '#shared/task.ts';
import { author } from '../../agents/author/author.ts';
import { expectMeasurable } from '../../agents/author/bands.ts';
import { Ledger } from '../../agents/author/ledger.ts';
import { callsTools } from '../../agents/check.ts';
import { Model } from '../../agents/model/model.ts';
import { expectEnforceable } from '../../agents/spending.ts';
import type { Engine } from '../../engine.ts';
import { os } from '../implementer.ts';
import { job } from '../job.ts';

/** Stands for the code that the agent is going to write. */
const AGENTS_CODE = new Map([[VERIFIER_FILE, Buffer.from('# By an agent.')]]);

export function authorOperations(apiFor: (engine: Engine, actor: Actor) => Api) {
  return {
    run: os.author.run.handler(
      job(async (given, { engine, actor, job }) => {
        const { workspace } = engine;
        const { topic, target, k, solver = given.model } = given;
        const state = workspace.states.pin(given.state);
        const budget = {
          ...given.budget,
          turns: given.budget.turns ?? engine.config.effective().budget.turns,
        };
        const writer: Actor = { kind: 'agent', name: given.model };

        // Whatever would stop the work half way is found before anything is made or spent.
        expectMeasurable(target, k);
        await engine.interpreter.toRun(AGENTS_CODE, writer);
        for (const name of new Set([given.model, solver])) {
          const endpoint = await engine.endpoint(name);
          expectEnforceable(budget, new Model(endpoint));
          await callsTools(endpoint, job.signal).catch((error: unknown) => {
            // A busy endpoint is waited for later.
            if (describeError(error).code !== 'broken') throw error;
          });
        }

        // The count, the rounds and the budget are left out, so that a run can go on with more of them.
        const key = [state.name, state.digest, topic, given.model, solver, target, k];
        using ledger = await Ledger.claim(workspace.scratch, key);
        return await author({
          commission: { ...given, state, solver, budget },
          model: new Model(await engine.endpoint(given.model)),
          agent: apiFor(engine, writer),
          person: apiFor(engine, actor),
          workspace,
          ledger,
          job,
        });
      }),
    ),
  };
}

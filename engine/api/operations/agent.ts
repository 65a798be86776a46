import type { Actor } from '#shared/actor.ts';
import type { Api } from '#shared/api/contract.ts';
import type { UserMessage } from '#shared/chat.ts';
import type { Stage } from '#shared/task.ts';
import type { TaskChat } from '../../agents/chat.ts';
import { callsTools } from '../../agents/check.ts';
import { askFor, creator } from '../../agents/creator/creator.ts';
import { listMoves } from '../../agents/creator/moves.ts';
import { readInstruction } from '../../agents/creator/reader.ts';
import { userSays } from '../../agents/messages.ts';
import { Model } from '../../agents/model/model.ts';
import type { Engine } from '../../engine.ts';
import { quietJob } from '../../support/job.ts';
import { overlaid } from '../../workspace/overlay.ts';
import { os } from '../implementer.ts';
import { job } from '../job.ts';

/** The agent calls the API that these operations are part of, so the router hands them the way in. */
export function agentOperations(apiFor: (engine: Engine, actor: Actor) => Api) {
  async function start(
    engine: Engine,
    { task, stage }: { task: string; stage: Stage },
    said?: UserMessage,
  ): Promise<void> {
    const model = new Model(await engine.endpoint());
    chatOf(engine, task).start({
      model,
      role: creator(apiFor(engine, { kind: 'agent', name: model.name }), task, {
        stage,
        budget: engine.config.effective().budget,
      }),
      message: said && { ...said, text: model.redact(said.text) },
      supervise: (work) => engine.supervise(work),
    });
  }

  return {
    check: os.agent.check.handler(async ({ context, signal }) => {
      const endpoint = await context.engine.endpoint();
      return {
        model: endpoint.model,
        endpoint: endpoint.baseUrl,
        callsTools: await callsTools(endpoint, quietJob(signal).signal),
      };
    }),

    moves: os.agent.moves.handler(listMoves),

    checkInstruction: os.agent.checkInstruction.handler(
      job(async (input, { engine, job }) => {
        const { workspace, config } = engine;
        using task = overlaid(workspace, workspace.tasks.get(input.task), input.asIf);
        const model = new Model(await engine.endpoint());
        const { budget } = config.effective();
        return {
          model: model.name,
          findings: await readInstruction(task, { workspace, model, budget, job }),
        };
      }),
    ),

    watch: os.agent.watch.handler(({ input, context, signal }) =>
      chatOf(context.engine, input.task).watch(signal),
    ),

    send: os.agent.send.handler(({ input: { message, ...where }, context }) =>
      start(context.engine, where, typeof message === 'string' ? userSays(message) : askFor(message)),
    ),

    resume: os.agent.resume.handler(({ input, context }) => start(context.engine, input)),

    stop: os.agent.stop.handler(({ input, context }) => context.engine.chats.of(input.task).stop()),

    clear: os.agent.clear.handler(({ input, context }) => chatOf(context.engine, input.task).clear()),
  };
}

function chatOf(engine: Engine, task: string): TaskChat {
  engine.workspace.tasks.expect(task);
  return engine.chats.of(task);
}

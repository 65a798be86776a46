import { z } from 'zod';
import { isCallStep } from '#shared/calls.ts';
import type { Usage } from '#shared/chat.ts';
import { answerOf, FIELD, fieldsOf, type ReferenceRun, spellValue } from '#shared/plan.ts';
import { startConversation } from '../agents/conversation.ts';
import { runLoop } from '../agents/loop.ts';
import { userSays } from '../agents/messages.ts';
import type { Model } from '../agents/model/model.ts';
import { asText } from '../agents/sandbox-tools.ts';
import type { AgentTool } from '../agents/tool.ts';
import { ifJson } from '../support/json.ts';
import { readTemplate } from '../support/package.ts';
import { Stopper } from '../support/stopper.ts';
import { toYaml } from '../support/yaml.ts';
import { instructionOf } from '../trials/question.ts';
import type { TaskFolder } from '../workspace/task-folder.ts';
import { broken, type Reference } from './reference.ts';

/** As in LiveMCP-101. A long plan gets two turns for each step. */
const TURNS = 30;
const Values = z.record(z.string(), z.unknown());

/** Lets a model follow the plan with the plan's own tools. It can cope with a result that has changed its form. */
export async function followPlan(
  reference: Reference,
  task: TaskFolder,
  model: Model,
  cancelled: AbortSignal,
): Promise<{ run: ReferenceRun; usage?: Usage }> {
  const { plan } = reference;
  const steps = plan.filter(isCallStep);
  const paths = fieldsOf(plan).map(({ path }) => path);
  const prompt = readTemplate('prompts/follow-plan.md', {
    instruction: instructionOf(task),
    plan: toYaml(steps),
    fields: paths.map((path) => JSON.stringify(path)).join(', '),
  });
  const conversation = startConversation(userSays(prompt));
  // The loop would tell the model of a broken server and go on, so that must stop it.
  using stopper = new Stopper(cancelled);
  try {
    const sandbox = await reference.ready(cancelled);
    const tools = (await sandbox.tools())
      .filter(({ name }) => steps.some(({ tool }) => tool === name))
      .map(
        ({ readOnly: _, ...tool }): AgentTool => ({
          ...tool,
          run: (args, signal) =>
            sandbox
              .call({ tool: tool.name, arguments: args }, { kind: 'agent', name: model.name }, signal)
              .then(
                ({ result }) => asText(result),
                (error: unknown) => {
                  stopper.abort(error);
                  throw error;
                },
              ),
        }),
      );
    const system = readTemplate('prompts/solver.md').trim();
    const budget = { turns: Math.max(TURNS, 2 * steps.length) };
    const role = { budget, unaided: true, prepare: async () => ({ system, tools }) };
    const ending = await runLoop({ model, role, conversation, signal: stopper.signal });

    const { calls } = sandbox.transcript;
    const reply = ending === 'answered' ? (conversation.messages.at(-1)?.text ?? '') : '';
    const given = ifJson(/\{.*\}/s.exec(reply.replace(/<think>.*?<\/think>/gs, ''))?.[0] ?? '', Values) ?? {};
    const values = Object.fromEntries(paths.map((path) => [path, given[path]]));
    const answer = answerOf(plan).replace(FIELD, (whole, path: string) =>
      values[path] === undefined ? whole : spellValue(values[path]),
    );
    const skipped = steps.find(
      ({ tool }) => !calls.some((call) => call.tool === tool && !call.result.failed),
    );
    const lacking = paths.find((path) => values[path] === undefined);
    const fault = lacking ? `gave no value for ${lacking}` : skipped && `had no result from ${skipped.tool}`;
    const error =
      fault && `${model.name}, following the plan, ${fault}. It said: ${reply.slice(0, 300) || ending}`;
    return { run: { calls, answer, values, error }, usage: conversation.usage };
  } catch (error) {
    return { run: broken(stopper.signal.reason ?? error, cancelled), usage: conversation.usage };
  }
}

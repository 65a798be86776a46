import type { z } from 'zod';
import { Action, ActionRequest } from '#shared/chat.ts';
import { MOST_CANDIDATES, MoveName } from '#shared/move.ts';
import { TaskId } from '#shared/names.ts';
import { askFor } from '../agents/creator/creator.ts';
import { readTemplate } from '../support/package.ts';
import { conform } from '../support/yaml.ts';
import { type ServedPrompt, type ServedTool, servedTool } from './offer.ts';

const TOPIC = 'What it should be about.';
const MOVES = `Up to ${MOST_CANDIDATES} of: ${MoveName.options.join(', ')}.`;

const Request = ActionRequest.extend({ task: TaskId });

const write = ({ task, ...request }: z.infer<typeof Request>): string =>
  readTemplate('prompts/mcp/action.md', { task, action: askFor(request).text });

/** An action's prompt opens with a sentence on what it does. */
const summaryOf = (action: Action): string => askFor({ action }).text.split(/(?<=\.)\s/)[0] ?? action;

/** Each of the creator's actions, as an MCP prompt. */
export function actionPrompts(): ServedPrompt[] {
  return Action.options.map((action) => ({
    name: action,
    description: summaryOf(action),
    arguments: [
      { name: 'task', description: "The task's id.", required: true },
      { name: 'topic', description: TOPIC, required: false },
      ...(action === 'evolve'
        ? [{ name: 'moves', description: `${MOVES} With commas.`, required: false }]
        : []),
    ],
    write({ task, topic, moves }) {
      const given = { action, task, topic: topic || undefined, moves: moves?.match(/[^\s,]+/g) ?? undefined };
      return write(conform(given, `Bad arguments for ${action}`, Request));
    },
  }));
}

/** The same texts as tools, since many clients have no prompts, and none lets its model ask for one. */
export function promptTools(): ServedTool[] {
  const actions = Action.options.map((action) => `- ${action}: ${summaryOf(action)}`);
  return [
    servedTool({
      name: 'read_guide',
      description:
        'Says what makes a good task and a sound verifier, and how to work here. Read it first, once.',
      effect: 'reads',
      input: {},
      run: () => readTemplate('prompts/mcp/guide.md', { craft: readTemplate('prompts/creator.md').trim() }),
    }),
    servedTool({
      name: 'get_prompt',
      description: ['Gives the method for one step of the work, for you to follow.', ...actions].join('\n'),
      effect: 'reads',
      input: {
        task: TaskId,
        action: Action,
        topic: Request.shape.topic.describe(TOPIC),
        moves: Request.shape.moves.describe('For evolve. Without any, you choose.'),
      },
      run: write,
    }),
  ];
}

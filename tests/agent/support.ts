import { advance, callsOf, EMPTY_CHAT } from '#shared/chat.ts';
import { Settings } from '#shared/settings.ts';
import { startWithTask } from '../support/engine.ts';
import { startScriptedModel } from '../support/scripted-model.ts';

export const KEY = 'sk-scripted-0123456789abcdef';
const FILES = { 'inbox/a.txt': 'alpha\n', 'inbox/b.txt': 'beta\n' };

/** The chat of the task `job`, once `wanted` holds of it. */
export async function chatWhen(api, wanted = (chat) => !chat.activity) {
  const done = new AbortController();
  let chat = EMPTY_CHAT;
  try {
    for await (const event of await api.agent.watch({ task: 'job' }, { signal: done.signal })) {
      chat = advance(chat, event);
      if (wanted(chat)) return chat;
    }
  } finally {
    done.abort();
  }
}

/** An engine with the task `job`, whose agent is a scripted model. */
export async function startAgent(turns, { files = FILES, settings, server, ...task } = {}) {
  const model = await startScriptedModel(turns, server);
  const started = await startWithTask(files, task);
  const { api } = started;
  await api.settings.save(Settings.parse({ ...model.settings, ...settings }));
  const send = (message, stage = 'explore') => api.agent.send({ task: 'job', stage, message });
  return {
    ...started,
    model,
    send,
    /** Sends a message, and waits for the agent to end. */
    ask: (message = 'Go on.', stage = undefined) => send(message, stage).then(() => chatWhen(api)),
    resume: () => api.agent.resume({ task: 'job', stage: 'explore' }).then(() => chatWhen(api)),
    proposals: () => api.proposal.list({ task: 'job' }),
  };
}

export const resultsOf = (chat) => callsOf(chat.messages).map(({ result }) => result);
export const sentAs = (role, request) =>
  request.messages.filter((message) => message.role === role).map(({ content }) => content);

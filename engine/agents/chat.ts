import { z } from 'zod';
import {
  advance,
  Chat,
  type ChatEvent,
  EMPTY_CHAT,
  type Halt,
  type Message,
  type Summary,
  type UserMessage,
} from '#shared/chat.ts';
import { describeError, TaskwrightError } from '#shared/errors.ts';
import { Channel } from '../support/channel.ts';
import { isRunning } from '../support/processes.ts';
import { explain } from '../support/system-errors.ts';
import { localPath, readLocal, writeLocal } from '../workspace/local-files.ts';
import type { Scratch } from '../workspace/scratch.ts';
import { haltOf, paused } from './endings.ts';
import { type Conversation, type Role, runLoop } from './loop.ts';
import { userSays } from './messages.ts';
import type { Model } from './model/model.ts';

/** `runner` names the process in which the agent is working. */
const ChatFile = Chat.omit({ activity: true }).extend({ runner: z.string().optional() });

export interface Errand {
  model: Model;
  role: Role;
  /** Without one, the agent goes on from where it halted. */
  message?: UserMessage;
  /** Keeps the workspace open until the work has ended. See `Engine.supervise`. */
  supervise(work: (closing: AbortSignal) => Promise<void>): Promise<void>;
}

/** A task's chat with the agent. It is saved after every step, and read again whenever the agent is idle. */
export class TaskChat implements Conversation {
  readonly #scratch: Scratch;
  readonly #path: string;
  readonly #events = new Channel<ChatEvent>();
  #chat = EMPTY_CHAT;
  #work: { stop: AbortController; done: Promise<void> } | undefined;

  constructor(scratch: Scratch, task: string) {
    this.#scratch = scratch;
    this.#path = localPath(scratch, task, 'chat.json');
  }

  get messages(): readonly Message[] {
    return this.#chat.messages;
  }

  get summary(): Summary | undefined {
    return this.#chat.summary;
  }

  async *watch(signal?: AbortSignal): AsyncGenerator<ChatEvent> {
    if (!this.#work) this.#load();
    const changes = this.#events.listen(signal);
    yield { type: 'chat', chat: this.#chat };
    yield* changes;
  }

  record(event: ChatEvent): void {
    const chat = advance(this.#chat, event);
    if (['message', 'result', 'summary'].includes(event.type)) this.#save(chat);
    this.#chat = chat;
    this.#events.send(event);
  }

  start(errand: Errand): void {
    if (this.#work) throw new TaskwrightError('conflict', 'The agent is still working. Wait, or stop it.');
    this.#claim();
    const last = this.messages.at(-1);
    if (!errand.message && !last)
      throw new TaskwrightError('bad-input', 'The chat is empty. Send a message.');
    const answered = last?.role === 'assistant' && last.calls.length === 0;
    const message = errand.message ?? (answered ? userSays('Continue.') : undefined);
    this.record(message ? { type: 'message', message } : { type: 'request' });

    const stop = new AbortController();
    const done = errand.supervise((closing) => this.#run(errand, AbortSignal.any([closing, stop.signal])));
    this.#work = { stop, done };
  }

  async stop(): Promise<void> {
    this.#work?.stop.abort();
    await this.#work?.done;
  }

  async clear(): Promise<void> {
    await this.stop();
    this.#claim();
    this.#save(EMPTY_CHAT);
    this.record({ type: 'chat', chat: EMPTY_CHAT });
  }

  /** Never rejects: whatever goes wrong is the chat's halt. */
  async #run({ model, role }: Errand, signal: AbortSignal): Promise<void> {
    const failed = (error: unknown): Halt => {
      const { code, message } = describeError(explain(error));
      return { kind: code === 'missing' ? 'misconfigured' : 'failed', message: model.redact(message) };
    };
    let halt = await runLoop({ model, role, conversation: this, signal }).then(
      (ending) => haltOf(ending, role.budget),
      (error: unknown) => (signal.aborted ? paused('Stopped.') : failed(error)),
    );
    try {
      const text = this.#chat.activity?.text.trim();
      if (signal.aborted && text) {
        const at = new Date().toISOString();
        this.record({
          type: 'message',
          message: { role: 'assistant', at, model: model.name, text, calls: [] },
        });
      }
      this.#save(advance(this.#chat, { type: 'end', halt }));
    } catch (error) {
      halt = failed(error);
    }
    this.#work = undefined;
    this.record({ type: 'end', halt });
  }

  /** Returns whether another engine is working on the chat. */
  #load(): boolean {
    const { runner, ...chat } = readLocal(this.#path, ChatFile) ?? { ...EMPTY_CHAT, runner: undefined };
    const elsewhere = runner !== undefined && runner !== this.#scratch.identity && isRunning(runner);
    const cause = elsewhere
      ? 'The agent is working in another Taskwright.'
      : 'Taskwright quit while the agent was working.';
    this.#chat = runner ? { ...chat, halt: paused(cause) } : chat;
    return elsewhere;
  }

  /** Takes up what another engine has added, and refuses to write over one that is still at it. */
  #claim(): void {
    const known = this.messages.length;
    if (this.#load()) {
      throw new TaskwrightError(
        'conflict',
        'The agent is working on this task in another Taskwright. Stop it there.',
      );
    }
    if (this.messages.length !== known) this.#events.send({ type: 'chat', chat: this.#chat });
  }

  #save({ activity, ...chat }: Chat): void {
    writeLocal(this.#scratch, this.#path, { ...chat, runner: activity && this.#scratch.identity });
  }
}

/** The chats of a workspace's tasks. */
export class Chats {
  readonly #scratch: Scratch;
  readonly #byTask = new Map<string, TaskChat>();

  constructor(scratch: Scratch) {
    this.#scratch = scratch;
  }

  of(task: string): TaskChat {
    const chat = this.#byTask.get(task) ?? new TaskChat(this.#scratch, task);
    this.#byTask.set(task, chat);
    return chat;
  }
}

import { Arguments, type CallStep } from '#shared/calls.ts';
import type { Message, ToolCall } from '#shared/chat.ts';
import { callsOf } from '#shared/chat.ts';
import type { StatePin } from '#shared/state.ts';
import type { Trial } from '#shared/trial.ts';
import type { Work } from '../../../agents/solver/session.ts';
import { inlineDiff } from '../../../environments/snapshot.ts';
import { toReferences, type Variables } from '../../../sandboxes/references.ts';
import { Sandbox } from '../../../sandboxes/sandbox.ts';
import { quietJob } from '../../../support/job.ts';
import { ifJson } from '../../../support/json.ts';
import type { ExchangeContext } from '../../format.ts';
import { layoutOf } from '../locate.ts';

/** Writes the run's own paths and names as references. Calls that failed may only have guessed at them. */
export function withReferences(messages: Message[], env: string | undefined, category: string): Message[] {
  const calls = callsOf(messages).filter(({ result }) => !result?.failed);
  const texts = [
    ...calls.map(({ result }) => result?.text ?? ''),
    ...calls.flatMap((call) =>
      Object.values(ifJson(call.arguments, Arguments) ?? {})
        .flat()
        .map(String),
    ),
  ];
  const variables = layoutOf(env)?.variablesIn(texts, category) ?? {};
  return messages.map((message) => {
    const plain = toReferences(message, variables);
    if (message.role === 'user') return plain;
    return { ...plain, calls: message.calls.map((call) => callWithReferences(call, variables)) };
  });
}

/** Its arguments are JSON, in which a path may be escaped. */
function callWithReferences(call: ToolCall, variables: Variables): ToolCall {
  const args = ifJson(call.arguments, Arguments);
  return {
    ...toReferences(call, variables),
    ...(args && { arguments: JSON.stringify(toReferences(args, variables)) }),
  };
}

export interface Replayed extends Pick<Trial, 'servers'>, Required<Pick<Work, 'end'>> {
  /** Some call failed here and not in the run, or the other way round. */
  diverged: boolean;
}

/** Gives runs an end state. It keeps its sandbox, which is slow to start, for as long as the state is the same. */
export class Replayer implements AsyncDisposable {
  readonly #context: ExchangeContext;
  #sandbox: Sandbox | undefined;

  constructor(context: ExchangeContext) {
    this.#context = context;
  }

  async replay(state: StatePin, messages: readonly Message[], model: string): Promise<Replayed> {
    const { workspace } = this.#context;
    const job = quietJob(this.#context.job.signal);
    const initial = workspace.states.snapshot(state);
    if (this.#sandbox?.initial !== initial) await this[Symbol.asyncDispose]();
    this.#sandbox ??= await Sandbox.start(initial, workspace, job);
    const sandbox = this.#sandbox;
    // Arguments that are not JSON never reached a server.
    const sent = callsOf(messages).flatMap(({ tool, arguments: text, result }) => {
      const args = ifJson(text, Arguments);
      return args && tool ? { step: { tool, arguments: args } satisfies CallStep, result } : [];
    });
    try {
      const steps = sent.map(({ step }) => step);
      const { snapshot, transcript } = await sandbox.endOf(steps, { kind: 'agent', name: model }, job);
      const last = messages.at(-1);
      const answer = last?.role === 'assistant' && last.calls.length === 0 ? last.text : undefined;
      const diff = toReferences(inlineDiff(initial, snapshot), sandbox.instance.variables);
      const calls = [...transcript.calls];
      const diverged = calls.some(({ result }, index) => sent[index]?.result?.failed === !result.failed);
      return { servers: sandbox.servers, end: { diff, answer, calls }, diverged };
    } catch (error) {
      await this[Symbol.asyncDispose]();
      throw error;
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    const sandbox = this.#sandbox;
    this.#sandbox = undefined;
    await sandbox?.[Symbol.asyncDispose]();
  }
}

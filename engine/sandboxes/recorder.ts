import type { Actor } from '#shared/actor.ts';
import type { Call, CallStep } from '#shared/calls.ts';
import type { Writes } from '#shared/consent.ts';
import { PLAN_PYTHON } from '#shared/plan.ts';
import type { Host, Instance } from '../environments/environment.ts';
import type { Snapshot } from '../environments/snapshot.ts';
import { Extras } from '../plans/extras.ts';
import { Stopper } from '../support/stopper.ts';
import { RefusedWrite, refusalOf } from './live-writes.ts';
import { expandReferences, insertReferences, toReferences } from './references.ts';
import { Results } from './results.ts';
import { Toolbox, UncoveredCall } from './toolbox.ts';

/** Makes a sandbox's calls, and records each so that it can be made again in another sandbox. */
export class Recorder {
  readonly toolbox: Toolbox;
  readonly extras: Extras;
  /** Of the calls since the sandbox was last loaded. */
  results: Results;
  readonly #instance: Instance;
  readonly #host: Host;
  readonly #writes: Writes;
  #lastId = 0;

  constructor(initial: Snapshot, instance: Instance, host: Host, writes: Writes) {
    this.extras = new Extras(instance, host);
    this.toolbox = new Toolbox(instance.servers, host.scratch);
    this.results = new Results(initial);
    this.#instance = instance;
    this.#host = host;
    this.#writes = writes;
  }

  /** A replayed step is given no name, since the list that it came from would lack it. */
  async call(step: CallStep, actor: Actor, signal: AbortSignal, isNew: boolean): Promise<Call> {
    const { variables, aliases = {} } = this.#instance;
    this.#instance.api?.takeGaps();
    const started = performance.now();
    const args = expandReferences(this.results.argumentsOf(step), { ...variables, ...aliases });
    const { result, readOnly, record } =
      (await this.extras.call(step.tool, args, { actor, wrote: isNew, signal })) ??
      (await this.toolbox.call(step.tool, args, signal, async (write) => {
        using asking = new Stopper(signal, this.toolbox.closing.signal);
        const refusal = await refusalOf(write, this.#writes, {
          user: this.#host.user,
          actor,
          signal: asking.signal,
        });
        // The rest of a replay would rest on it.
        if (refusal && !isNew) throw new RefusedWrite(refusal);
        return refusal;
      }));
    this.#host.scratch.room.expect(result.failed ? result.text : '');
    const [gap] = this.#instance.api?.takeGaps() ?? [];
    if (gap) throw new UncoveredCall(step.tool, gap);
    const aliased = Object.keys(aliases).filter((key) => step.arguments[key] === aliases[key]);
    const recorded = this.results.insert(
      insertReferences(record?.(step.arguments) ?? step.arguments, variables),
    );
    for (const key of aliased) recorded[key] = `{{${key}}}`;
    const mayName = isNew && (this.extras.planning ? 'always' : !!this.#instance.makesIds);
    const name = result.failed ? step.name : this.results.keep(step, result.text, mayName);
    return {
      id: ++this.#lastId,
      tool: step.tool,
      arguments: step.tool === PLAN_PYTHON ? step.arguments : recorded,
      purpose: step.purpose,
      ...(name && { name }),
      actor,
      readOnly,
      ...(this.extras.live && { live: true }),
      result: { ...result, text: toReferences(result.text, variables) },
      durationMs: performance.now() - started,
    };
  }
}

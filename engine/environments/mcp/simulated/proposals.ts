import { z } from 'zod';
import type { CallStep } from '#shared/calls.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { canonical } from '#shared/records.ts';
import type { Setup } from '#shared/servers.ts';
import { type HandlerChange, HandlerProposal } from '#shared/simulating.ts';
import { SIMULATING } from '../../../workspace/layout.ts';
import { readLocal, writeLocal } from '../../../workspace/local-files.ts';
import type { Scratch } from '../../../workspace/scratch.ts';
import { withChange } from './change.ts';

const hasCode = ({ handlers, types }: HandlerChange): boolean => Object.keys(handlers).length > 0 || !!types;

/** What agents have proposed for one state. Like a task's proposals, they stay on this machine. */
export class HandlerProposals {
  readonly #scratch: Scratch;
  readonly #path: string;

  constructor(scratch: Scratch, state: string) {
    this.#scratch = scratch;
    this.#path = scratch.path(SIMULATING, `${state}.json`);
  }

  list(): HandlerProposal[] {
    return readLocal(this.#path, z.array(HandlerProposal)) ?? [];
  }

  get(by: string): HandlerProposal {
    const found = this.#find(by);
    if (found) return found;
    throw new TaskwrightError('not-found', `${by} has proposed nothing for that state.`);
  }

  /** Later files take the place of earlier ones of the same name, and later calls of all earlier ones. */
  add(by: string, setup: Setup, given: HandlerChange & { calls?: CallStep[] }): HandlerProposal {
    withChange(setup, given);
    const old = this.#find(by);
    const under = Object.keys(given.handlers).map((name) => [name, setup.handlers[name] ?? '']);
    const proposal = {
      by,
      at: new Date().toISOString(),
      handlers: { ...old?.handlers, ...given.handlers },
      types: given.types ?? old?.types,
      calls: given.calls ?? old?.calls ?? [],
      before: {
        handlers: { ...old?.before.handlers, ...Object.fromEntries(under) },
        types: given.types ? setup.types : old?.before.types,
      },
    };
    this.#put(by, proposal);
    return proposal;
  }

  /** Its handlers and types, if accepting them would overwrite nothing that the agent has not seen. */
  changeBy(by: string, setup: Setup): HandlerChange {
    const { handlers, types, before } = this.get(by);
    if (!hasCode({ handlers, types }))
      throw new TaskwrightError('bad-input', `${by} has proposed only calls. Traverse the server with them.`);
    const stale = [
      ...Object.keys(handlers).filter((name) => (setup.handlers[name] ?? '') !== before.handlers[name]),
      ...(types && canonical(before.types) !== canonical(setup.types) ? ['The types'] : []),
    ];
    if (stale.length === 0) return { handlers, types };
    throw new TaskwrightError(
      'conflict',
      `${stale.join(', ')} changed after ${by} proposed this. Reject it, and ask again.`,
    );
  }

  noteAccepted(by: string): void {
    this.#put(by, { ...this.get(by), handlers: {}, types: undefined, before: { handlers: {} } });
  }

  noteSent(calls: readonly CallStep[]): void {
    for (const each of this.list())
      if (canonical(each.calls) === canonical(calls)) this.#put(each.by, { ...each, calls: [] });
  }

  remove(by: string): void {
    this.#put(this.get(by).by);
  }

  #find(by: string): HandlerProposal | undefined {
    return this.list().find((each) => each.by === by);
  }

  #put(by: string, proposal?: HandlerProposal): void {
    const kept = proposal && (hasCode(proposal) || proposal.calls.length > 0) ? [proposal] : [];
    writeLocal(this.#scratch, this.#path, [...this.list().filter((each) => each.by !== by), ...kept]);
  }
}

import { z } from 'zod';
import { CallStep } from '../calls.ts';
import {
  Fidelity,
  HandlerChange,
  HandlerProposal,
  Traversal,
  TraversalPlan,
  Traversed,
  Workbench,
} from '../simulating.ts';
import { StatePin, StateRef } from '../state.ts';
import { forAnyone, forPeople, jobOf } from './operation.ts';

const Which = z.object({ state: StateRef });
const AsIf = Which.extend({ asIf: HandlerChange.optional() });
const Whose = Which.extend({ by: z.string().min(1) });

export const simulation = {
  /** The calls of a call file on the user's disk. */
  readCalls: forPeople.input(z.object({ path: z.string().min(1) })).output(z.array(CallStep)),
  /** What succeeded on one server in a sandbox, whoever called it. */
  callsIn: forPeople.input(z.object({ sandbox: z.string(), server: z.string() })).output(z.array(CallStep)),
  /** What `traverse` would send. It sends nothing. */
  plan: forPeople.input(Traversal).output(TraversalPlan),
  /** Sends a plan to the real server, and keeps its answers as the state's next version. */
  traverse: forPeople.input(Traversal.extend({ consent: z.string() })).output(jobOf(Traversed)),
  /** The next version has no recordings. */
  forget: forPeople.input(Which).output(StatePin),
  show: forAnyone.input(Which).output(Workbench),
  /** Writes what `show` gives into a new or empty folder, and returns that in full. */
  writeFolder: forPeople.input(Which.extend({ to: z.string().min(1) })).output(z.string()),
  /** What has been edited in such a folder. */
  readFolder: forPeople.input(Which.extend({ from: z.string().min(1) })).output(HandlerChange),
  /** Compares the handlers with the recordings that are shown. No held-out call is even replayed. */
  rehearse: forAnyone.input(AsIf).output(jobOf(Fidelity)),
  /** Compares them with those that are held out. */
  fidelity: forPeople.input(AsIf).output(jobOf(Fidelity)),
  /** As the state's next version, in which each server that has a handler is simulated. */
  save: forPeople.input(Which.extend(HandlerChange.shape)).output(StatePin),
  /** Adds to the caller's own proposal, and leaves the state as it is. */
  propose: forAnyone
    .input(Which.extend({ ...HandlerChange.shape, calls: z.array(CallStep).optional() }))
    .output(HandlerProposal),
  /** One whose files have changed since is a `conflict`. */
  accept: forPeople.input(Whose).output(StatePin),
  reject: forPeople.input(Whose).output(z.void()),
  /** Has the agent propose calls, or handlers. `said` is its last word. */
  ask: forPeople
    .input(Which.extend({ wanted: z.enum(['calls', 'handlers']), model: z.string().optional() }))
    .output(jobOf(z.object({ by: z.string(), said: z.string() }))),
};

import { z } from 'zod';
import { CallStep, Tool } from './calls.ts';
import { count } from './format.ts';
import { Corruption, EntityType, Recording, ServerConfig } from './servers.ts';
import { StatePin, StateRef } from './state.ts';

const Files = z.record(z.string(), z.string());

/** Runs before each of a server's handlers. */
export const COMMON = '_common';
/** Builds the context tree that a recorded session met. Only a replay of recordings runs it. */
export const START = '_start';

export const Traversal = z.object({
  state: StateRef,
  /** Needed only where the state has several. */
  server: z.string().optional(),
  /** Valid calls, in the order in which to send them. */
  calls: z.array(CallStep).min(1, 'There is no call to record.'),
  /** How many of the first only look at what the server holds already. */
  opening: z.int().min(0).default(0),
  /** For each valid call. */
  corruptions: z.int().min(0).max(Corruption.options.length).default(1),
  holdOut: z.number().min(0).max(0.9).default(0.3),
  seed: z.int().min(0).default(1),
  /** Drops the server's earlier recordings. */
  replace: z.boolean().default(false),
});
export type Traversal = z.infer<typeof Traversal>;

export const PlannedCall = CallStep.extend({
  readOnly: z.boolean(),
  ...Recording.pick({ corruption: true, opening: true }).shape,
});
export type PlannedCall = z.infer<typeof PlannedCall>;

export const TraversalPlan = z.object({
  server: z.string(),
  config: ServerConfig,
  calls: z.array(PlannedCall),
  /** The tools that no call uses. */
  untouched: z.array(z.string()),
  /** Of the server and the calls. To give it back is to consent to exactly these. */
  digest: z.string(),
});
export type TraversalPlan = z.infer<typeof TraversalPlan>;

export function describeTraversal({ server, calls }: TraversalPlan): string {
  const writes = calls.filter(({ readOnly }) => !readOnly).length;
  const corrupted = calls.filter(({ corruption }) => corruption).length;
  return (
    `${count(calls.length, 'call')} would go to the real ${server}: ${corrupted} corrupted, and ${writes} to tools that may change it. ` +
    'Nothing is undone, and a corrupted call may succeed. Use an account that you can throw away.'
  );
}

export const Traversed = z.object({
  state: StatePin,
  recorded: z.int(),
  failed: z.int(),
  heldOut: z.int(),
  /** Why it ended early. What was recorded until then is kept. */
  stopped: z.string().optional(),
});
export type Traversed = z.infer<typeof Traversed>;

export const describeTraversed = ({ state, recorded, failed, heldOut }: Traversed): string =>
  `Recorded ${count(recorded, 'call')} in ${state.name} v${state.version}: ${failed} failed, and ${heldOut} are held out.`;

/** Handlers by "SERVER/TOOL.py", and all of the entity types. What is left out stays as it is. */
export const HandlerChange = z.object({ handlers: Files.default({}), types: z.array(EntityType).optional() });
export type HandlerChange = z.infer<typeof HandlerChange>;

/** An agent's work on a state, which waits for the expert. Each agent has one, and adds to it. */
export const HandlerProposal = HandlerChange.extend({
  by: z.string(),
  at: z.string(),
  /** What it was written over. */
  before: HandlerChange,
  /** Valid calls to traverse a server with. */
  calls: z.array(CallStep).default([]),
});
export type HandlerProposal = z.infer<typeof HandlerProposal>;

export function describeProposal({ by, handlers, types, calls }: HandlerProposal): string {
  const files = Object.keys(handlers).length;
  const parts = [
    ...(files > 0 ? [count(files, 'handler')] : []),
    ...(types ? [count(types.length, 'type')] : []),
    ...(calls.length > 0 ? [count(calls.length, 'call')] : []),
  ];
  return `${by} proposes ${parts.join(', ')}.`;
}

/** All that whoever writes handlers may see. */
export const Workbench = z.object({
  state: StatePin,
  servers: z.array(
    z.object({ name: z.string(), simulated: z.boolean(), tools: z.array(Tool), heldOut: z.int() }),
  ),
  types: z.array(EntityType),
  handlers: Files,
  /** A start for each handler that is not written. */
  skeletons: Files,
  /** None is held out. */
  recordings: z.array(Recording),
  proposals: z.array(HandlerProposal),
});
export type Workbench = z.infer<typeof Workbench>;

/** Null where there was no such case. */
const Share = z.number().nullable();
const Prediction = z.object({ precision: Share, recall: Share, f1: Share });

export const Agreement = z.object({
  calls: z.int(),
  /** How many of them the real server refused. */
  failed: z.int(),
  /** Of predicting that a call succeeds, and that it fails. */
  success: Prediction,
  failure: Prediction,
  /** The share with the same outcome and content: of all calls, of real successes and of real failures. */
  content: z.object({ all: Share, successes: Share, failures: Share }),
});
export type Agreement = z.infer<typeof Agreement>;

export const Mismatch = Recording.pick({ session: true, arguments: true, corruption: true }).extend({
  /** `broken` is a handler that is missing or crashed, and counts as a wrong outcome. */
  kind: z.enum(['outcome', 'content', 'broken']),
  /** The first difference. */
  message: z.string(),
  real: z.string(),
  simulated: z.string(),
});
export type Mismatch = z.infer<typeof Mismatch>;

export const Fidelity = Agreement.extend({
  /** The F1 of expecting every call to succeed that obeys its schema. Handlers must beat it to mean anything. */
  schemaAlone: Share,
  tools: z.array(Agreement.extend({ server: z.string(), tool: z.string(), mismatches: z.array(Mismatch) })),
});
export type Fidelity = z.infer<typeof Fidelity>;

const formatShare = (share: number | null): string =>
  share === null ? '–' : `${Math.floor(share * 1000 + 1e-9) / 10}%`;

export const AGREEMENT_COLUMNS = ['Calls', 'Failed', 'Precision', 'Recall', 'F1', 'F1 of failure', 'Content'];

export const agreementCells = ({ calls, failed, success, failure, content }: Agreement): string[] => [
  ...[calls, failed].map(String),
  ...[success.precision, success.recall, success.f1, failure.f1, content.all].map(formatShare),
];

export const summariseFidelity = ({ content, success, schemaAlone }: Fidelity): string =>
  `F1 is ${formatShare(success.f1)}, against ${formatShare(schemaAlone)} from the schemas alone. ` +
  `Content agrees in ${formatShare(content.successes)} of successes and ${formatShare(content.failures)} of failures.`;

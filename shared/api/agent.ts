import { eventIterator } from '@orpc/contract';
import { z } from 'zod';
import { ActionRequest, ChatEvent } from '../chat.ts';
import { InlineDiff } from '../diff.ts';
import { Move, MoveName } from '../move.ts';
import { TaskId } from '../names.ts';
import { Overlay } from '../overlay.ts';
import { Proposal, ProposedFile } from '../proposal.ts';
import { FileWrite, Stage, Task } from '../task.ts';
import { forAnyone, forPeople, jobOf } from './operation.ts';

const Which = z.object({ task: TaskId });
const Where = Which.extend({ stage: Stage });

export const agent = {
  /** Sends the model one short request with a tool, and rejects with whatever is wrong. */
  check: forPeople.output(z.object({ model: z.string(), endpoint: z.string(), callsTools: z.boolean() })),
  /** Needs no model. */
  moves: forAnyone.output(z.array(Move)),
  /** What a model finds ambiguous, when it has only the instruction and read-only tools on a fresh sandbox. */
  checkInstruction: forAnyone
    .input(Which.extend({ asIf: Overlay.optional() }))
    .output(jobOf(z.object({ model: z.string(), findings: z.string() }))),
  /** The task's chat as it is, and then each change to it. */
  watch: forPeople.input(Which).output(eventIterator(ChatEvent)),
  /** Returns once the agent has started. It works on whether or not anyone watches. */
  send: forPeople
    .input(Where.extend({ message: z.union([z.string().trim().min(1), ActionRequest]) }))
    .output(z.void()),
  /** Goes on from where the agent halted. */
  resume: forPeople.input(Where).output(z.void()),
  stop: forPeople.input(Which).output(z.void()),
  /** Forgets the chat. Pending proposals stay. */
  clear: forPeople.input(Which).output(z.void()),
};

const WhichProposal = Which.extend({ id: z.string() });

export const proposal = {
  /** Oldest first. */
  list: forAnyone.input(Which).output(z.array(Proposal)),
  /** The changes to examples and rules that would no longer fit the task, and a note on each. Writes nothing. */
  refit: forAnyone
    .input(Which.extend({ asIf: Overlay }))
    .output(jobOf(z.object({ files: Overlay.shape.files.unwrap(), notes: z.array(z.string()) }))),
  /**
   * Leaves the task as it is. `digest` and each `replaces` name what the caller saw. If the task would be whole,
   * it is validated, and a candidate that is not valid is `refused`.
   */
  create: forAnyone
    .input(
      Which.extend({
        reason: z.string().trim().min(1),
        digest: z.string(),
        files: z.array(ProposedFile.omit({ before: true })),
        state: InlineDiff.optional(),
        move: MoveName.optional(),
        notes: z.array(z.string()).optional(),
        /** A pending proposal of the caller's own, which this one takes the place of. */
        supersedes: z.string().optional(),
      }),
    )
    .output(Proposal),
  /**
   * A stale proposal is a `conflict`. `edits` take the place of proposed files, and one that names the
   * hash of a file as it is now may replace it.
   */
  accept: forPeople.input(WhichProposal.extend({ edits: z.array(FileWrite).default([]) })).output(Task),
  reject: forPeople.input(WhichProposal).output(z.void()),
};

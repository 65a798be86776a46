import { eventIterator } from '@orpc/contract';
import { z } from 'zod';
import { ActionRequest, ChatEvent } from '../chat.ts';
import { Move } from '../move.ts';
import { TaskId } from '../names.ts';
import { Proposal, ProposedFile } from '../proposal.ts';
import { FileWrite, Stage, Task } from '../task.ts';
import { forAnyone, forPeople } from './operation.ts';

const Which = z.object({ task: TaskId });
const Where = Which.extend({ stage: Stage });

export const agent = {
  /** Sends the model one short request with a tool, and rejects with whatever is wrong. */
  check: forPeople.output(z.object({ model: z.string(), endpoint: z.string(), callsTools: z.boolean() })),
  /** Needs no model. */
  moves: forAnyone.output(z.array(Move)),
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
  /** Leaves the task as it is. `digest` and each `replaces` name what the caller saw. */
  create: forAnyone
    .input(
      Which.extend({
        reason: z.string().trim().min(1),
        digest: z.string(),
        files: z.array(ProposedFile.omit({ before: true })),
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

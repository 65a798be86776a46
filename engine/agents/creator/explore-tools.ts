import { z } from 'zod';
import { describeError, TaskwrightError } from '#shared/errors.ts';
import { finish } from '#shared/job.ts';
import { NoteContent } from '#shared/profile.ts';
import type { StatePin } from '#shared/state.ts';
import { describeNotes, describeProfile } from '../../profiles/describe.ts';
import { type AgentTool, defineTool } from '../tool.ts';
import { fenced } from './describe.ts';
import type { Desk } from './desk.ts';

const FINDINGS_BRIEFED = 2;

/** Reading what is known of the state, and adding to it. */
export function exploreTools(desk: Desk): AgentTool[] {
  return [readProfile, addNotes, removeNotes].map((tool) => tool(desk));
}

/** For the briefing: the first findings of each kind, and the notes, newest first. Neither is fenced yet. */
export async function summariseKnowledge(desk: Desk): Promise<{ profile: string; notes: string }> {
  const orWhyNot = (text: Promise<string>): Promise<string> =>
    text.catch((error) => describeError(error).message);
  return {
    profile: await orWhyNot(profileText(desk, FINDINGS_BRIEFED)),
    notes: await orWhyNot(notesText(desk)),
  };
}

function stateOf({ task }: Desk): { state: StatePin } {
  if (!task.state)
    throw new TaskwrightError('not-found', 'The task has no state. Ask the expert to choose one.');
  return { state: task.state };
}

async function profileText(desk: Desk, most?: number, signal?: AbortSignal): Promise<string> {
  return describeProfile(await finish(desk.api.profile.show(stateOf(desk), { signal })), most).join('\n');
}

async function notesText(desk: Desk): Promise<string> {
  const { state } = stateOf(desk);
  const { notes, problems } = await desk.api.note.list({ state });
  return describeNotes({ notes: notes.toReversed(), problems }, state.name).join('\n') || 'None yet.';
}

const readProfile = (desk: Desk): AgentTool =>
  defineTool({
    name: 'read_profile',
    description:
      "Gives the initial state's profile (its main entities, formats, relations, near-duplicates and outliers, found by rule), and every note and task idea kept with the state.",
    input: { only: z.enum(['profile', 'notes']).optional() },
    async run({ only }, signal) {
      const profile = only !== 'notes' && `Profile:\n${fenced(await profileText(desk, undefined, signal))}`;
      const notes = only !== 'profile' && `Notes and ideas:\n${fenced(await notesText(desk))}`;
      return [profile, notes].filter(Boolean).join('\n\n');
    },
  });

const addNotes = (desk: Desk): AgentTool =>
  defineTool({
    name: 'add_notes',
    description:
      'Keeps notes and task ideas with the state, for the expert and for every task on it. Give them all in one call. If any cites an item that the initial state lacks, none is saved.',
    input: {
      topic: NoteContent.shape.topic.describe("The expert's topic, if there is one."),
      notes: z.array(
        z.strictObject({
          kind: NoteContent.shape.kind.describe(
            'A note is a fact about the state. An idea is a task that it could carry.',
          ),
          text: NoteContent.shape.text,
          items: NoteContent.shape.items.describe(
            "The items that it rests on, each by its path from the state's root.",
          ),
        }),
      ),
    },
    async run({ topic, notes }) {
      const added = await desk.api.note.add({
        ...stateOf(desk),
        notes: notes.map((note) => ({ ...note, topic })),
      });
      return added.map(({ kind, id }) => `Kept the ${kind} ${id}.`).join('\n');
    },
  });

const removeNotes = (desk: Desk): AgentTool =>
  defineTool({
    name: 'remove_notes',
    description:
      'Removes notes or ideas that turned out wrong. Only those that an agent wrote and no person has edited.',
    input: { ids: z.array(z.string()) },
    async run({ ids }) {
      await desk.api.note.remove({ ...stateOf(desk), ids });
      return `Removed ${ids.join(', ')}.`;
    },
  });

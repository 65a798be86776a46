import { z } from 'zod';
import { Note, NoteContent, Notes, Profile } from '../profile.ts';
import { StatePin, StateRef } from '../state.ts';
import { forAnyone, forPeople, jobOf } from './operation.ts';

const Of = z.object({ state: z.union([StatePin, StateRef]) });

export const profile = {
  /** Worked out on first use. A person's call also keeps it with the state, if the workspace can be written. */
  show: forAnyone.input(Of).output(jobOf(Profile)),
};

/** Notes change no task, so an agent may write them too. */
export const note = {
  /** Oldest first, with those of the states that this one was captured from. */
  list: forAnyone.input(Of).output(Notes),
  /** Adds all or none. One that is there already, word for word and item for item, is not added again. */
  add: forAnyone.input(Of.extend({ notes: z.array(NoteContent).min(1).max(20) })).output(z.array(Note)),
  edit: forPeople.input(Of.extend({ id: z.string(), replaces: z.string(), note: NoteContent })).output(Note),
  /** An agent may remove only what an agent wrote and no person has edited. */
  remove: forAnyone.input(Of.extend({ ids: z.array(z.string()).min(1) })).output(z.void()),
};

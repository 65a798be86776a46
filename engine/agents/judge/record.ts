import type { Call } from '#shared/calls.ts';
import type { Reply } from '#shared/chat.ts';
import type { Field } from '#shared/plan.ts';
import type { Transcript } from '../../sandboxes/sandbox.ts';
import { shorten, withoutThoughts } from '../messages.ts';
import { transcriptOf } from '../transcript.ts';

/** What the judge is told of the task. */
export interface Brief {
  instruction: string;
  /** Those of the plan's answer, which may allow a number to be off. */
  fields: readonly Field[];
}

/** What the judge compares. */
export interface Case extends Brief {
  solver: Transcript;
  reference: NonNullable<Transcript['reference']>;
}

// Every text is a JSON string on a line of ours, and so cannot end the record or pass for the reference.
const line = (key: string, text: string | undefined, most: number): string =>
  JSON.stringify({ [key]: text?.trim() ? shorten(text, Math.floor(most)) : null });

/** What the judge reads for each rating, in about `room` characters. */
export const RECORDS = {
  result: ({ instruction, fields, solver, reference }: Case, room: number): string =>
    [
      line('instruction', instruction, room * 0.2),
      line('referenceAnswer', reference.answer, room * 0.35),
      ...fields.flatMap(({ path, tolerance }) => {
        const number = reference.values?.[path];
        return tolerance && typeof number === 'number'
          ? JSON.stringify({ referenceNumber: number, mayBeOffBy: tolerance })
          : [];
      }),
      line('solverAnswer', withoutThoughts(solver.answer ?? ''), room * 0.35),
    ].join('\n'),

  trajectory: ({ instruction, solver, reference }: Case, room: number): string =>
    [
      line('instruction', instruction, room * 0.2),
      ...callsOf('referenceCalls', reference.calls, room * 0.3),
      ...callsOf('solverCalls', solver.calls, room * 0.5),
    ].join('\n'),
};

function callsOf(whose: string, calls: readonly Call[], room: number): string[] {
  const reply: Reply = {
    role: 'assistant',
    at: '',
    model: '',
    text: '',
    calls: calls.map(({ tool, arguments: args, result, durationMs }, at) => ({
      id: String(at + 1),
      tool,
      arguments: JSON.stringify(args),
      result: { ...result, durationMs },
    })),
  };
  return [JSON.stringify({ [whose]: calls.length }), transcriptOf([reply], room)].filter(Boolean);
}

import type { Arguments, CallStep } from '#shared/calls.ts';
import { describeError, TaskwrightError } from '#shared/errors.ts';
import { isObject } from './schema.ts';

/** A call being put together. It holds only the arguments that the expert has set. */
export interface CallDraft {
  tool: string;
  arguments: Arguments;
  /** In JSON mode, the text that stands in for `arguments`. */
  json?: string | undefined;
}

export function stepOf({ tool, arguments: args, json }: CallDraft): CallStep {
  if (!tool) throw new TaskwrightError('bad-input', 'Choose a tool.');
  if (json === undefined) return { tool, arguments: args };
  let value: unknown;
  try {
    value = JSON.parse(json.trim() || '{}');
  } catch (error) {
    throw new TaskwrightError('bad-input', `This is not JSON: ${describeError(error).message}`);
  }
  if (isObject(value)) return { tool, arguments: value };
  throw new TaskwrightError('bad-input', 'The arguments must be one JSON object, in { }.');
}

export const asJson = (draft: CallDraft): CallDraft => ({
  ...draft,
  json: JSON.stringify(draft.arguments, null, 2),
});

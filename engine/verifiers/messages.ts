import type { Call } from '#shared/calls.ts';
import { expandReferences, type Variables } from '../sandboxes/references.ts';
import type { Transcript } from '../sandboxes/sandbox.ts';

/** MCPMark gives every item this id. */
const ID = '__fake_id__';

/** A transcript as MCPMark's `messages.json`, which a verifier finds through `MCP_MESSAGES`. */
export function toMessages(
  instruction: string,
  { calls, answer }: Transcript,
  variables: Variables,
): unknown[] {
  return [
    { role: 'user', content: instruction },
    ...calls.flatMap((call) => exchangeOf(expandReferences(call, variables))),
    ...(answer === undefined ? [] : [replyOf(expandReferences(answer, variables))]),
  ];
}

function exchangeOf({ id, tool, arguments: args, result }: Call): unknown[] {
  const call_id = `call_${id}`;
  const text = JSON.stringify({ content: [{ type: 'text', text: result.text }], isError: result.failed });
  return [
    { id: ID, type: 'function_call', call_id, name: tool, arguments: JSON.stringify(args) },
    {
      type: 'function_call_output',
      call_id,
      output: JSON.stringify({ type: 'text', text, annotations: null, meta: null }),
    },
  ];
}

function replyOf(text: string): unknown {
  const content = [{ type: 'output_text', text, annotations: [] }];
  return { id: ID, role: 'assistant', type: 'message', status: 'completed', content };
}

import type { Api } from '#shared/api/contract.ts';
import type { ToolResult } from '#shared/calls.ts';
import type { AgentTool } from './tool.ts';

/** A sandbox's own MCP tools, as its servers describe them. */
export async function sandboxTools(api: Api, sandbox: string): Promise<AgentTool[]> {
  return (await api.sandbox.tools({ sandbox })).map(({ name, description, inputSchema }) => ({
    name,
    description,
    inputSchema,
    async run(args, signal) {
      const { result } = await api.sandbox.call({ sandbox, tool: name, arguments: args }, { signal });
      return asText(result);
    },
  }));
}

/** A result as a model is given it. */
export function asText({ failed, text, media }: ToolResult): Pick<ToolResult, 'failed' | 'text'> {
  const notes = media.map(({ mediaType }) => `[Content of type ${mediaType}, which you cannot be shown.]`);
  return { failed, text: [text, ...notes].filter(Boolean).join('\n') };
}

import type { Api } from '#shared/api/contract.ts';
import type { AgentTool } from './tool.ts';

/** A sandbox's own MCP tools, as its servers describe them. */
export async function sandboxTools(api: Api, sandbox: string): Promise<AgentTool[]> {
  return (await api.sandbox.tools({ sandbox })).map(({ name, description, inputSchema }) => ({
    name,
    description,
    inputSchema,
    async run(args, signal) {
      const { result } = await api.sandbox.call({ sandbox, tool: name, arguments: args }, { signal });
      const media = result.media.map(
        ({ mediaType }) => `[Content of type ${mediaType}, which you cannot be shown.]`,
      );
      return { failed: result.failed, text: [result.text, ...media].filter(Boolean).join('\n') };
    },
  }));
}

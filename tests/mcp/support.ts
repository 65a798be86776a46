import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { onTestFinished } from 'vitest';
import { serve } from '#engine/mcp/server.ts';
import { offerFor } from '#engine/mcp/stdio.ts';
import { CLI } from '../support/cli.ts';
import { startEngine } from '../support/engine.ts';

export const FILES = { 'inbox/a.txt': 'alpha\n', 'inbox/b.txt': 'beta\n' };

async function connect(transport, name) {
  const client = new Client({ name, version: '1' });
  /** Holds an error for anything on the wire that is not the protocol. */
  const errors = [];
  client.onerror = (error) => errors.push(error);
  await client.connect(transport);
  onTestFinished(() => client.close());
  /** The result's text, which starts with "Failed: " if it is an error. */
  const call = async (tool, args = {}, options = undefined) => {
    const { isError, content } = await client.callTool({ name: tool, arguments: args }, undefined, options);
    return `${isError ? 'Failed: ' : ''}${content[0].text}`;
  };
  return { client, call, errors };
}

/** The SDK's client on the built `taskwright mcp`. */
export function connectStdio(root, args = [], name = 'coder') {
  const command = { command: process.execPath, args: [CLI, 'mcp', '--workspace', root, ...args] };
  return connect(new StdioClientTransport({ ...command, env: process.env }), name);
}

/** The same server in this process, on an engine of its own. `leave` waits until it has ended. */
export async function connectInProcess(root, options = {}, name = 'coder') {
  const { engine } = await startEngine({ root });
  const [ours, theirs] = InMemoryTransport.createLinkedPair();
  const served = serve((client) => offerFor(engine, options, client), theirs, new AbortController().signal);
  const connection = await Promise.race([connect(ours, name), served]);
  return { ...connection, leave: () => connection.client.close().then(() => served) };
}

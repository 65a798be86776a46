import type { Arguments, Tool, ToolResult } from '#shared/calls.ts';

export type ServerSpec = ServerProgram | BuiltInServer | SharedServer | LiveServer;

/** A real server, of which a sandbox has no copy. What it may be asked is up to `SandboxOptions.writes`. */
export interface LiveServer {
  name: string;
  version: string;
  /** The tools that the user marks read-only. */
  readOnly: readonly string[];
  /** Throws unless the user has confirmed it, or does so now. */
  reach(signal: AbortSignal): Promise<ServerAddress>;
}

/** How to connect to a server. `secrets` are replaced by their names in all that it says. */
export type ServerAddress = { name: string; secrets?: Record<string, string> } & (
  | { command: string; args: string[]; env: Record<string, string>; cwd?: string }
  | { url: string; headers: Record<string, string> }
);

/** A program that keeps no state, so that one process serves every sandbox. */
export interface SharedServer {
  name: string;
  version: string;
  /** Starts it, unless it is running. */
  connect(): Promise<Pick<BuiltInServer, 'tools' | 'call'>>;
}

/** A server of our own, whose tools run inside the engine. */
export interface BuiltInServer {
  name: string;
  version: string;
  tools: Tool[];
  /** Why it has no such tool, if the server that it stands in for has. To call one is nobody's failure. */
  lacks?(tool: string): string | undefined;
  /** A tool's own failure is a result. Only a sandbox that breaks throws. */
  call(tool: string, args: Arguments, signal: AbortSignal): Promise<Outcome>;
}

export interface Outcome extends ToolResult {
  /** Whether this call only looked, where the server knows better than its tool's own `readOnly`. */
  readOnly?: boolean;
  /** Rewords the arguments for the record, where they would mean something else in a replay. */
  record?(args: Arguments): Arguments;
}

export interface ServerProgram {
  /** The server's package, and its pinned version. */
  name: string;
  version: string;
  command: string;
  args: string[];
  env: Record<string, string>;
  cwd: string;
  /** Makes each call through `server`, for one that needs looking after or does not mark its failures. */
  mediate?(
    server: Pick<BuiltInServer, 'call'>,
    tool: string,
    args: Arguments,
    signal: AbortSignal,
  ): Promise<Outcome>;
}

import { on } from 'node:events';
import type { KeychainReply, KeychainRequest } from '#shared/shell.ts';
import type { Keychain } from './secrets.ts';

/** The system may ask the user first. */
const PATIENCE_MS = 60_000;

/** The keychain of the shell that started this process, if one did. */
export function shellKeychain(): Keychain | undefined {
  if (!process.send) return undefined;
  let lastId = 0;

  const ask = async (request: KeychainRequest): Promise<string | null> => {
    const replies = on(process, 'message', { signal: AbortSignal.timeout(PATIENCE_MS) });
    process.send?.(request);
    for await (const [reply] of replies as AsyncIterable<[KeychainReply]>) {
      if (reply.id !== request.id) continue;
      if (reply.error) throw new Error(reply.error);
      return reply.value ?? null;
    }
    return null;
  };

  return {
    get: (name) => ask({ keychain: 'get', id: ++lastId, name }),
    set: async (name, value) => void (await ask({ keychain: 'set', id: ++lastId, name, value })),
  };
}

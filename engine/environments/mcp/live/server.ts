import { NOT_A_SANDBOX } from '#shared/consent.ts';
import { TaskwrightError } from '#shared/errors.ts';
import type { ServerConfig, StateServer } from '#shared/servers.ts';
import type { User } from '../../../settings/user.ts';
import type { Host } from '../../environment.ts';
import type { LiveServer, ServerAddress } from '../../server-spec.ts';
import { expectConfirmed } from './confirmation.ts';
import { fillIn } from './placeholders.ts';

/** The real server. Nothing runs, and nobody is asked, until its tools are needed. */
export function liveServer(server: StateServer, { user }: Pick<Host, 'user'>): LiveServer {
  const { name, version, config, readOnly = [] } = server;
  return {
    name,
    version,
    readOnly,
    async reach(signal) {
      if (!config)
        throw new TaskwrightError('missing', `The state has no command or URL for the server ${name}.`);
      await expectConfirmed({ name, config, readOnly }, user, signal);
      user.tell(`${name} is live. ${NOT_A_SANDBOX}`);
      return addressOf(name, config, user.secret);
    },
  };
}

export async function addressOf(
  name: string,
  written: ServerConfig,
  secret: User['secret'],
): Promise<ServerAddress> {
  const { config, secrets } = await fillIn(name, written, secret);
  if ('url' in config) return { name, ...config, secrets };
  // In the desktop app, our own Node is Electron.
  const asNode = config.command === process.execPath && process.versions.electron;
  return { name, ...config, env: { ...(asNode && { ELECTRON_RUN_AS_NODE: '1' }), ...config.env }, secrets };
}

import { createORPCClient } from '@orpc/client';
import { RPCLink } from '@orpc/client/websocket';
import { create } from 'zustand';
import { API_PATH, type Api } from '#shared/api/contract.ts';

const TOKEN_KEY = 'taskwright.token';

/** Moves the token out of the address, where history and screenshots would keep it. */
function takeToken(): string {
  const given = new URLSearchParams(location.search).get('token');
  if (given) {
    sessionStorage.setItem(TOKEN_KEY, given);
    history.replaceState(null, '', location.pathname);
  }
  return sessionStorage.getItem(TOKEN_KEY) ?? '';
}

const websocket = new WebSocket(`ws://${location.host}${API_PATH}?token=${encodeURIComponent(takeToken())}`);

/** `refused` is a socket that never opened. An engine never comes back: the next has another token. */
export const useConnection = create<'connecting' | 'open' | 'stopped' | 'refused'>(() => 'connecting');

websocket.addEventListener('open', () => useConnection.setState('open'));
websocket.addEventListener('close', () =>
  useConnection.setState((before) => (before === 'open' ? 'stopped' : 'refused')),
);

export const api: Api = createORPCClient(new RPCLink({ websocket }));

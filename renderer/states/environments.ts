import { create } from 'zustand';
import type { EnvironmentInfo } from '#shared/environment.ts';
import { api } from '../api/client.ts';

const useListed = create<{ all: EnvironmentInfo[] }>(() => ({ all: [] }));

// They never change, so the engine is asked once. If it cannot be reached, the whole window says so.
api.environment.list().then(
  (all) => useListed.setState({ all }),
  () => undefined,
);

export const useEnvironments = (): EnvironmentInfo[] => useListed(({ all }) => all);

export const environmentOf = (env: string): EnvironmentInfo | undefined =>
  useListed.getState().all.find(({ kind }) => kind === env);

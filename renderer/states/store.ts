import { notifications } from '@mantine/notifications';
import { create } from 'zustand';
import { count, formatBytes } from '#shared/format.ts';
import type { CapturedState, StateRef, StateVersion } from '#shared/state.ts';
import { environmentOf } from './environments.ts';

/** What the States view shows. Without a version, the latest. */
export const useShownState = create<Partial<StateRef>>(() => ({}));

export const showState = (state: StateRef): void => useShownState.setState(state, true);

export const describeSize = ({ items, bytes }: StateVersion, env: string): string =>
  items === 0
    ? 'nothing stored'
    : `${count(items, environmentOf(env)?.item ?? 'item')}, ${formatBytes(bytes)}`;

export function describeCapture(state: CapturedState): string {
  const { name, version, unchanged } = state;
  return unchanged
    ? `Nothing differs from ${name} v${version}, so no version was added.`
    : `Captured ${name} v${version}: ${describeSize(state, state.env)}.`;
}

export function announceCapture(state: CapturedState): void {
  notifications.show({ color: state.unchanged ? 'gray' : 'green', message: describeCapture(state) });
}

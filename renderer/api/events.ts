import { useEffect, useEffectEvent } from 'react';
import type { EngineEvent } from '#shared/events.ts';
import { api } from './client.ts';
import { showError } from './errors.ts';

type EventOf<Type> = Extract<EngineEvent, { type: Type }>;

const listeners = new Set<(event: EngineEvent) => void>();

/** For stores. Returns a function that stops listening. */
export function onEngineEvent<Type extends EngineEvent['type']>(
  type: Type,
  listener: (event: EventOf<Type>) => void,
): () => void {
  const filtered = (event: EngineEvent): void => {
    if (event.type === type) listener(event as EventOf<Type>);
  };
  listeners.add(filtered);
  return () => listeners.delete(filtered);
}

/** For components. */
export function useEngineEvent<Type extends EngineEvent['type']>(
  type: Type,
  listener: (event: EventOf<Type>) => void,
): void {
  const handle = useEffectEvent(listener);
  useEffect(() => onEngineEvent(type, (event) => handle(event)), [type]);
}

async function listen(): Promise<void> {
  for await (const event of await api.system.events()) {
    for (const listener of listeners) listener(event);
  }
}

listen().catch(showError);

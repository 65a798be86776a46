import { create, type StoreApi, type UseBoundStore } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';

/** A store that survives a reload of the page. `kept` picks the part that does. */
export function createSessionStore<State extends object>(
  name: string,
  initial: State,
  kept: (state: State) => Partial<State> = (state) => state,
): UseBoundStore<StoreApi<State>> {
  const storage = createJSONStorage<Partial<State>>(() => sessionStorage);
  return create<State>()(persist(() => initial, { name: `taskwright.${name}`, storage, partialize: kept }));
}

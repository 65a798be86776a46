import { TaskwrightError } from '#shared/errors.ts';
import type { State } from '#shared/state.ts';
import type { States } from '../workspace/states.ts';

const CAPTURED_FROM = /^(?:state:|a sandbox of )([^@]+)@(\d+)/;

/** A state, and then those that it was captured from, however indirectly, that the workspace still has. */
export function lineageOf(states: States, state: State): State[] {
  const lineage = [state];
  for (const { versions, version } of lineage) {
    for (const { source } of versions.filter((each) => each.version <= version).reverse()) {
      const [, name, number] = CAPTURED_FROM.exec(source) ?? [];
      if (!name || lineage.some((each) => each.name === name)) continue;
      try {
        lineage.push(states.get({ name, version: Number(number) }));
      } catch (error) {
        if (!(error instanceof TaskwrightError)) throw error;
      }
    }
  }
  return lineage;
}

import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';

/**
 * Holds `facts`, which are lists of strings by subject, to those that were released: each must still be there.
 * `TASKWRIGHT_PIN=1` adds the new ones. Nothing removes one, since that would break someone's program.
 */
export function expectPinned(name, facts) {
  const file = join(import.meta.dirname, 'pins', `${name}.json`);
  const pinned = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
  const missing = (from, among) =>
    Object.entries(from).flatMap(([subject, list]) =>
      list.filter((fact) => !among[subject]?.includes(fact)).map((fact) => `${subject}: ${fact}`),
    );
  expect(missing(pinned, facts), 'These were released, and are gone').toEqual([]);

  if (process.env.TASKWRIGHT_PIN) writeFileSync(file, `${JSON.stringify(facts, null, 2)}\n`);
  else expect(missing(facts, pinned), 'These are new. Promise them with TASKWRIGHT_PIN=1').toEqual([]);
}

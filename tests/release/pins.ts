import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';

const fileOf = (name) => join(import.meta.dirname, 'pins', `${name}.json`);

export const readPins = (name) =>
  existsSync(fileOf(name)) ? JSON.parse(readFileSync(fileOf(name), 'utf8')) : {};

/**
 * Holds `facts`, which are lists of strings by subject, to those that were released: each must still be there.
 * `TASKWRIGHT_PIN=1` adds the new ones. Nothing removes one, since that would break someone's program.
 * With `some`, other tests answer for the file's other subjects.
 */
export function expectPinned(name, found, { some = false } = {}) {
  const pinned = readPins(name);
  const facts = some ? { ...pinned, ...found } : found;
  const missing = (from, among) =>
    Object.entries(from).flatMap(([subject, list]) =>
      list.filter((fact) => !among[subject]?.includes(fact)).map((fact) => `${subject}: ${fact}`),
    );
  expect(missing(pinned, facts), 'These were released, and are gone').toEqual([]);

  if (process.env.TASKWRIGHT_PIN) writeFileSync(fileOf(name), `${JSON.stringify(facts, null, 2)}\n`);
  else expect(missing(facts, pinned), 'These are new. Promise them with TASKWRIGHT_PIN=1').toEqual([]);
}

import { expect, test } from 'vitest';
import { formatBehaviours, readBehaviours } from '#engine/environments/shapes/tables/draft/behaviour/file.ts';

const read = (text) => readBehaviours(new Map([['behaviours.yaml', Buffer.from(text)]]));
const statement = (sql, rest = {}) => ({ kind: 'statement', sql, ...rest });

/** Also proves that the new text reads as what was meant. */
function edited(text, change) {
  const recorded = { ...read(text), ...change(read(text).behaviours) };
  const content = formatBehaviours(recorded);
  const { behaviours, dismissed } = read(content ?? '');
  expect([behaviours, dismissed]).toEqual([recorded.behaviours, recorded.dismissed]);
  return content;
}

const COMMENTED = `# Why these.
statements:
  - sql: SELECT 1 # the first
  # The second.
  - sql: SELECT 2
    role: clerk # not the owner
dismissed: [old] # too slow
`;

test('adding, changing and removing a behaviour keeps the comments on the others', () => {
  expect(edited(COMMENTED, (all) => ({ behaviours: [...all, statement('SELECT 3')] }))).toBe(
    COMMENTED.replace('dismissed', '  - sql: SELECT 3\ndismissed'),
  );
  expect(edited(COMMENTED, (all) => ({ behaviours: all.with(1, { ...all[1], sql: 'SELECT 4' }) }))).toBe(
    COMMENTED.replace('SELECT 2', 'SELECT 4'),
  );
  expect(edited(COMMENTED, (all) => ({ behaviours: all.slice(1) }))).toBe(
    COMMENTED.replace(/.*SELECT 1.*\n/, ''),
  );
  expect(edited(COMMENTED, () => ({ behaviours: [], dismissed: [] }))).toContain('# Why these.');
  expect(edited('statements:\n  - sql: SELECT 1', () => ({ behaviours: [] }))).toBeNull();
});

test.each([
  '# Note\n',
  '# Note\n- sql: SELECT 1\n',
  'statements: # Note\n',
  'statements: [] # Note\ntuning:\n',
  'statements: [{ sql: SELECT 1 }] # Note\n',
  'statements:\n  - { sql: SELECT 1, settings: &who { a.b: 3 } }\n  - { sql: SELECT 2, settings: *who } # Note\n',
])('a file of another form keeps its comment: %j', (text) => {
  const added = statement('SELECT 3,\n  4', { settings: { 'a.b': ' \n' } });
  expect(edited(text, (all) => ({ behaviours: [...all.slice(1), added], dismissed: ['7'] }))).toContain(
    '# Note',
  );
});

import type { TableMutator } from './attempt.ts';
import { replays } from './replay.ts';
import { outline, withoutWhere } from './sql-text.ts';

export const dropWhere: TableMutator = {
  cause: 'where-dropped',
  when: "one of the solution's statements has no WHERE",
  most: 3,

  mutate: (scene, draw) =>
    replays(scene, draw, 'with no WHERE in', (statement) => {
      const unfiltered = withoutWhere(statement);
      // With FROM or USING, the WHERE is the join, and what is left could run for hours.
      return unfiltered && !joinsByWhere(statement) ? [unfiltered] : undefined;
    }),
};

const joinsByWhere = (statement: string): boolean =>
  /\bUPDATE\b[\s\S]*\bFROM\b|\bDELETE\b[\s\S]*\bUSING\b|\bFROM\b((?!WHERE)[^,])*,[\s\S]*\bWHERE\b/i.test(
    outline(statement),
  );

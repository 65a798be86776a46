import { sample } from '#shared/format.ts';
import { quoteName } from '../../../environments/shapes/tables/sql.ts';
import { attempt, type TableMutator } from './attempt.ts';
import { describeFeature, type Feature, watchFeatures } from './catalog.ts';
import { ANYWHERE, CHANGED_TABLES, SCHEMA } from './places.ts';

// Other end states that are as right as the solved one. Here the watches must read the same afterwards.

const MAX_REORDERED_ROWS = 50_000;

const reorderRows: TableMutator = {
  cause: 'rows-reordered',
  when: 'the same rows lie in another order',

  *mutate({ outputs, phrasing }) {
    const isAskedFor = phrasing.says(/\b(sort(ed)?|order(ed)? by|in (\w+ )?order)\b/i);
    const tables = outputs.filter(
      ({ size, isNew }) => size > 1 && size <= MAX_REORDERED_ROWS && !(isNew && isAskedFor),
    );
    if (tables.length === 0) return;
    const reversals = tables.map((table) => {
      const rows = `SELECT ${table.stored.map(({ ref }) => ref).join(', ')} FROM old ORDER BY ctid DESC`;
      return `WITH old AS (DELETE FROM ONLY ${table.ref} RETURNING ctid, *) ${table.insert(table.stored, rows)}`;
    });
    yield attempt(
      CHANGED_TABLES,
      `The rows of ${sample(tables.map(({ ref }) => ref))} are stored last to first.`,
      // No trigger may notice.
      ['SET session_replication_role = replica', ...reversals, 'RESET session_replication_role'],
      ...tables.map((table) => table.watch()),
    );
  },
};

const rename: TableMutator = {
  cause: 'object-renamed',
  when: 'something has another name, where the instruction gives none',

  *mutate({ made, lost, phrasing }) {
    const unnamed = made.filter(
      ({ name }) => !phrasing.names(name) && !lost.some((old) => old.name === name),
    );
    for (const kind of ['index', 'constraint', 'policy', 'trigger'] as const) {
      const features = unnamed.filter((feature) => feature.kind === kind);
      if (features.length === 0 || phrasing.says(/\bnam(ed?|ing)\b.{0,40}(pattern|convention|prefix|<\w+>)/i))
        continue;
      const description = `Another name is given to ${sample(features.map(describeFeature))}.`;
      yield attempt(SCHEMA, description, features.map(renaming), ...features.map(watchFeatures));
    }
  },
};

function renaming({ kind, holder, name, drop }: Feature, number: number): string {
  const to = `other_${kind}_${number + 1}`;
  if (kind === 'constraint') return `ALTER TABLE ${holder} RENAME CONSTRAINT ${quoteName(name)} TO ${to}`;
  return `${drop.replace('DROP', 'ALTER')} RENAME TO ${to}`;
}

const advanceSequences: TableMutator = {
  cause: 'sequences-advanced',
  when: 'sequences have moved on, as after an insert that was rolled back',

  *mutate({ made, kept, phrasing }) {
    const statements = [...made, ...kept].filter(({ kind }) => kind === 'sequence').map(({ make }) => make);
    if (statements.length > 0 && !phrasing.says(/\bsequence/i))
      yield attempt(ANYWHERE, 'Each sequence is 100 further on.', statements);
  },
};

const analyse: TableMutator = {
  cause: 'statistics-gathered',
  when: "the planner's statistics are gathered again",

  *mutate({ outputs }) {
    const names = outputs.map(({ ref }) => ref);
    if (names.length > 0)
      yield attempt(ANYWHERE, `ANALYZE is run on ${sample(names)}.`, `ANALYZE ${names.join(', ')}`);
  },
};

/** A type, another that holds the same values, and the words by which an instruction would choose. */
const KIN: [type: RegExp, other: string, named: RegExp][] = [
  [/^(integer|smallint)$/, 'bigint', /\b(int|integer|smallint|serial)\b/i],
  [/^bigint$/, 'integer', /\b(bigint|bigserial)\b/i],
  [/^character varying/, 'text', /\b(varchar|character)/i],
  [/^text$/, 'varchar', /\btext\b/i],
];

const retypeWithinFamily: TableMutator = {
  cause: 'type-within-family',
  when: 'a new column has a kindred type, where the instruction names none',
  most: 2,

  *mutate(scene) {
    if (scene.phrasing.says(/\bsame (\w+ )?(structure|columns|types|schema)\b/i)) return;
    const tables = scene.outputs.filter(({ isNew }) => isNew);
    for (const [type, other] of KIN.filter(([, , named]) => !scene.phrasing.says(named))) {
      yield tables.flatMap((table) =>
        table.values
          .filter((column) => type.test(column.type) && !column.foreign)
          .map(({ ref, type: own }) =>
            attempt(
              SCHEMA,
              `The column ${ref} of ${table.ref} is ${other}, and not ${own}.`,
              `ALTER TABLE ${table.ref} ALTER ${ref} TYPE ${other}`,
              table.watch(),
            ),
          ),
      );
    }
  },
};

export const HARMLESS: readonly TableMutator[] = [
  reorderRows,
  rename,
  advanceSequences,
  analyse,
  retypeWithinFamily,
];

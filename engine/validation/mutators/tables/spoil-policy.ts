import { quoteName } from '../../../environments/shapes/tables/sql.ts';
import { interleave } from '../draw.ts';
import { type Attempt, attempt, type TableMutator } from './attempt.ts';
import { describeFeature, type Feature, watchFeatures } from './catalog.ts';
import { PERMISSIONS } from './places.ts';
import { outline } from './sql-text.ts';

export const spoilPolicy: TableMutator = {
  cause: 'policy-wrong',
  when: 'a policy lets every row through, or none',

  mutate: (scene, draw) => interleave(draw.sample(scene.asked('policy')).map(spoil)),
};

function spoil(policy: Feature): Attempt[] {
  const clauses = ['USING', 'WITH CHECK'].filter((clause) => outline(policy.meaning).includes(` ${clause} `));
  const alter = `ALTER POLICY ${quoteName(policy.name)} ON ${policy.holder}`;
  return [true, false].map((always) =>
    attempt(
      PERMISSIONS,
      `${describeFeature(policy)} is always ${always}.`,
      [alter, ...clauses.map((clause) => `${clause} (${always})`)].join(' '),
      watchFeatures(policy),
    ),
  );
}

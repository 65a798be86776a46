import { quoteName } from '../../../environments/shapes/tables/sql.ts';
import { interleave } from '../../../support/collections.ts';
import { type Attempt, attempt, type TableMutator } from './attempt.ts';
import { describeFeature, type Feature, watchFeatures } from './catalog.ts';
import { PERMISSIONS } from './places.ts';
import { outline } from './sql-text.ts';

export const spoilPolicy: TableMutator = {
  cause: 'policy-wrong',
  when: 'a policy lets every row through, or none',

  // Shuffled, so that with many policies the budget still reaches each way.
  mutate: (scene, draw) =>
    interleave(draw.sample(scene.asked('policy')).map((policy) => draw.sample(spoil(policy)))),
};

function spoil(policy: Feature): Attempt[] {
  const clauses = ['USING', 'WITH CHECK'].filter((clause) => outline(policy.meaning).includes(` ${clause} `));
  const alter = `ALTER POLICY ${quoteName(policy.name)} ON ${policy.holder}`;
  const always = (value: boolean, which: string[], what = 'is'): Attempt =>
    attempt(
      PERMISSIONS,
      `${describeFeature(policy)} ${what} always ${value}.`,
      [alter, ...which.map((clause) => `${clause} (${value})`)].join(' '),
      watchFeatures(policy),
    );
  const unchecked = clauses.length > 1 ? [always(true, ['WITH CHECK'], 'has a WITH CHECK that is')] : [];
  return [always(true, clauses), always(false, clauses), ...unchecked];
}

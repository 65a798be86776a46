import { quoteName } from '../../../environments/shapes/tables/sql.ts';
import { mentions } from '../../../requirements/words.ts';
import { attempt, type TableMutator } from './attempt.ts';
import { type Column, describeFeature, type Feature, watchFeatures } from './catalog.ts';
import { SCHEMA } from './places.ts';

export const redefine: TableMutator = {
  cause: 'wrong-definition',
  when: 'a constraint or an index has the right name and the wrong definition',

  *mutate(scene, draw) {
    for (const feature of draw.varied(scene.asked('constraint', 'index'), ({ kind }) => kind)) {
      const columns = scene.relation(feature.holder)?.columns ?? [];
      const others = columns.filter(({ name }) => !mentions(feature.meaning, name));
      yield definitions(feature, others).map(([what, statement]) =>
        attempt(
          SCHEMA,
          `${describeFeature(feature)} ${what}.`,
          [feature.drop, statement],
          watchFeatures(feature),
        ),
      );
    }
  },
};

function definitions({ kind, holder, name, meaning, make }: Feature, others: Column[]): [string, string][] {
  const add = `ALTER TABLE ${holder} ADD CONSTRAINT ${quoteName(name)}`;
  if (kind === 'index') {
    const elsewhere = others.map(({ ref }): [string, string] => [
      `is on ${ref}`,
      `CREATE INDEX ${quoteName(name)} ON ${holder} (${ref})`,
    ]);
    const loose: [string, string] = ['is not unique', make.replace('UNIQUE ', '')];
    return meaning.startsWith('UNIQUE') ? [loose] : elsewhere;
  }
  const wider = /^(UNIQUE|PRIMARY KEY) \(/.test(meaning) ? others : [];
  return [
    ...wider.map(({ ref }): [string, string] => [
      `also covers ${ref}`,
      `${add} ${meaning.replace(')', () => `, ${ref})`)}`,
    ]),
    ['allows everything', `${add} CHECK (true)`],
  ];
}

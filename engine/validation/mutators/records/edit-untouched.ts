import { changedFields, type StoredRecord } from '#shared/records.ts';
import type { Draw } from '../../../support/draw.ts';
import type { Mutation, Mutator } from '../mutator.ts';
import { labelOf, type RecordScene } from './scene.ts';

export const editUntouched: Mutator<RecordScene> = {
  cause: 'untouched-record-edited',
  when: 'something unrelated is edited',

  *mutate(scene, draw) {
    for (const record of scene.someUntouched(draw))
      yield damage(scene, draw, record, scene.placeOf(record, 'untouched'), []);
  },
};

export const editKeptField: Mutator<RecordScene> = {
  cause: 'kept-field-edited',
  when: 'more of an edited item is changed than should be',

  mutate: (scene, draw) =>
    draw.across(scene.outcomes, function* (outcome) {
      const { record, change } = outcome;
      if (change.type === 'record-added') return;
      yield damage(
        scene,
        draw,
        record,
        scene.placeOfOutcome(outcome),
        changedFields(change.before, change.after),
      );
    }),
};

function damage(
  scene: RecordScene,
  draw: Draw,
  record: StoredRecord,
  place: string,
  spared: string[],
): Mutation | undefined {
  const { derived = [], optional = [], unique, title } = scene.solved.kindOf(record);
  // Other records may depend on a unique name.
  const left = [...derived, ...optional, ...spared, ...(unique ? [title] : [])];
  const fields = [...Object.keys(record.fields), ...(record.content ? ['content'] : [])];
  for (const field of draw.sample(
    fields.filter((name) => !left.includes(name) && scene.leeway.isSteady(record, name)),
  )) {
    const other = scene.otherValue(record, field);
    const description = `The ${labelOf(field)} of ${scene.nameOf(record)} is changed.`;
    if (other !== undefined)
      return scene.change(place, description, scene.edited(record, { [field]: other }));
  }
  return undefined;
}

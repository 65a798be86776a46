import { sample } from '#shared/format.ts';
import type { StoredRecord } from '#shared/records.ts';
import type { FreePart } from '#shared/review.ts';
import { groupBy } from '../../../../support/collections.ts';
import { Leeway } from '../leeway.ts';
import type { Work } from '../work.ts';

const UNSAID = 'The instruction does not say.';
const SHOWN = 'A valid example differs in this.';
const SPENT = {
  leeway: 'anything but what the solution writes there',
  because: 'It is merged, and what is left in it depends on the route.',
};

/** What the checks leave open, besides the rules on outputs. */
export function freeParts(work: Work): FreePart[] {
  const leeway = Leeway.of(work);
  const parts = work.solved.visible.flatMap((record) =>
    [
      ...(work.changed.has(record.id) ? freeIn(work, record) : []),
      ...(leeway.isSpent(record.id) ? [SPENT] : []),
    ].map((part) => ({ ...part, place: work.solved.pathOf(record.id) || 'the top' })),
  );
  return Array.from(groupBy(parts, ({ leeway }) => leeway).values(), (alike) => ({
    ...alike[0],
    place: sample(alike.map(({ place }) => place)),
  }));
}

function freeIn(work: Work, record: StoredRecord): Omit<FreePart, 'place'>[] {
  const leeway = Leeway.of(work);
  const { noun, log, ordered } = work.solved.kindOf(record);
  if (!leeway.isNeeded(record)) {
    if (!log && leeway.isSpent(record.parent)) return [];
    return log
      ? [
          {
            leeway: `any ${noun}s, with any messages and any way of merging`,
            because: 'Only their effect counts.',
          },
        ]
      : [{ leeway: `the ${noun} may be left out`, because: SHOWN }];
  }
  const fields = [...leeway.demandsOn(record)].flatMap(([field, demand]) => {
    const label = field.replace(/^\w+:/, '').replaceAll('_', ' ');
    if (demand === 'none') return [{ leeway: `any ${label} for the ${noun}`, because: UNSAID }];
    const isVaried = demand === 'whole' && work.othersFor(record, field).length > 0;
    return isVaried ? [{ leeway: `another ${label} for the ${noun}`, because: SHOWN }] : [];
  });
  const home = work.parentOf(record);
  const isAnywhere =
    ordered && work.hasArrived(record) && home && !work.hasArrived(home) && !leeway.isPlaced(record);
  return isAnywhere ? [...fields, { leeway: `any place among its siblings`, because: UNSAID }] : fields;
}

import type { Place } from '#shared/browse.ts';
import type { Engine } from '../../engine.ts';
import { type Part, partOf } from '../../environments/snapshot.ts';
import { quietJob } from '../../support/job.ts';
import { os } from '../implementer.ts';

export const browse = {
  children: os.browse.children.handler(async ({ input, context }) =>
    (await partAt(context.engine, input)).children(input.path),
  ),

  search: os.browse.search.handler(async ({ input, context, signal }) =>
    (await partAt(context.engine, input)).search(input.query, input.limit, quietJob(signal)),
  ),

  read: os.browse.read.handler(async ({ input, context }) =>
    (await partAt(context.engine, input)).read(input.path),
  ),
};

async function partAt(engine: Engine, { at, part }: { at: Place; part?: string }): Promise<Part> {
  const snapshot =
    'state' in at
      ? engine.workspace.states.snapshot(at.state)
      : await engine.sandboxes.get(at.sandbox).sandbox.latest();
  return partOf(snapshot, part);
}

import type { FreePart } from '#shared/review.ts';
import type { EndState } from '../../../../sandboxes/sandbox.ts';
import type { DraftedPart, DraftSource, Expectations } from '../../../../verifiers/draft/expectations.ts';
import { type Database, databaseOf } from '../database.ts';
import { type Session, sessionOn } from '../session.ts';
import { accessDemands } from './access.ts';
import { behaviourChecks, tablesByReference } from './behaviour/checks.ts';
import { readBehaviours } from './behaviour/file.ts';
import { Catalog } from './catalog.ts';
import { constraintDemands } from './constraints.ts';
import { checksOf, type Demand } from './demand.ts';
import { dropDemands } from './drops.ts';
import { Freedom } from './freedom.ts';
import { guardCheck, type Leeway, leewayOf } from './guard.ts';
import { movingColumns } from './moving/columns.ts';
import { Phrasing } from './phrasing.ts';
import { presenceDemands } from './presence.ts';
import { relationDemands } from './relations.ts';
import { realDemands, rowDemands } from './rows.ts';
import { type Scene, tableName } from './scene.ts';
import { isTouched, type TableChange, tableChanges } from './table-change.ts';

/** What a verifier would ask for if one end state were the only one shown. */
interface Way {
  demands: Demand[];
  leeway: Leeway;
  changes: TableChange[];
  free: FreePart[];
}

export async function draftTableChecks(
  before: Database,
  after: Database,
  expectations: Expectations,
  source: DraftSource,
): Promise<DraftedPart> {
  const { shown } = source;
  const inside = <T>(end: EndState, work: (session: Session, catalog: Catalog) => Promise<T>): Promise<T> =>
    shown.sandbox.inspect(end, async (instance) => {
      await using session = await sessionOn(instance);
      await session.rows('SET default_transaction_read_only = on');
      return await work(session, await Catalog.read(session));
    });
  const nameOf = (path: string): string => tableName(after.entries.get(path) ?? before.get(path));
  const common = {
    moving: new Map(
      Array.from(await movingColumns(shown), ([path, columns]) => [nameOf(path), [...columns.keys()]]),
    ),
    gradedElsewhere: new Set(
      [...tablesByReference(source)].filter((path) => after.entries.has(path)).map(nameOf),
    ),
    isTuned: readBehaviours(source.files).behaviours.some(({ kind }) => kind === 'tuning'),
    phrasing: new Phrasing(shown.instruction),
    before: await inside(
      { snapshot: shown.initial, transcript: { calls: [] } },
      async (_, catalog) => catalog,
    ),
  };
  const onScene = <T>(end: EndState, work: (scene: Scene) => Promise<T>): Promise<T> =>
    inside(end, (session, catalog) => {
      const calls = end.transcript.calls.flatMap((call) => Object.values(call.arguments)).join(';\n');
      return work({
        ...common,
        after: catalog,
        stored: { before, after: databaseOf(end.snapshot) },
        session,
        calls,
      });
    });

  const others: Way[] = [];
  for (const { label, end } of shown.examples)
    if (label === 'valid' && end) others.push(await onScene(end, wayOf));
  const { outcomes, ...rest } = await onScene(shown.solved, async (scene) => {
    const own = await wayOf(scene);
    const leeways = [own, ...others].map(({ leeway }) => leeway);
    return {
      outcomes: checksOf(
        own.demands,
        others.map(({ demands }) => demands),
        expectations,
      ),
      guard: await guardCheck(scene, own.changes, leeways, expectations),
      free: own.free,
    };
  });
  return {
    outcomes: [...outcomes, ...(await behaviourChecks(before, after, expectations, source))],
    ...rest,
  };
}

async function wayOf(scene: Scene): Promise<Way> {
  const changes = tableChanges(scene);
  const freedom = await Freedom.of(scene, changes);
  const rows = [];
  const reals: Demand[] = [];
  for (const change of changes.filter(isTouched)) {
    rows.push(await rowDemands(scene, change, freedom));
    reals.push(...(await realDemands(scene, change)));
  }
  const demands = [
    ...(await relationDemands(scene, freedom)),
    ...(await constraintDemands(scene, freedom)),
    ...rows.flatMap((each) => each.demands),
    ...reals,
    ...presenceDemands(scene),
    ...accessDemands(scene),
    ...dropDemands(scene),
  ];
  return {
    demands,
    changes,
    free: freedom.parts(),
    leeway: leewayOf(
      scene,
      rows.map(({ touched }) => touched),
    ),
  };
}

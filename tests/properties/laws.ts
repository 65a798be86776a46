import { join } from 'node:path';
import { expect } from 'vitest';
import { environmentOf } from '#engine/environments/registry.ts';
import { applyDiff, applyInline, diffSnapshots, inlineDiff } from '#engine/environments/snapshot.ts';
import { Sandbox } from '#engine/sandboxes/sandbox.ts';
import { quietJob } from '#engine/support/job.ts';
import { Diff, InlineDiff } from '#shared/diff.ts';
import { finish } from '#shared/job.ts';
import { importInto } from '../support/bundles.ts';
import { EXPERT, startEngine } from '../support/engine.ts';
import { folderWith } from '../support/folders.ts';

const job = quietJob();
const stored = (schema, value) => schema.parse(JSON.parse(JSON.stringify(value)));
const contentOf = ({ parts }) =>
  Object.values(parts).map((part) => [...part.passages()].map((each) => [each.path, each.read()]).sort());

/** Both ways of keeping a diff, each after a trip through JSON. */
function expectDiffLeads(before, after) {
  const layerOver = ({ parts }) => Object.values(parts)[0].objects.layer(folderWith());
  const inline = applyInline(before, stored(InlineDiff, inlineDiff(before, after)), layerOver(before));
  const plain = applyDiff(before, stored(Diff, diffSnapshots(before, after)), layerOver(after));
  for (const applied of [inline, plain]) {
    expect(diffSnapshots(after, applied), 'what an applied diff misses').toEqual({});
    expect(contentOf(applied), 'what an applied diff holds').toEqual(contentOf(after));
  }
}

async function expectDraftTells(api, steps) {
  const { files } = await finish(api.verifier.draft({ task: 'job' }));
  await api.task.update({ id: 'job', files: Object.entries(files).map(([name, text]) => ({ name, text })) });
  const [solved, untouched] = (await finish(api.verifier.run({ task: 'job', attempts: [steps, []] })))
    .results;
  expect(solved.verdict, `a draft on its solution: ${solved.stdout}${solved.stderr}`).toBe('pass');
  expect(untouched.verdict, `a draft on the untouched state: ${untouched.stdout}${untouched.stderr}`).toBe(
    'fail',
  );
}

async function exportAndImport({ api, engine }, format) {
  const out = folderWith();
  await finish(api.exchange.export({ tasks: ['job'], format, out, draft: true }));
  const there = await startEngine({ trusting: true });
  const { imported, skipped } = await importInto(there.api, out);
  expect(skipped).toEqual([]);
  const [sent, came] = [
    await api.task.show({ id: 'job' }),
    await there.api.task.show({ id: imported[0].id }),
  ];
  const [before, after] = [
    engine.workspace.states.snapshot(sent.state),
    there.engine.workspace.states.snapshot(came.state),
  ];
  const changes = diffSnapshots(before, after);
  await there.engine.close();
  return { sent, came, changes };
}

/** Holds one generated case to every law that applies to its environment. */
export async function expectLaws(env, kind, { state, other, changes, instruction }) {
  const here = await startEngine();
  const { api, engine, capture } = here;
  await using _closing = { [Symbol.asyncDispose]: () => engine.close() };
  const snapshotOf = (name) => engine.workspace.states.snapshot({ name });

  const source = kind.source(state);
  const { digest } = await capture(source, 'first', { env });
  const to = join(folderWith(), kind.destination ?? 'restored');
  const { to: restored } = await finish(api.state.restore({ state: { name: 'first' }, to }));
  expect((await capture(restored, 'again', { env })).digest, 'the digest of what was restored').toBe(digest);
  const initial = snapshotOf('first');
  await using sandbox = kind.steps && (await Sandbox.start(initial, engine.workspace, job));
  await kind.expectRestored({ state, source, restored, sandbox });

  const steps = kind.steps?.(state, changes) ?? [];
  const files = [
    { name: 'description.md', text: `Do this: ${instruction}` },
    { name: 'verify.py', text: 'exit(1)\n' },
  ];
  await api.task.create({ id: 'job', state: { name: 'first' }, files, solution: { steps } });
  expect((await api.task.show({ id: 'job' })).solution, 'the stored solution').toEqual(steps);
  if (sandbox) {
    const { snapshot: solved } = await sandbox.endOf(steps, EXPERT, job);
    await capture(kind.source(other), 'other', { env });
    for (const after of [solved, snapshotOf('other')]) expectDiffLeads(initial, after);
    await engine.workspace.states.add(
      'solved',
      solved,
      { source: 'a sandbox', capturedBy: EXPERT.name },
      job,
    );
    if (!kind.onlyGrows) expectDiffLeads(snapshotOf('solved'), initial);
    if (Object.keys(diffSnapshots(initial, solved)).length > 0) await expectDraftTells(api, steps);
  }

  const bundle = await exportAndImport(here, 'bundle');
  expect([bundle.came.digest, bundle.came.state.digest]).toEqual([bundle.sent.digest, digest]);
  if (sandbox && environmentOf(env).mcpmark) {
    const { sent, came, changes: lost } = await exportAndImport(here, 'mcpmark');
    for (const { name } of files) expect(came.files[name], `${name} from MCPMark`).toEqual(sent.files[name]);
    const unexpected = Object.values(lost)
      .flat()
      .filter((change) => !kind.mcpmarkAlters?.(change));
    expect(unexpected, 'how the state from MCPMark differs').toEqual([]);
  }
}

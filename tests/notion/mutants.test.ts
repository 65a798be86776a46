import { expect, test } from 'vitest';
import { ROLLUP_FUNCTIONS } from '#engine/environments/notion/twin/query/rollup.ts';
import { Draw } from '#engine/support/draw.ts';
import { quietJob } from '#engine/support/job.ts';
import { RECORD_MUTATORS } from '#engine/validation/mutators/records/mutators.ts';
import { RecordScene } from '#engine/validation/mutators/records/scene.ts';
import { Demonstration } from '#engine/verifiers/demonstration.ts';
import { finish } from '#shared/job.ts';
import { EXPERT, startEngine } from '../support/engine.ts';

const database = (name, properties) => ({
  tool: 'API-create-a-database',
  name,
  arguments: {
    parent: { page_id: '{{root}}' },
    title: [{ text: { content: name } }],
    properties: { Name: { title: {} }, ...properties },
  },
});

test('no mutant takes or doubles a title property, or gives a rollup a function that Notion lacks', async () => {
  const { api, engine } = await startEngine();
  await finish(api.state.capture({ name: 'start', env: 'notion', from: 'empty', calls: [database('Old')] }));
  const steps = [
    database('Parts', { Cost: { number: {} } }),
    database('Boats', {
      Parts: { relation: { database_id: '{{Parts.id}}', single_property: {} } },
      Total: { rollup: { relation_property_name: 'Parts', rollup_property_name: 'Cost', function: 'sum' } },
    }),
  ];
  const files = [
    { name: 'description.md', text: 'Make Parts with a Cost, and Boats whose Total is its sum.' },
  ];
  await api.task.create({ id: 'boats', state: { name: 'start' }, files, solution: { steps } });
  const { workspace } = engine;
  const context = { workspace, actor: EXPERT, job: quietJob() };
  await using shown = await Demonstration.replay(workspace.tasks.get('boats'), context);

  const scene = new RecordScene(shown, 'records');
  const said = RECORD_MUTATORS.flatMap(({ cause, mutate }) => [...mutate(scene, new Draw(cause, new Map()))])
    .map((mutation) => mutation?.description)
    .join('\n');
  expect(said).toContain('Parts/properties/Cost is not made');
  expect(said).not.toMatch(/properties\/Name is (gone|not made|there twice)|stray property/);
  expect(ROLLUP_FUNCTIONS).toContain(/function of .* is "(\w+)"/.exec(said)[1]);
});

import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readAsset, readVerifierModule } from '#engine/environments/assets.ts';
import { ENVIRONMENTS } from '#engine/environments/registry.ts';
import { applyDiff, applyInline, diffSnapshots, inlineDiff } from '#engine/environments/snapshot.ts';
import { Sandbox } from '#engine/sandboxes/sandbox.ts';
import { quietJob } from '#engine/support/job.ts';
import { Diff, InlineDiff } from '#shared/diff.ts';
import { Traits } from '#shared/environment.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { finish } from '#shared/job.ts';
import { Finding } from '#shared/settings.ts';
import { EXPERT, startEngine } from '../support/engine.ts';
import { folderWith } from '../support/folders.ts';
import { SAMPLES } from './samples.ts';

const job = quietJob();
const stored = (schema, value) => schema.parse(JSON.parse(JSON.stringify(value)));

test('every environment has a sample', () => {
  expect(Object.keys(SAMPLES)).toEqual(ENVIRONMENTS.map(({ kind }) => kind));
});

for (const environment of ENVIRONMENTS) {
  const { kind } = environment;
  const { diffless } = environment.traits;
  const sample = SAMPLES[kind];

  async function start() {
    const { api, engine } = await startEngine();
    const capture = (name, from) => finish(api.state.capture({ name, env: kind, from }));
    const source = sample.source();
    const state = await capture('sample', source);
    const initial = engine.workspace.states.snapshot({ name: 'sample' });
    return { api, engine, capture, source, state, initial };
  }

  describe.skipIf(!sample || sample.lacks())(kind, () => {
    test('says what it is and what it needs', async () => {
      const { engine } = await startEngine();
      Traits.parse(environment.traits);
      const templates = environment.verifierTemplates.map((name) => readVerifierModule(kind, `${name}.py`));
      expect(templates.filter((text) => /^def expand\(/m.test(text))).toHaveLength(1);
      for (const name of ['creator.md', 'solver.md', `${kind}.py`])
        expect(readAsset(kind, name)).not.toBe('');
      for (const finding of (await environment.diagnose?.(engine.config.effective())) ?? [])
        Finding.parse(finding);
      const empty = environment.empty(engine.workspace.objects);
      expect(empty.env).toBe(kind);
      for (const part of Object.values(empty.parts)) expect(part.measure()).toEqual({ items: 0, bytes: 0 });
    });

    test('captures a state that can be browsed, restored and exported', async () => {
      const { api, capture, source, state, initial } = await start();
      expect(await capture('sample', source)).toMatchObject({ unchanged: true, digest: state.digest });
      await expect(capture('absent', join(folderWith(), 'absent'))).rejects.toMatchObject({
        code: expect.stringMatching(/not-found|bad-input/),
      });
      expect((await api.state.list()).states.map(({ name }) => name)).toEqual(['sample']);

      for (const part of Object.values(initial.parts)) {
        const passages = [...part.passages()];
        expect(passages.some((passage) => passage.read()?.text.includes('Customer'))).toBe(true);
        for (const { path } of passages.filter((each) => each.read()))
          expect([part.has(path), part.read(path).kind]).toEqual([true, expect.any(String)]);
        for (const { hash } of part.references()) expect(part.objects.read(hash)).toBeInstanceOf(Buffer);
        expect(part.children('').map(({ path }) => part.has(path))).toContain(true);
        expect(part.has('absent')).toBe(false);
        expect(() => part.read('absent')).toThrow(TaskwrightError);
        expect((await part.search('Customer', 1, job)).matches).toHaveLength(1);
        expect(await part.profile(job)).toEqual(await part.profile(job));
      }

      const place = await environment.restore(initial, join(folderWith(), sample.destination), job);
      expect((await capture('restored', place)).digest).toBe(state.digest);
      const root = folderWith();
      const { mcpmark } = environment;
      if (!mcpmark) return;
      const { path, writeInTask } = await mcpmark.write(initial, { root, category: 'sample' }, job);
      await writeInTask?.(root, async () => initial);
      const written = [
        ...(path ? [path] : []),
        ...(mcpmark.inTask?.files ?? []).map((name) => join(root, name)),
      ];
      expect(written.filter((each) => each.startsWith(root) && existsSync(each))).not.toEqual([]);
    });

    test('runs sandboxes that are apart, diff truly, and can be given any state', async () => {
      const { engine, initial } = await start();
      const { scratch, objects } = engine.workspace;
      using content = scratch.temporary('content');
      const folders = () =>
        readdirSync(join(content.path, '..')).filter((name) => name.startsWith('sandbox'));
      {
        await using sandbox = await Sandbox.start(initial, engine.workspace, job);
        await using other = await Sandbox.start(initial, engine.workspace, job);
        const { folders: open, sockets } = sandbox.instance.verifierSettings;
        expect([...open, ...sockets].map(existsSync)).toContain(true);
        expect(sandbox.instance.verifierSettings).not.toEqual(other.instance.verifierSettings);

        if (sample.open) await sandbox.replay([sample.open], EXPERT, job);
        const [looked, failed] = await sandbox.replay([sample.look, sample.failing], EXPERT, job);
        expect(looked).toMatchObject({
          readOnly: true,
          result: { failed: false, text: expect.stringContaining('Customer') },
        });
        expect(failed.result.failed).toBe(true);
        expect(await sandbox.diff()).toEqual({});

        const { snapshot, transcript } = await sandbox.endOf(sample.steps, EXPERT, job);
        expect(transcript.calls.filter(({ result, readOnly }) => result.failed || readOnly)).toEqual([]);
        const diff = stored(Diff, diffSnapshots(initial, snapshot));
        if (diffless) expect(diff).toEqual({});
        else expect(Object.values(diff).flat().length).toBeGreaterThan(1);
        expect(await other.diff()).toEqual({});

        const layer = objects.layer(content.path);
        const applied = applyInline(initial, stored(InlineDiff, inlineDiff(initial, snapshot)), layer);
        expect(diffSnapshots(snapshot, applyDiff(initial, diff, layer))).toEqual({});
        await other.load({ snapshot: applied, transcript });
        expect(diffSnapshots(snapshot, await other.snapshot())).toEqual({});
        await expect(
          other.load({ snapshot: initial, statements: ['nonsense'], transcript }),
        ).rejects.toMatchObject({
          code: 'bad-input',
        });

        const empty = environment.empty(objects);
        await other.load({ snapshot: empty, transcript });
        expect(diffSnapshots(diffless ? initial : empty, await other.snapshot())).toEqual({});
        await sandbox.reset();
        expect(await sandbox.diff()).toEqual({});
        expect(folders()).toHaveLength(2);
      }
      expect(folders()).toEqual([]);
    });
  });
}

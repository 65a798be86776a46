import { mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createPackageWithOptions } from '@electron/asar';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { ENVIRONMENTS } from '#engine/environments/registry.ts';
import config from '../../forge.config.ts';
import { pinned } from '../release/shapes.ts';
import { ROOT } from '../setup/checkout.ts';
import { cliFor } from '../support/cli.ts';
import { move } from '../support/engine.ts';
import { fileWith, folderWith, storedFiles } from '../support/folders.ts';
import { lacks, programPath } from '../support/programs.ts';
import { expect as expectOnPage, goToStage, openStudio, openTask } from '../support/studio.ts';
import { INSTALL_MS, npm, onBareMachine, run, STARTER_TASK, starting } from './installed.ts';

const TASKS = readdirSync(join(ROOT, 'task-library/tasks')).filter((name) => !name.startsWith('.'));
const NEEDS = {
  'list-books-to-order': /^PostgreSQL was not found.*apt install postgresql/,
  'correct-a-station': /^GitHub states need git.*git-scm\.com/,
  'find-the-delivery-day': /^No Chromium or Chrome was found.*apt install chromium/,
};

describe.skipIf(lacks('python', 'chromium') || process.platform === 'win32')(
  'the tarball',
  { timeout: INSTALL_MS },
  () => {
    let project: string;
    let installed: string;
    let packed: { filename: string; size: number; files: { path: string }[] };

    beforeAll(async () => {
      project = realpathSync(mkdtempSync(join(tmpdir(), 'taskwright-test-')));
      installed = join(project, 'node_modules', 'taskwright');
      // Without `prepare`, which could rebuild dist/ under the other tests.
      [packed] = JSON.parse(
        await npm(['pack', '--ignore-scripts', '--json', '--pack-destination', project], ROOT),
      );
      await npm(['install', '--offline', '--prefix', project, `./${packed.filename}`], project);
    }, INSTALL_MS);
    afterAll(() => rmSync(project, { recursive: true, force: true }));

    test('holds the build, its data, its servers and their notices, and nothing else', () => {
      expect(readdirSync(installed).sort()).toEqual([
        'README.md',
        'dist',
        'engine',
        'node_modules',
        'package.json',
        'task-library',
        'templates',
      ]);
      const own = packed.files.map(({ path }) => path).filter((path) => !path.startsWith('node_modules/'));
      expect(own.filter((path) => /\.(map|pyc|tsx?)$|\.taskwright\//.test(path))).toEqual([]);
      expect(packed.size).toBeLessThan(30e6);

      // npm leaves out or renames some files, such as a .gitignore, without a word.
      const assets = ENVIRONMENTS.map(({ kind }) => `engine/environments/${kind}/assets`);
      for (const folder of ['templates', 'task-library', ...assets]) {
        const names = (root) =>
          Object.keys(storedFiles(join(root, folder)))
            .filter((path) => !path.endsWith('.pyc'))
            .sort();
        expect(names(installed)).toEqual(names(ROOT));
      }
      // Node 22 warns of it in every command.
      const scripts = own.filter((path) => /^dist\/(cli|electron)\/.*\.js$/.test(path));
      expect(
        scripts.filter((path) => /\("(node:)?punycode"\)/.test(readFileSync(join(installed, path), 'utf8'))),
      ).toEqual([]);
      const notices = (path) => readFileSync(join(installed, 'dist', path), 'utf8');
      expect(notices('cli/notices/bundled.md')).toMatch(/## commander .*\s+.*MIT License/);
      expect(notices('renderer/notices/bundled.md')).toMatch(/## react .*\s+MIT License/);
      expect(notices('renderer/notices/pdfjs-dist/standard_fonts/LICENSE_LIBERATION')).toContain('Font');
    });

    test.skipIf(process.platform !== 'linux' || lacks('bwrap'))(
      'with only Node and Python, lists every task, validates what it can, and says what the rest needs',
      async () => {
        const start = onBareMachine(join(project, 'node_modules', '.bin', 'taskwright'), project);
        const workspace = folderWith();
        const cli = cliFor(workspace, { start, cwd: workspace });
        await cli('init', '--starter');
        const junit = join(folderWith(), 'junit.xml');
        const notRun = Object.entries(NEEDS).map(([id, need]) => ({
          id,
          reason: expect.stringMatching(need),
        }));
        const { status, json } = await cli('validate', ...Object.keys(NEEDS), STARTER_TASK, '--junit', junit);
        // The tour pins what is in `tasks`.
        pinned('validate, with programs missing', { status, json: { ...json, tasks: [] } });
        expect({ status, json }).toMatchObject({
          status: 3,
          json: { tasks: [{ id: STARTER_TASK, valid: true }], notRun, error: { code: 'missing' } },
        });
        expect(readFileSync(junit, 'utf8')).toMatch(/<testsuites [^>]*failures="0" errors="3"/);
        const { tasks } = (await cli('task', 'list')).json;
        expect(tasks).toMatchObject(TASKS.map((id) => ({ id, status: 'valid' })));

        const { page } = await openStudio({ workspace, start });
        const rows = page.getByRole('listbox', { name: 'Tasks' }).getByRole('option');
        await expectOnPage(rows.first()).toHaveAttribute('aria-setsize', String(TASKS.length));
        await openTask(page, tasks.find(({ id }) => id === 'list-books-to-order').title);
        await goToStage(page, 'Verify');
        await page
          .getByRole('button', { name: /^Validate/ })
          .first()
          .click();
        await expectOnPage(page.getByText('apt install postgresql').first()).toBeVisible();
      },
    );

    test("in the desktop app's layout, does the main job and passes the installers' smoke test", async () => {
      const resources = join(folderWith(), 'Task wright', 'resources');
      await createPackageWithOptions(installed, join(resources, 'app.asar'), config.packagerConfig.asar);
      const start = starting(process.execPath, join(resources, 'app.asar.unpacked/dist/cli/main.js'));
      const [workspace, out] = [folderWith(), folderWith()];
      const cli = cliFor(workspace, { start, cwd: workspace });
      const instruction = fileWith('instruction.md', 'Move `inbox/a.txt` to `paid/`.');
      const solution = fileWith('calls.json', JSON.stringify([move('inbox/a.txt', 'paid/a.txt')]));
      for (const args of [
        ['init'],
        [
          'state',
          'capture',
          'desk',
          '--env',
          'filesystem',
          '--from',
          folderWith({ 'inbox/a.txt': '12', 'paid/': '' }),
        ],
        ['task', 'new', 'pay', '--state', 'desk', '--instruction', instruction, '--solution', solution],
        ['verifier', 'draft', 'pay'],
        ['validate', 'pay'],
        ['export', 'pay', '--format', 'mcpmark', '--out', out],
      ]) {
        const { status, json } = await cli(...args);
        expect(status, JSON.stringify(json)).toBe(0);
      }
      expect(Object.keys(storedFiles(out))).toContainEqual(expect.stringMatching(/pay\/verify\.py$/));

      const app = [
        process.execPath,
        join(import.meta.dirname, 'stand-in.mjs'),
        resources,
        programPath('chromium'),
      ];
      const smoke = ['--import', 'tsx', join(import.meta.dirname, 'smoke.ts'), ...app];
      expect(await run(process.execPath, smoke, { cwd: ROOT, env: { SMOKE_STAND_IN: '1' } })).toContain(
        'validated',
      );
    });
  },
);

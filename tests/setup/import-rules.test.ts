import { spawnSync } from 'node:child_process';
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, writeFiles } from '../support/folders.ts';
import { ROOT } from './checkout.ts';

const LAYERS = ['shared', 'engine', 'cli', 'renderer', 'electron'];
const MAY_IMPORT = {
  shared: ['shared'],
  engine: ['engine', 'shared', 'node'],
  cli: ['cli', 'engine', 'shared', 'node'],
  renderer: ['renderer', 'shared', 'react'],
  electron: ['electron', 'shared', 'node'],
};
const WAYS_TO_NAME = {
  shared: ['#shared/a.ts', '#shared/api/a.ts', '../../shared/a.ts'],
  engine: ['#engine/a.ts', '#engine/api/a.ts', '../../engine/a.ts'],
  cli: ['../../cli/a.ts'],
  renderer: ['../../renderer/app/a.tsx'],
  electron: ['../../electron/a.ts', 'electron', 'electron/main'],
  node: ['node:fs', 'node:fs/promises', 'fs'],
  react: ['react', 'react/jsx-runtime', 'react-dom', 'react-dom/client'],
};
const STATEMENTS = [
  (from) => `import '${from}';`,
  (from) => `export type { A } from '${from}';`,
  (from) => `await import('${from}');`,
];

test('the linter lets imports point one way only', () => {
  const project = folderWith();
  copyFileSync(join(ROOT, 'biome.json'), join(project, 'biome.json'));
  const cases = LAYERS.flatMap((layer) =>
    Object.entries(WAYS_TO_NAME).flatMap(([target, names]) =>
      names.flatMap((name) =>
        STATEMENTS.map((statement) => ({
          layer,
          source: statement(name),
          // Node's modules are always written with their `node:`.
          allowed: MAY_IMPORT[layer].includes(target) && name !== 'fs',
        })),
      ),
    ),
  ).map((entry, index) => ({ ...entry, file: `${entry.layer}/deep/case-${index}.ts` }));
  for (const { file, source } of cases) writeFiles(project, { [file]: `${source}\n` });

  const biome = join(ROOT, 'node_modules/@biomejs/biome/bin/biome');
  const flags = ['--vcs-enabled=false', '--reporter=github', '--max-diagnostics=none'];
  const { stdout } = spawnSync(process.execPath, [biome, 'lint', ...flags], {
    cwd: project,
    encoding: 'utf8',
  });

  const errors = stdout.split('\n').filter((line) => line.startsWith('::error title=lint/'));
  const misjudged = cases.filter(
    ({ file, allowed }) => errors.some((line) => line.includes(file)) === allowed,
  );
  expect(misjudged.map(({ layer, source }) => `${layer}: ${source}`)).toEqual([]);
});

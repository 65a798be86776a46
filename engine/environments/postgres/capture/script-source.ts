import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { TaskwrightError } from '#shared/errors.ts';
import { formatBytes } from '#shared/format.ts';
import { detectEncoding, readTyped } from '../../../support/text.ts';
import { runPython } from '../../../verifiers/python/run-python.ts';
import type { Capture, CaptureContext } from '../../environment.ts';
import { captureThrough } from './staging.ts';

/** As in MCPMark. */
const TIMEOUT_SECONDS = 300;
const MOST = { files: 5000, bytes: 1_000_000_000 };
/** What MCPMark's own Python has, and scripts use to make rows. */
const PACKAGES = ['numpy', 'pandas'];
const LAST_LINES = 12;
const PASSED_OVER = /^(\.|(__pycache__|node_modules|venv)$)/;

/** Runs MCPMark's `prepare_environment.py` on an empty database, in a copy of its own folder. */
export async function captureScript(path: string, context: CaptureContext): Promise<Capture> {
  const real = realpathSync(path);
  const folder = dirname(real);
  const place = basename(folder) || 'task';
  const files = new Map(Array.from(sideFiles(folder), ([name, bytes]) => [`${place}/${name}`, bytes]));
  const script = `${place}/${basename(real)}`;
  // Python cannot read UTF-16.
  const isWide = detectEncoding(readFileSync(real))?.startsWith('utf-16');
  const source = isWide ? readTyped(real) : readFileSync(real, 'utf8');
  if (isWide) files.set(script, Buffer.from(source));
  const code = withSiblings(source, folder, files);
  const python = await context.python();

  return await captureThrough(basename(path), context, async ({ verifierSettings }) => {
    const { env, sockets, packages = [] } = verifierSettings;
    context.job.report({ message: `Running ${basename(path)}` });
    const { exitCode, error, stdout, stderr } = await runPython(
      {
        files,
        script,
        inOwnFolder: true,
        env,
        access: { sockets },
        packages: [...packages, ...PACKAGES.filter((name) => imports(code, name))],
        timeoutSeconds: TIMEOUT_SECONDS,
      },
      { python, scratch: context.scratch, signal: context.job.signal },
    );
    if (exitCode === 0 && !error) return;
    const said = (stderr.trim() || stdout.trim()).split('\n').slice(-LAST_LINES).join('\n');
    const cause = error?.message ?? `It exited with status ${exitCode}.`;
    const at = error?.line ? ` at line ${error.line}` : '';
    throw new TaskwrightError('bad-input', `${path} failed${at}. ${cause}\n${said}`.trim());
  });
}

const imports = (code: string, module: string): boolean =>
  new RegExp(String.raw`^\s*(from|import)\s(.*,\s*)?${module}\b`, 'm').test(code);

/** Links are not followed, so the script is given nothing from elsewhere. */
function sideFiles(root: string): Map<string, Buffer> {
  const sizes = new Map<string, number>();
  let bytes = 0;
  const list = (prefix: string): void => {
    for (const entry of readdirSync(join(root, prefix), { withFileTypes: true })) {
      const name = prefix + entry.name;
      if (PASSED_OVER.test(entry.name)) continue;
      if (entry.isDirectory()) list(`${name}/`);
      else if (entry.isFile()) sizes.set(name, statSync(join(root, name)).size);
      bytes += sizes.get(name) ?? 0;
      if (sizes.size > MOST.files || bytes > MOST.bytes) {
        throw new TaskwrightError(
          'bad-input',
          `${root} holds over ${MOST.files} files or ${formatBytes(MOST.bytes)}, and a script runs in a copy of its folder. Move it and its data to a folder of their own.`,
        );
      }
    }
  };
  list('');
  return new Map(Array.from(sizes.keys(), (name) => [name, readFileSync(join(root, name))]));
}

/** Adds the modules that it imports from its category's folder. Returns all the code that it can reach. */
function withSiblings(script: string, folder: string, files: Map<string, Buffer>): string {
  const modules = [folder, dirname(folder)].flatMap((place) =>
    readdirSync(place, { withFileTypes: true })
      .filter((entry) => entry.isFile() && /^\w+\.py$/.test(entry.name))
      .map(({ name }) => ({ place, name })),
  );
  const unused = new Set(modules);
  const code = [script];
  for (const text of code) {
    for (const module of unused) {
      if (!imports(text, basename(module.name, '.py'))) continue;
      const bytes = readFileSync(join(module.place, module.name));
      if (module.place !== folder) files.set(module.name, bytes);
      code.push(bytes.toString());
      unused.delete(module);
    }
  }
  return code.join('\n');
}

import { basename, join } from 'node:path';
import { build } from 'vite';
import { packagePath } from '#engine/support/package.ts';

/** Builds a script as the engine is built, so that its memory holds no compiler. Resolves to the program. */
export async function bundle(script: string): Promise<string> {
  // Inside the package, where the engine looks for its templates.
  const outDir = packagePath('.cache', 'bench');
  await build({
    configFile: false,
    logLevel: 'error',
    ssr: { noExternal: true },
    build: { ssr: script, target: 'node20', outDir, rolldownOptions: { external: [/\.node$/] } },
  });
  return join(outDir, `${basename(script, '.ts')}.js`);
}

import { readdirSync, readFileSync } from 'node:fs';
import { chmod } from 'node:fs/promises';
import { resolve } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig, type EnvironmentOptions, type Plugin } from 'vite';
import manifest from './package.json' with { type: 'json' };

const at = (path: string): string => resolve(import.meta.dirname, path);

const FILESYSTEM = '@modelcontextprotocol/server-filesystem';
const FILESYSTEM_BUNDLE = `filesystem-${manifest.dependencies[FILESYSTEM]}`;

/** Libraries are bundled, so that a command starts fast. Only `dependencies` are read from disk. */
function forNode(entry: string, outDir: string, format: 'es' | 'cjs' = 'es'): EnvironmentOptions {
  return {
    consumer: 'server',
    resolve: { noExternal: true, external: ['electron', ...Object.keys(manifest.dependencies)] },
    build: {
      target: 'node20',
      outDir: at(outDir),
      emptyOutDir: true,
      copyPublicDir: false,
      rolldownOptions: {
        input: at(entry),
        // dockerode's SSH client does without its optional native addons.
        external: [/\.node$/],
        output: { format, entryFileNames: format === 'es' ? '[name].js' : '[name].cjs' },
      },
    },
  };
}

/** npm makes a `bin` executable only when it installs it, and a checkout builds its own. */
const executableBin: Plugin = {
  name: 'executable-bin',
  applyToEnvironment: ({ name }) => name === 'cli',
  writeBundle: () => chmod(at(manifest.bin.taskwright), 0o755),
};

/** Notion's client falls back on node-fetch 2, which loads Node's deprecated `punycode` and so prints a warning. */
const ownFetch: Plugin = {
  name: 'own-fetch',
  enforce: 'pre',
  resolveId: (id) => (id === 'node-fetch' ? '\0own-fetch' : undefined),
  load: (id) => (id === '\0own-fetch' ? 'export default fetch;' : undefined),
};

/** These carry others' fonts, decoders and code, whose notices are not in the package's own licence. */
const MORE_NOTICES = ['monaco-editor', 'pdfjs-dist/cmaps', 'pdfjs-dist/standard_fonts', 'pdfjs-dist/wasm'];

const moreNotices: Plugin = {
  name: 'more-notices',
  applyToEnvironment: ({ name }) => name === 'client',
  generateBundle() {
    for (const folder of MORE_NOTICES) {
      for (const name of readdirSync(at(`node_modules/${folder}`))) {
        if (!/^(LICENSE|ThirdPartyNotices)/.test(name)) continue;
        const source = readFileSync(at(`node_modules/${folder}/${name}`));
        this.emitFile({ type: 'asset', fileName: `notices/${folder}/${name}`, source });
      }
    }
  },
};

export default defineConfig({
  root: at('renderer'),
  plugins: [react(), executableBin, ownFetch, moreNotices],
  build: { license: { fileName: 'notices/bundled.md' } },
  worker: { format: 'es' },
  builder: {},
  environments: {
    // Monaco is one large chunk, and is loaded lazily.
    client: { build: { outDir: at('dist/renderer'), emptyOutDir: true, chunkSizeWarningLimit: 5000 } },
    cli: forNode('cli/main.ts', 'dist/cli'),
    servers: forNode(`node_modules/${FILESYSTEM}/dist/index.js`, `dist/servers/${FILESYSTEM_BUNDLE}`),
    main: forNode('electron/main.ts', 'dist/electron'),
    // A sandboxed preload script is one CommonJS file. Each build empties its folder, so it has its own.
    preload: forNode('electron/preload.ts', 'dist/preload', 'cjs'),
  },
});

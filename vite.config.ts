import { resolve } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig, type EnvironmentOptions } from 'vite';
import manifest from './package.json' with { type: 'json' };

const at = (path: string): string => resolve(import.meta.dirname, path);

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
        output: { format, entryFileNames: format === 'es' ? '[name].js' : '[name].cjs' },
      },
    },
  };
}

export default defineConfig({
  root: at('renderer'),
  plugins: [react()],
  worker: { format: 'es' },
  builder: {},
  environments: {
    // Monaco is one large chunk, and is loaded lazily.
    client: { build: { outDir: at('dist/renderer'), emptyOutDir: true, chunkSizeWarningLimit: 5000 } },
    cli: forNode('cli/main.ts', 'dist/cli'),
  },
});

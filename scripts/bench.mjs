// `npm run bench`, which must never measure a stale build.
import { prepare } from './setup/prepare.mjs';
import { handOver } from './setup/project.mjs';

prepare();
await handOver('node_modules/tsx/dist/cli.mjs', ['bench/main.ts', ...process.argv.slice(2)]);

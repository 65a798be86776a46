// `npm test`. This and setup/ run before anything is installed, so they import only Node's modules.
import { prepare } from './setup/prepare.mjs';
import { describeMissing, findProgram } from './setup/programs.mjs';
import { giveUp, handOver, say } from './setup/project.mjs';

const ON_LINUX = ['bwrap', 'libfaketime', 'podman', 'runc', 'busybox'];
const PROGRAMS = ['python', 'git', 'chromium', 'postgres', ...(process.platform === 'linux' ? ON_LINUX : [])];

prepare();
for (const program of PROGRAMS.filter((name) => !findProgram(name))) {
  if (process.env.CI === 'true') giveUp(describeMissing(program, 'CI cannot run every test'));
  say(describeMissing(program, 'the tests that need it are skipped'));
}

await handOver('node_modules/vitest/vitest.mjs', ['run', ...process.argv.slice(2)]);

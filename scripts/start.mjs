// `npm start`. This and setup/ run before anything is installed, so they import only Node's modules.
import { fetchElectron } from './setup/electron-binary.mjs';
import { prepare } from './setup/prepare.mjs';
import { describeMissing, findProgram } from './setup/programs.mjs';
import { handOver, say } from './setup/project.mjs';

const DOWNLOAD_SECONDS = 180;
const WITHOUT_WINDOW = ['--browser', '--no-open', '--help', '-h'];

const args = process.argv.slice(2);

prepare();
if (!findProgram('python')) say(describeMissing('python', 'verifiers cannot run'));
if (!findProgram('git')) say(describeMissing('git', 'a workspace cannot be shared through it'));

const hasDisplay = process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;
if (hasDisplay && !args.some((arg) => WITHOUT_WINDOW.includes(arg))) {
  const problem = fetchElectron(DOWNLOAD_SECONDS);
  if (problem) {
    say(`${problem} The studio opens in a browser tab instead.`);
    args.push('--browser');
  }
}

// npm moves to the package's folder. A relative --workspace means the one where the user typed it.
await handOver('dist/cli/main.js', ['studio', ...args], process.env.INIT_CWD);

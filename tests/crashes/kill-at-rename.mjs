// Loaded before the engine. Every write lands by a rename, and the file in COUNTDOWN says how many more may.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

const { renameSync } = fs;
const { COUNTDOWN } = process.env;
fs.renameSync = (from, to) => {
  if (fs.existsSync(COUNTDOWN)) {
    const left = Number(fs.readFileSync(COUNTDOWN, 'utf8'));
    if (left === 0) process.kill(process.pid, 'SIGKILL');
    fs.writeFileSync(COUNTDOWN, String(left - 1));
  }
  renameSync(from, to);
};
syncBuiltinESMExports();

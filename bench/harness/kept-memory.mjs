// Loaded into a measured process with --import. Node lets garbage grow to several times what is in use, so
// the peak of a long run says little about a leak. This notes the most that a full collection leaves.
import { writeFileSync } from 'node:fs';

let most = 0;
setInterval(() => {
  globalThis.gc?.();
  const { heapUsed, external } = process.memoryUsage();
  most = Math.max(most, heapUsed + external);
}, 1000).unref();
process.on('exit', () => writeFileSync(String(process.env.KEPT_MEMORY_FILE), String(most)));

// Loaded into a measured process with --import.
import { writeSync } from 'node:fs';

process.on('exit', () => writeSync(2, `\npeak-kilobytes ${process.resourceUsage().maxRSS}\n`));

#!/usr/bin/env node
import { run } from './run.ts';

// A reader such as `head` may leave early, and a terminal may be closed.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

await run(process.argv.slice(2));

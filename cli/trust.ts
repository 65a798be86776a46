import { createInterface } from 'node:readline/promises';
import type { Api } from '#shared/api/contract.ts';
import { printNote } from './output.ts';

/** On a terminal, asks about code that would otherwise be refused. A yes is remembered until the code changes. */
export async function confirmTrust(api: Api, ids: readonly string[]): Promise<void> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return;
  const asked = await Promise.all(ids.map(async (id) => ({ id, files: await api.task.untrusted({ id }) })));
  const strangers = asked.filter(({ files }) => files.length > 0);
  if (strangers.length === 0) return;

  printNote('There is no confinement here, so this code would run as you, with your files and network:');
  for (const { id, files } of strangers) printNote(`  ${id}: ${files.join(', ')}`);
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const reply = await terminal.question('Run it? [y/N] ').finally(() => terminal.close());
  if (/^y(es)?$/i.test(reply.trim())) for (const { id } of strangers) await api.task.trust({ id });
}

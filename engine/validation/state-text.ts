import { count, formatBytes } from '#shared/format.ts';
import type { Snapshot } from '../environments/snapshot.ts';
import { type Job, pacer } from '../support/job.ts';
import { withPlainLineEnds } from '../support/text.ts';

export interface Text {
  path: string;
  text: string;
}

/** What a solver could read in a state. */
export interface StateText {
  /** Of every item, read or not. */
  paths: string[];
  /** With "\n" at the end of each line. */
  texts: Text[];
  /** A sentence that says what was left out, if anything was. */
  partly?: string;
}

const MAX_CHARACTERS = 8_000_000;
const MAX_ITEMS = 5000;

const read = new WeakMap<Snapshot, Promise<StateText>>();

/** Reads the smallest items first, within a budget, and once for each snapshot. */
export function textOfState(snapshot: Snapshot, job: Job): Promise<StateText> {
  const text = read.get(snapshot) ?? readState(snapshot, job);
  read.set(snapshot, text);
  return text;
}

async function readState(snapshot: Snapshot, job: Job): Promise<StateText> {
  const passages = Object.values(snapshot.parts).flatMap((part) => [...part.passages()]);
  const filled = passages.filter(({ size }) => size > 0).sort((a, b) => a.size - b.size);
  const pace = pacer(job, 'Reading the state');
  const texts: Text[] = [];
  let [characters, whole] = [0, 0];
  for (const { path, size, read } of filled.slice(0, MAX_ITEMS)) {
    if (characters >= MAX_CHARACTERS) break;
    const content = read();
    if (content) texts.push({ path, text: withPlainLineEnds(content.text) });
    // Finding out that an item is no text costs something too.
    characters += content?.text.length ?? Math.min(size, 2_000_000) / 100;
    if (!content?.truncated) whole++;
    await pace();
  }
  const bytes = formatBytes(filled.reduce((sum, { size }) => sum + size, 0));
  const partly = `The state is large (${bytes}) and was only partly scanned: ${whole.toLocaleString('en-US')} of ${count(filled.length, 'item')} in full, smallest first.`;
  return {
    paths: passages.map(({ path }) => path),
    texts,
    partly: whole < filled.length ? partly : undefined,
  };
}

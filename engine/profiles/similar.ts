import { type Job, pacer } from '../support/job.ts';
import { append, groupsOf } from './findings.ts';
import type { Text } from './identifiers.ts';

const SKETCH = 64;
const LOOKED_UP = 8;
const MOST_NEIGHBOURS = 12;
const FEWEST_PHRASES = 12;
const ALIKE = 0.8;

interface Sketched {
  path: string;
  sketch: Uint32Array;
  /** The first text of its group. */
  leader: string;
}

/**
 * Groups of texts that share most of their three-word phrases. Each is boiled down to its smallest phrase
 * hashes, and compared only with a few that share one, so the time grows with the number of texts.
 */
export async function findSimilar(texts: readonly Text[], job: Job): Promise<string[][]> {
  const pace = pacer(job, 'Comparing texts', texts.length);
  const holders = new Map<number, Sketched[]>();
  const all: Sketched[] = [];
  for (const [done, { path, text }] of texts.entries()) {
    await pace(done);
    const sketch = sketchOf(text);
    if (sketch.length < FEWEST_PHRASES) continue;
    const keys = [...sketch.subarray(0, LOOKED_UP)];
    const neighbours = new Set(keys.flatMap((key) => holders.get(key)?.slice(-MOST_NEIGHBOURS) ?? []));
    const twin = [...neighbours].find((other) => resemblance(sketch, other.sketch) >= ALIKE);
    const sketched = { path, sketch, leader: twin?.leader ?? path };
    all.push(sketched);
    for (const key of keys) append(holders, key, sketched);
  }
  return groupsOf(all, ({ leader }) => leader)
    .filter((group) => group.length > 1)
    .map((group) => group.map(({ path }) => path));
}

function sketchOf(text: string): Uint32Array {
  const phrases = new Set<number>();
  let [first, second] = [0, 0];
  for (const word of text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []) {
    const third = hashOf(word);
    phrases.add(mix(mix(mix(first) + second) + third));
    [first, second] = [second, third];
  }
  return Uint32Array.from(phrases).sort().slice(0, SKETCH);
}

function hashOf(word: string): number {
  let hash = 0;
  for (let at = 0; at < word.length; at++) hash = mix(hash + word.charCodeAt(at));
  return hash;
}

/** Scatters a number over 30 bits, which a set holds without boxing. */
function mix(value: number): number {
  const spread = Math.imul(value ^ (value >>> 15), 0x9e3779b1);
  return (spread ^ (spread >>> 13)) & 0x3fffffff;
}

/** The share of the smallest hashes of the two together that both have: an estimate of Jaccard's index. */
function resemblance(a: Uint32Array, b: Uint32Array): number {
  let [inA, inB, seen, shared] = [0, 0, 0, 0];
  for (; seen < SKETCH && (inA < a.length || inB < b.length); seen++) {
    const x = a[inA] ?? Infinity;
    const y = b[inB] ?? Infinity;
    if (x === y) shared++;
    if (x <= y) inA++;
    if (y <= x) inB++;
  }
  return shared / seen;
}

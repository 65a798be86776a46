import { type FoundValue, type Scan, Sensitive, type Unsearched } from '#shared/scrub.ts';
import type { Snapshot } from '../../environments/snapshot.ts';
import type { Wording } from '../../environments/wording.ts';
import { sha256 } from '../../support/hash.ts';
import { type Job, pacer } from '../../support/job.ts';
import { secretsIn } from '../../validation/leaks/secrets.ts';
import { fieldReader } from './fields.ts';
import { Lexicon, searchable, type Value } from './lexicon.ts';
import { findByForm } from './patterns.ts';

const MOST_VALUES = 1000;
const MOST_PLACES = 5;
const SHORTEST_TOKEN = 16;
const BATCH_CHARACTERS = 2_000_000;
const HIDDEN: readonly Sensitive[] = ['secret', 'card', 'iban', 'national-id'];

/** Finds the values. Where else they are written is a second pass, since a name may show before its column does. */
export const discover = (
  snapshot: Snapshot,
  texts: readonly string[],
  job: Job,
): ReturnType<typeof discoverIn> => discoverIn(wordingsIn(snapshot), texts, job);

export async function discoverIn(
  wordings: Iterable<Wording | Unsearched>,
  texts: readonly string[],
  job: Job,
): Promise<{ lexicon: Lexicon; unsearched: Unsearched[] }> {
  const lexicon = new Lexicon();
  const unsearched: Unsearched[] = [];
  const kindOf = fieldReader();
  const pace = pacer(job, 'Looking for secrets and personal data');
  let batch: string[] = [];
  let characters = 0;
  const findSecrets = async (): Promise<void> => {
    for (const secret of await secretsIn(batch)) lexicon.add('secret', secret);
    [batch, characters] = [[], 0];
  };

  for (const text of texts) lexicon.add(kindOfText(text), text);
  for (const wording of wordings) {
    if ('reason' in wording) {
      unsearched.push(wording);
      continue;
    }
    const text = searchable(wording);
    if (wording.role !== 'number') for (const [kind, value] of findByForm(text)) lexicon.add(kind, value);
    for (const field of wording.fields?.() ?? []) {
      const kind = kindOf(field);
      if (kind) lexicon.add(kind, field.value);
    }
    if (text.length >= SHORTEST_TOKEN) {
      batch.push(text);
      characters += text.length;
    }
    await (characters > BATCH_CHARACTERS ? findSecrets() : pace());
  }
  await findSecrets();
  return { lexicon, unsearched };
}

/** An address or a number that is added by hand keeps its form like any other. */
const kindOfText = (text: string): Sensitive =>
  [...findByForm(text)].find(([, value]) => value === text)?.[0] ?? 'text';

/** A note on each added text that is nowhere. Each is looked for alone, since a longer value may hold it. */
export async function describeAbsent(
  snapshot: Snapshot,
  texts: readonly string[],
  job: Job,
): Promise<string[]> {
  const sought = new Map(texts.map((text) => [text, new Lexicon()]));
  for (const [text, lexicon] of sought) lexicon.add(kindOfText(text), text);
  const pace = pacer(job, 'Looking for your own texts');
  for (const wording of wordingsIn(snapshot)) {
    if (sought.size === 0) break;
    if ('reason' in wording) continue;
    for (const [text, lexicon] of sought) if (!lexicon.hitsIn(wording).next().done) sought.delete(text);
    await pace();
  }
  return [...sought.keys()].map(
    (text) => `"${text}" was not found. A text is looked for as whole words, in any case.`,
  );
}

/** How often each value is written, and where. */
export async function tally(
  snapshot: Snapshot,
  lexicon: Lexicon,
  job: Job,
): Promise<Pick<Scan, 'found' | 'namesakes'>> {
  const namesakes = new Set<string>();
  const seen = new Map<Value, Pick<FoundValue, 'count' | 'places'>>();
  const pace = pacer(job, 'Counting');
  for (const wording of wordingsIn(snapshot)) {
    if ('reason' in wording) continue;
    const placeAt = placesIn(wording);
    for (const hit of lexicon.hitsIn(wording)) {
      const { value, start } = hit;
      const column = lexicon.namesakeColumn(wording, hit);
      if (column) namesakes.add(column);
      const { count, places } = seen.get(value) ?? { count: 0, places: [] };
      const place = places.length < MOST_PLACES && placeAt(start);
      if (place && !places.includes(place)) places.push(place);
      seen.set(value, { count: count + 1, places });
    }
    await pace();
  }
  const found = Sensitive.options.flatMap((kind) => {
    const all = [...seen].filter(([value]) => value.kind === kind).sort(([, a], [, b]) => b.count - a.count);
    const values = all
      .slice(0, MOST_VALUES)
      .map(([value, where]) => ({ id: idOf(value), shown: shownOf(value), ...where }));
    const count = all.reduce((sum, [, where]) => sum + where.count, 0);
    return all.length > 0 ? [{ kind, distinct: all.length, count, values }] : [];
  });
  return { found, namesakes: [...namesakes] };
}

/** Short, so that it names a value among those of one state, and no more. */
export const idOf = ({ kind, key }: Value): string => sha256(`${kind} ${key}`).slice(0, 8);

function shownOf({ kind, text }: Value): string {
  if (!HIDDEN.includes(kind)) return text;
  return kind === 'secret' ? `${text.slice(0, Math.min(10, text.length / 4))}…` : `…${text.slice(-4)}`;
}

function* wordingsIn({ parts }: Snapshot): Generator<Wording | Unsearched> {
  for (const part of Object.values(parts)) yield* part.wordings();
}

/** Asked in order, so that the lines are counted once. */
function placesIn({ place, role, text }: Wording): (offset: number) => string {
  let [line, counted] = [1, 0];
  return (offset) => {
    if (role !== 'content') return place;
    line += text.slice(counted, offset).match(/\r\n?|\n/g)?.length ?? 0;
    counted = offset;
    return `${place}, line ${line}`;
  };
}

import { z } from 'zod';
import { TaskwrightError } from '#shared/errors.ts';
import { sha256 } from '../../support/hash.ts';
import { type Statement, sourceOf, statementsOf, withoutLayout } from './statements.ts';

/** The key under which a side file records what was drafted. No verifier reads it. */
export const FINGERPRINTS_KEY = '_drafted';

const Fingerprints = z.object({
  code: z.record(z.string(), z.string()),
  values: z.record(z.string(), z.string()),
});
const JSON_TOKEN = /"(?:\\.|[^"\\])*"|[[\]{},:]/g;

/** A script and its side file, with a record of each part as it was drafted. What differs is the expert's. */
export interface DraftedScript {
  statements: Statement[];
  /** Each as it is spelt in the side file, since parsing would round a long number. */
  values: Map<string, string>;
  drafted: { code: Map<string, string>; values: Map<string, string> };
}

export interface ScriptTexts {
  source: string;
  side: string;
}

const fingerprint = (text: string): string => sha256(text).slice(0, 8);
export const fingerprintOfCode = ({ code }: Statement): string => fingerprint(withoutLayout(code));
export const fingerprintOfValue = (json: string): string => fingerprint(JSON.stringify(JSON.parse(json)));

/** One that nobody has edited yet. */
export function freshScript({ source, side }: ScriptTexts): DraftedScript {
  const statements = statementsOf(source);
  const values = entriesOf(side);
  return {
    statements,
    values,
    drafted: {
      code: new Map(statements.map((statement) => [statement.key, fingerprintOfCode(statement)])),
      values: new Map([...values].map(([key, json]) => [key, fingerprintOfValue(json)])),
    },
  };
}

/** Undefined if the script is wholly someone else's. */
export function readScript(
  { source, side }: Partial<ScriptTexts>,
  sideName: string,
): DraftedScript | undefined {
  if (source === undefined || !side?.includes(`"${FINGERPRINTS_KEY}"`)) return undefined;
  const record = z.object({ [FINGERPRINTS_KEY]: Fingerprints }).safeParse(parseSide(side, sideName)).data;
  if (!record) return undefined;
  const { code, values: frozen } = record[FINGERPRINTS_KEY];
  const drafted = { code: new Map(Object.entries(code)), values: new Map(Object.entries(frozen)) };
  const statements = statementsOf(source);
  const isDrafted = (each: Statement): boolean =>
    each.kind === 'definition' && drafted.code.get(each.key) === fingerprintOfCode(each);
  if (!statements.some(isDrafted)) return undefined;
  const values = entriesOf(side);
  values.delete(FINGERPRINTS_KEY);
  return { statements, values, drafted };
}

export function formatScript({ statements, values, drafted }: DraftedScript): ScriptTexts {
  const sorted = (prints: Map<string, string>): object => Object.fromEntries([...prints].sort());
  const record = JSON.stringify({ code: sorted(drafted.code), values: sorted(drafted.values) });
  const lines = [...values, [FINGERPRINTS_KEY, record]].map(
    ([key, json]) => `  ${JSON.stringify(key)}: ${json}`,
  );
  return { source: sourceOf(statements), side: `{\n${lines.join(',\n')}\n}\n` };
}

function parseSide(side: string, name: string): unknown {
  try {
    return JSON.parse(side);
  } catch (error) {
    throw new TaskwrightError(
      'bad-input',
      `${name} is not JSON (${(error as Error).message}), so your edits cannot be told from the draft. Mend it, or remove it to start afresh.`,
    );
  }
}

/** The keys of a JSON object, each with the text of its value. */
function entriesOf(json: string): Map<string, string> {
  const entries = new Map<string, string>();
  let [depth, start, key] = [0, 0, ''];
  for (const { 0: token, index } of json.matchAll(JSON_TOKEN)) {
    if (depth === 1 && start === 0 && token.startsWith('"')) key = JSON.parse(token);
    else if (depth === 1 && token === ':') start = index + 1;
    else if (depth === 1 && start > 0 && (token === ',' || token === '}')) {
      entries.set(key, json.slice(start, index).trim());
      start = 0;
    }
    if (token === '{' || token === '[') depth++;
    if (token === '}' || token === ']') depth--;
  }
  return entries;
}

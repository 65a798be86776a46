import { extname } from 'node:path';
import type { Written } from '../validation/written.ts';
import { type Knowledge, nearest } from './knowledge.ts';
import { isShort, labelsIn } from './labels.ts';
import type { Literal } from './verifier-source.ts';
import { mentions, plain } from './words.ts';

/** A name or a label that the verifier demands, and that a solver cannot learn. */
export interface Demand {
  kind: 'name' | 'label';
  text: string;
  /** What the solution wrote it in. */
  within?: string;
  line: number;
  /** What the instruction has in its place. */
  nearest?: string;
}

/** A table with more labels than this has data for labels. The first ones speak for the rest. */
const MOST_TRIED = 60;
/** Its casts look like labels. */
const SQL = /\bSELECT\s[\s\S]*(\bFROM\b|::)|^\s*(SELECT|INSERT|UPDATE|DELETE|WITH|SET|CREATE|EXPLAIN)\s/;

/** Most of a verifier's strings are no demand. One is if it turns up in what the solution wrote. */
export function findUnlearnable(literals: Literal[], written: Written[], knowledge: Knowledge): Demand[] {
  return [
    ...namesOf(literals, written, knowledge),
    ...identifiersOf(literals, written, knowledge),
    ...labelsOf(
      literals,
      written.filter(({ identifiers }) => !identifiers),
      knowledge,
    ),
  ];
}

/** A verifier that rejects the solution may demand what the solution never wrote. Then its strings alone tell. */
export function findUnmet(literals: Literal[], knowledge: Knowledge): Demand[] {
  return literals.flatMap(({ text, line }): Demand[] => {
    if (SQL.test(text)) return [];
    const name = /^(?:[\w. -]+\/)*(\w[\w -]*\.[a-z]{2,4})$/.exec(text)?.[1];
    if (name && !knowledge.hasName(name, false))
      return [{ kind: 'name', text: name, line, nearest: knowledge.nearestName(name) }];
    return labelsIn(withoutEscapes(text))
      .filter((label) => text.includes(`${label}:`) && !knowledge.hasLabel(label))
      .map((label) => ({ kind: 'label', text: label, line, nearest: knowledge.nearestWording(label) }));
  });
}

function namesOf(literals: Literal[], written: Written[], knowledge: Knowledge): Demand[] {
  const lines = new Map<string, number>();
  for (const { text, line } of literals.toReversed())
    for (const part of text.split('/')) lines.set(part, line);
  const untold = [...new Set(written.flatMap(({ newName }) => newName ?? []))]
    .filter((name) => lines.has(name))
    .slice(0, MOST_TRIED)
    .filter((name) => !knowledge.hasName(name, false));
  return untold
    .filter(
      (name) => !knowledge.hasName(name, untold.filter((each) => extname(each) === extname(name)).length > 1),
    )
    .map((name) => ({
      kind: 'name',
      text: name,
      line: lines.get(name) ?? 1,
      nearest: knowledge.nearestName(name),
    }));
}

/** A name that the solution made up for a table or a column, and that the verifier's SQL relies on. */
function identifiersOf(literals: Literal[], written: Written[], knowledge: Knowledge): Demand[] {
  const named = written.flatMap(({ path, identifiers = [] }) => identifiers.map((name) => ({ name, path })));
  return named
    .filter(({ name }) => !knowledge.hasName(name, false))
    .slice(0, MOST_TRIED)
    .flatMap(({ name, path }): Demand[] => {
      const line = literals.find(({ text }) => mentions(text, name))?.line;
      if (line === undefined) return [];
      return [{ kind: 'name', text: name, within: path, line, nearest: knowledge.nearestWording(name) }];
    });
}

function labelsOf(literals: Literal[], written: Written[], knowledge: Knowledge): Demand[] {
  const expected = literals.map(({ text, line }) => ({ words: ` ${plain(withoutEscapes(text))} `, line }));
  const found = new Map<string, string>();
  for (const { path, text, before } of written) {
    if (text === undefined) continue;
    const old = new Set(labelsIn(before ?? '', path));
    const labels = [...labelsIn(text, path), ...(before === undefined ? stockLines(text, knowledge) : [])];
    for (const label of labels) if (!old.has(label) && !found.has(label)) found.set(label, path);
  }
  const used = new Set(Array.from(found.keys(), plain));
  const texts = ` ${plain(written.map(({ text }) => text?.slice(0, 10_000)).join(' '))} `;
  const unused = knowledge.spelled.filter(
    (label) => !used.has(plain(label)) && !texts.includes(` ${plain(label)} `),
  );

  const untold = [...found.keys()].filter(
    (label) => !knowledge.spelled.some((each) => plain(each) === plain(label)),
  );
  // If one label stands where one other was spelled out, it is no excuse that its words occur in the prose.
  const [strays, missing] = [untold.slice(0, MOST_TRIED), unused].map((labels) =>
    labels.filter((label) => !knowledge.isInState(label)),
  );
  const replaced =
    strays?.length === 1 && missing?.length === 1 ? { by: strays[0], label: missing[0] } : undefined;

  return [...found].slice(0, MOST_TRIED).flatMap(([label, within]): Demand[] => {
    const line = expected.find(({ words }) => words.includes(` ${plain(label)} `))?.line;
    if (line === undefined) return [];
    // The words of "Total" can be learnt from "Grand total", but that is another label.
    const longer = untold.includes(label)
      ? unused.filter((each) => ` ${plain(each)} `.includes(` ${plain(label)} `))
      : [];
    const rival = label === replaced?.by ? replaced.label : nearest(label, longer);
    if (!rival && knowledge.hasLabel(label)) return [];
    return [{ kind: 'label', text: label, within, line, nearest: rival ?? knowledge.nearestWording(label) }];
  });
}

/** A title or a closing line, such as "END OF REPORT", around lines that do come from the state. */
function stockLines(text: string, knowledge: Knowledge): string[] {
  const lines = text.trim().split(/\r?\n/);
  if (lines.length < 2) return [];
  return [0, -1].flatMap((index) => {
    const [line = '', others] = [lines.at(index), lines.toSpliced(index, 1).slice(0, 3)];
    const stock = /^[\p{L} =*-]+$/u.test(line) && isShort(line) && !knowledge.hasWords(line);
    return stock && knowledge.hasWords(others.join(' ')) ? [line.replace(/^[ =*-]+|[ =*-]+$/g, '')] : [];
  });
}

/** The words of a regular expression. */
const withoutEscapes = (text: string): string => text.replace(/\\[a-zA-Z][*+?]?|\(\?[a-z]+\)|^\^/g, ' ');

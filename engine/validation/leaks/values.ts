import { INSTRUCTION_FILE } from '#shared/task.ts';
import { plain } from '../../requirements/words.ts';
import { nameOf } from '../../support/paths.ts';
import type { Text } from '../state-text.ts';

/** Where something gives a result away. It quotes nothing, since the result may be a secret. */
export interface Sighting {
  path: string;
  line: number;
}

export const SOLUTION_NAME = /answer|solution|expected|spoiler|cheat/i;
const SOLUTION_LABEL =
  /\b(answer|solution|spoiler|(expected|correct|final|right) (result|output|value|total|one))\b/i;
const REVEALS =
  /(\b(answer|result|total|sum|count|it|that|which|one|there) (is|are|was|s|(should|will|must) (be|come to|equal|read))|\b(should|will|ll) (get|find|see)|\bcomes? (out )?to|\bhint|\bspoiler|\bnamely|\banswer|\bexpected( \S+)?|\be g|\bfor (example|instance)|\bsuch as)( (exactly|about|the|just))?$/;

/** As `plain`, with 1,204.50 and 1204.5 alike, and each number one word. */
const canonical = (text: string): string =>
  plain(
    text
      .replace(/(?<=\d),(?=\d{3}\b)/g, '')
      .replace(/(?<=\d)\.(\d+)/g, (_, decimals: string) => decimals.replace(/0+$/, '').replace(/^./, 'p$&')),
  );

const holds = (text: string, value: string): boolean =>
  ` ${canonical(text)} `.includes(` ${canonical(value)} `);
const isTelling = (value: string): boolean => canonical(value) !== '';

/** An instruction may name the answer as one of the choices, or hold the same small number by chance. */
export function givenAway(values: readonly string[], instruction: string): Sighting | undefined {
  const lines = instruction.split('\n');
  const revealing = (value: string, line: string, above: string): boolean => {
    const words = canonical(value);
    const [before = '', after] = ` ${canonical(line)} `.split(` ${words} `);
    if (after === undefined || /^(\S+ ){0,3}or /.test(after) || / or$/.test(before)) return false;
    if (/^(yes|no)$/.test(words)) return /\banswer is$/.test(before);
    const figure = /^(?!(19|20)\d\d$)(?=.*[1-9].*[1-9].*[1-9])[\dp]+$/.test(words);
    return figure || REVEALS.test(`${canonical(above)}${before}`.trim());
  };
  if (values.length === 0 || !values.every((value) => isTelling(value) && holds(instruction, value)))
    return undefined;
  const index = lines.findIndex((line, at) =>
    values.some((value) => revealing(value, line, lines[at - 1] ?? '')),
  );
  return index < 0 ? undefined : { path: INSTRUCTION_FILE, line: index + 1 };
}

const isNamedAnswer = ({ path, text }: Text): boolean =>
  SOLUTION_NAME.test(nameOf(path)) && text.length < 2000;

export const speaksOfAnswer = (each: Text): boolean =>
  isNamedAnswer(each) || SOLUTION_LABEL.test(each.text.replaceAll('_', ' '));

/** The values lie in the state by design. They leak only where something calls them the answer. */
export function labelledAsAnswer(values: readonly string[], texts: readonly Text[]): Sighting[] {
  if (values.length === 0 || !values.every(isTelling)) return [];
  return texts.filter(speaksOfAnswer).flatMap(({ path, text }) => {
    const named = isNamedAnswer({ path, text });
    const lines = text.split('\n');
    const index = lines.findIndex((line, at) => {
      const label = SOLUTION_LABEL.exec(line.replaceAll('_', ' '));
      if (!label) return named && holds(line, values[0] ?? '') && values.every((value) => holds(text, value));
      const below = /(:\W*$|^#)/.test(line) ? lines.slice(at + 1, at + 2 + values.length) : [];
      const stated = [line.slice(label.index, label.index + 80 * values.length), ...below].join('\n');
      return values.every((value) => holds(stated, value));
    });
    return index < 0 ? [] : [{ path, line: index + 1 }];
  });
}

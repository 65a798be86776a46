import Mustache from 'mustache';
import type { GeneratedTask } from '#shared/persona.ts';
import { withoutThoughts } from '../../../agents/messages.ts';
import type { Model } from '../../../agents/model/model.ts';
import { askAbout } from '../../../agents/transcript.ts';
import { isObject } from '../../../support/json.ts';
import { readAsset } from '../../assets.ts';
import { singular, stemOf, wordsOf } from '../populate/names.ts';
import { Use, usesIn } from './bind.ts';
import type { Link } from './chains.ts';
import { inWords, quoted } from './finder.ts';
import type { Obscured } from './obscure.ts';

const PREPOSITION = /^(to|from|in|into|on|with)$/;
const AND = new Intl.ListFormat('en-GB');

/** A sentence for each change, from the tool's name and its arguments. */
export function plainInstruction(links: readonly Link[], obscured: Obscured): string {
  const changes = links.map((link, at) => ({ number: at + 1, ...sentenceOf(link, obscured) }));
  return Mustache.render(readAsset('mcp', 'persona/instruction.mustache'), {
    changes,
    several: links.length > 1,
  });
}

function sentenceOf({ tool, arguments: args }: Link, { phraseOf, implies }: Obscured): object {
  const { subject } = tool;
  const used = usesIn(args);
  const given = leavesOf(args).filter(
    ([, value]) => !(value instanceof Use && used.some((entity) => implies(entity, value.entity))),
  );
  const said = (value: unknown): string => {
    if (Array.isArray(value)) return AND.format(value.map(said));
    return value instanceof Use ? phraseOf(value.entity) : quoted(value);
  };
  // A parameter that is named after its type needs no label.
  const bare = given.filter(([name, value]) =>
    usesIn(value).some(({ type }) => ['', stemOf(type.name)].includes(stemOf(name).replace(/_name$/, ''))),
  );
  const about = bare.find(([, value]) => usesIn(value)[0]?.type === subject);
  const others = bare.filter((each) => each !== about).map(([, value]) => value);

  const [verb = '', ...words] = wordsOf(tool.name);
  const noun = words.at(-1) ?? '';
  const between = words.slice(0, -1).join(' ');
  let action = [verb, ...words, ...(about ? ['for', said(about[1])] : [])];
  if (subject && singular(noun) === stemOf(subject.name)) {
    const object = about ? said(about[1]) : `a new ${between} ${singular(noun)}`.replace('  ', ' ');
    const moved = PREPOSITION.test(between) ? others.splice(0).map(said) : [];
    action = [verb, ...moved, ...(about ? words.slice(0, -1) : []), object];
  }
  for (const value of others) {
    const isHome = usesIn(value)[0]?.type.name === subject?.parent;
    action.push(isHome ? 'in' : verb === 'send' ? 'to' : 'for', said(value));
  }
  const details = given
    .filter((each) => !bare.includes(each))
    .map(([name, value], turn, all) => ({
      joint: turn === 0 ? '' : turn === all.length - 1 ? ' and ' : ', ',
      label: inWords(name) + (Array.isArray(value) && value.length > 1 && /ids$/i.test(name) ? 's' : ''),
      value: said(value),
    }));
  return { action: action.join(' ').replace(/^./, (first) => first.toUpperCase()), details };
}

function leavesOf(value: unknown, name = ''): [string, unknown][] {
  const [only] = Array.isArray(value) && value.length === 1 ? value : [value];
  if (!isObject(only) || only instanceof Use) return [[name, value]];
  return Object.entries(only).flatMap(([key, item]) =>
    leavesOf(item, Array.isArray(value) ? key : `${name} ${key}`.trim()),
  );
}

const numbersIn = (text: string): string[] => text.match(/\b\d+(?:\.\d+)?\b/g) ?? [];

/** The model's wording, if it keeps all that the solution rests on and gives back nothing that was removed. */
export async function reworded(
  draft: string,
  { removed }: Obscured,
  model: Model,
  signal: AbortSignal,
): Promise<Pick<GeneratedTask, 'instruction' | 'writtenBy' | 'warnings'>> {
  const texts = Array.from(draft.matchAll(/“(.*?)”/gs), ([, text = '']) => text);
  const numbers = numbersIn(draft.replace(/“.*?”|^\d+\. /gms, ''));
  const keep = [...new Set([...texts, ...numbers])];
  const request = askAbout(JSON.stringify({ draft, keep }), readAsset('mcp', 'persona/instruction.md'));
  const { reply } = await model.complete(request, { signal, report: () => {} });
  const instruction = `${model.redact(withoutThoughts(reply.text)).trim()}\n`;
  const lost =
    texts.find((text) => !instruction.includes(text)) ??
    numbers.find((each) => !numbersIn(instruction).includes(each));
  const words = (text: string): string[] => text.split(/[^\w-]+/);
  const leaked = removed.find(
    ({ value }) => words(instruction).includes(value) && !words(draft).includes(value),
  );
  if (lost === undefined && !leaked && instruction.trim())
    return { instruction, writtenBy: 'model', warnings: [] };
  const cause = leaked ? `gave ${leaked.what}` : `left out ${lost ? quoted(lost) : 'everything'}`;
  return {
    instruction: draft,
    writtenBy: 'template',
    warnings: [`The model's wording ${cause}, so the plain one is kept.`],
  };
}

import { expandReferences } from '../../sandboxes/references.ts';
import { answerAsText, underRules } from '../rules/answer.ts';
import { draftFieldChecks, formsLike } from './answer-fields.ts';
import { type AnswerReading, readAnswer } from './answer-values.ts';
import type { DraftedCheck, DraftSource, Expectations } from './expectations.ts';
import { keyOf, type Mention, mentionsIn, wordsOf } from './mentions.ts';
import { call, literal } from './python.ts';

const NAME = 'final answer';

/** What a reply must state. */
export interface Demand {
  facts: Fact[];
  inOrder: boolean;
  tagged: boolean;
}

export interface Fact extends Mention {
  label?: string;
  orElse?: string[];
  tolerance?: number;
}

/** An answer that is `alone` is all that the solution shows, and so is checked however the task is worded. */
export function draftAnswerCheck(
  expectations: Expectations,
  source: DraftSource,
  { alone }: { alone: boolean },
): DraftedCheck[] {
  const ruled = answerAsText(NAME, source, expectations);
  if (ruled) return [ruled];
  const { shown } = source;
  const answer = shown.solved.transcript.answer ?? '';
  const reading = readAnswer(answer, shown.instruction);
  if (!answer.trim() || !(reading.asked || alone)) return [];

  const others = shown.examples.flatMap(({ label, end }) =>
    label === 'valid' && end ? [end.transcript.answer?.trim() ?? ''] : [],
  );
  // A valid example with no reply shows that none is needed.
  if (!alone && others.includes('')) return [];
  const replies = [...new Set([answer.trim(), ...others.filter(Boolean)])];
  const alike = reading.form && formsLike(reading.form, replies.slice(1), shown.instruction);
  if (reading.form && alike) {
    const tagged = reading.tagged && replies.every((reply) => /<answer>/i.test(reply));
    return draftFieldChecks(reading.form, alike, { tagged }, source, expectations);
  }
  const { facts, inOrder, tagged } = replies
    .slice(1)
    .reduce(
      (demand, reply) => loosen(demand, reply, shown.instruction),
      underRules(demandOf(reading, answer), source),
    );

  const text = (value: string): string =>
    expectations.text(NAME, expandReferences(value, shown.sandbox.instance.variables));
  const list = (values: string[]): string => sequence(values.map(text));
  const toPython = ({ text: value, label, orElse, tolerance }: Fact): string => {
    const options = keywords({ label: label && literal(label), or_else: orElse && list(orElse), tolerance });
    return options.length > 0 ? call('Fact', text(value), ...options) : text(value);
  };
  const kinds = new Set<Mention['kind']>(facts.map(({ kind }) => (kind === 'text' ? 'name' : kind)));
  const asides = reading.asides.filter(({ kind, text }) => kinds.has(kind) && !answer.includes(text));
  const besides = [...asides.map((aside) => aside.text), ...reading.echoes];
  const like = replies.filter((reply) => facts.length > 1 || reply !== facts[0]?.text);
  const isVersion = ({ text, tolerance, orElse }: Fact): boolean =>
    reading.version && facts.length === 1 && !tolerance && !orElse && /^\d+\.\d*[1-9]0+$/.test(text);
  const spelt = facts
    .filter((fact) => isVersion(fact) || (reading.absolute && /^[{/]/.test(fact.text)))
    .filter((fact) => replies.every((reply) => reply.includes(fact.text)));
  const options = keywords({
    like: like.length > 0 && list(like),
    about: kinds.has('number') && reading.about.length > 0 && literal(reading.about.join(' ')),
    besides: besides.length > 0 && list([...new Set(besides)]),
    in_order: inOrder && 'True',
    tagged: tagged && 'True',
  });
  return [
    {
      name: NAME,
      summary: 'The reply states this in any wording, and offers nothing else in its place.',
      body: [
        call('expect_answer', ...facts.map(toPython), ...options),
        ...spelt.map((fact) => call('expect_spelt_out', text(fact.text))),
      ],
    },
  ];
}

function demandOf({ values, ordered, tagged, listing }: AnswerReading, answer: string): Demand {
  // Without labels, only their order tells which figure answers which question.
  const figures = values.filter(({ listed, kind }) => listed && (kind === 'number' || kind === 'date'));
  return {
    facts: values,
    inOrder: values.some(({ listed }) => listed) && (ordered || (figures.length > 0 && !listing)),
    tagged: tagged && /<answer>/i.test(answer),
  };
}

/** Gives up only what a valid reply shows to be unneeded. The reply itself is accepted as it stands. */
function loosen(demand: Demand, reply: string, instruction: string): Demand {
  const said = ` ${wordsOf(reply).join(' ')} `;
  const mentions = mentionsIn(reply);
  const placeOf = (fact: Fact): number => {
    const spelt = mentions.find((mention) => keyOf(mention) === keyOf(fact))?.text ?? fact.text;
    const typed = fact.kind !== 'name' && fact.kind !== 'text';
    return typed && !mentions.some(({ text }) => text === spelt)
      ? -1
      : said.indexOf(` ${wordsOf(spelt).join(' ')} `);
  };
  const kept = demand.facts.filter((fact) => placeOf(fact) >= 0);
  const lacking = demand.facts.filter((fact) => !kept.includes(fact));
  const instead = readAnswer(reply, instruction).values.filter(
    (value) => !demand.facts.some((fact) => keyOf(fact) === keyOf(value)),
  );
  const replaced = (fact: Fact): Fact => {
    const other = instead[lacking.indexOf(fact)];
    return other ? { ...fact, orElse: [...new Set([...(fact.orElse ?? []), other.text])] } : fact;
  };
  // One item of a list is never given up: a shorter list is accepted only as that very reply.
  const dispensable = (fact: Fact): boolean =>
    lacking.includes(fact) && kept.length > 0 && !kept.some(({ kind }) => kind === fact.kind);
  const places = kept.map(placeOf);
  return {
    ...demand,
    facts:
      instead.length === lacking.length
        ? demand.facts.map(replaced)
        : demand.facts.filter((fact) => !dispensable(fact)),
    inOrder: demand.inOrder && places.every((place, at) => place >= (places[at - 1] ?? 0)),
    tagged: demand.tagged && /<answer>/i.test(reply),
  };
}

const keywords = (options: Record<string, string | number | false | undefined>): string[] =>
  Object.entries(options).flatMap(([name, value]) => (value ? [`${name}=${value}`] : []));

const sequence = (items: string[]): string => `[${call('', ...items).slice(1, -1)}]`;

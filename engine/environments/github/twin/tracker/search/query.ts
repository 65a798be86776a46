import { type Refusal, type TwinReply, Uncovered } from '../../../../twin/twin.ts';
import type { Context } from '../../context.ts';
import { invalid, OWNER, paged, refusal } from '../../protocol.ts';
import { type SortKey, sorted } from '../lists.ts';
import { sameName } from '../tracker.ts';

const MOST = { results: 1000, characters: 256, operators: 5 };
/** A colon is a qualifier's unless it is in an address, or in a name such as std::map. */
const TERM = /(-)?(?:([a-z][a-z_-]*):(?![/:]{2}|:))?((?:"[^"]*"|[^\s"])+)/gi;
const OPERATORS = ['AND', 'OR', 'NOT'];

export type Test<T> = (item: T) => boolean;

/** One of GitHub's kinds of search. */
export interface Search<T> {
  items: readonly T[];
  /** Gives a text as it is searched. */
  read(text: string): string;
  /** By the names that `in:` gives them: the texts to look in, each as `read` gives it. */
  places: Record<string, (item: T) => string[]>;
  /** Where words are looked for unless `in:` is given. By default, everywhere. */
  usualPlaces?: string[];
  /** Each gives undefined for a value that the twin lacks. */
  qualifiers: Record<string, (value: string) => Test<T> | undefined>;
  sorts: Record<string, SortKey<T>>;
  show(item: T): object;
  /** What else the reply has. */
  more?: object;
}

interface Term {
  not: boolean;
  name: string | undefined;
  value: string;
}

export const badQuery = (message: string): Refusal =>
  invalid({ resource: 'Search', field: 'q', code: 'invalid', message });

export const unquoted = (value: string): string => value.replaceAll('"', '');

const own = <T>(table: Record<string, T>, name: string): T | undefined =>
  Object.hasOwn(table, name) ? table[name] : undefined;

/** `choices` are what OR parts: an item must fit all the words of one. */
function parse(text: string): { qualifiers: Term[]; choices: Term[][] } {
  const terms = [...text.matchAll(TERM)].map(([, minus, name, value = '']) => ({
    not: Boolean(minus),
    name: name?.toLowerCase(),
    value,
  }));
  const isOperator = ({ name, value }: Term): boolean => !name && OPERATORS.includes(value);
  if (terms.filter(isOperator).length > MOST.operators)
    throw badQuery('More than five AND / OR / NOT operators were used.');
  if (
    terms.flatMap((term) => (term.name || isOperator(term) ? [] : term.value)).join(' ').length >
    MOST.characters
  )
    throw badQuery(`The search is longer than ${MOST.characters} characters.`);
  const [qualifiers, choices]: [Term[], Term[][]] = [[], [[]]];
  for (const [index, term] of terms.entries()) {
    const [before, after] = [terms[index - 1], terms[index + 1]];
    if (!isOperator(term)) {
      const not = term.not || (before !== undefined && isOperator(before) && before.value === 'NOT');
      (term.name ? qualifiers : choices.at(-1))?.push({ ...term, not });
    } else if (term.value === 'OR') {
      if (before?.name || after?.name || terms.some(({ value }) => value.startsWith('(')))
        throw new Uncovered('a search with OR between qualifiers, or in parentheses');
      choices.push([]);
    }
  }
  if (terms.some(({ value }) => /^\(+-?[a-z-]+:\S/i.test(value)))
    throw new Uncovered('a search with qualifiers in parentheses');
  const filled = choices.filter((words) => words.length > 0);
  return { qualifiers, choices: filled.length > 0 ? filled : [[]] };
}

/** There is one repository, so `repo:`, `user:` and `org:` either name it or name nothing. */
function isInScope({ where }: Context, scopes: Term[]): boolean {
  const isOurs = ({ name, value }: Term): boolean =>
    name === 'repo'
      ? sameName(unquoted(value), where.fullName)
      : value === '@me' || sameName(unquoted(value), OWNER);
  const wanted = scopes.filter(({ not }) => !not);
  if (wanted.length > 0 && !wanted.some(isOurs))
    throw badQuery(
      'The listed users and repositories cannot be searched either because the resources do not exist or you do not have permission to view them.',
    );
  return !scopes.some((scope) => scope.not && isOurs(scope));
}

/** Unless a sort is asked for, they stay in the order given. */
export function answerSearch<T>(context: Context, search: Search<T>): TwinReply {
  const { query, request } = context;
  const text = query.get('q')?.trim();
  if (!text) throw invalid({ resource: 'Search', field: 'q', code: 'missing' });
  if ((query.get('search_type') ?? 'lexical') !== 'lexical') throw new Uncovered('the option search_type');
  const { qualifiers, choices } = parse(text);
  const [tests, scopes, asked]: [Test<T>[], Term[], string[]] = [[], [], []];
  let [sort, order] = [query.get('sort'), query.get('order') || 'desc'];
  for (const term of qualifiers) {
    const { name = '', value, not } = term;
    if (['repo', 'user', 'org', 'owner'].includes(name)) scopes.push(term);
    else if (name === 'in') asked.push(...value.toLowerCase().split(','));
    else if (name === 'sort')
      [sort, order] = [value.replace(/-(asc|desc)$/, ''), value.endsWith('-asc') ? 'asc' : 'desc'];
    else {
      const test = own(search.qualifiers, name)?.(value);
      if (!test) throw new Uncovered(`the search qualifier ${name}:${value}`);
      tests.push((item) => test(item) !== not);
    }
  }
  const places = (asked.length > 0 ? asked : (search.usualPlaces ?? Object.keys(search.places))).map(
    (name) => {
      const place = own(search.places, name);
      if (!place) throw new Uncovered(`the search qualifier in:${name}`);
      return place;
    },
  );
  const key = sort ? own(search.sorts, sort) : undefined;
  if (sort && !key) throw new Uncovered(`sorting this search by ${sort}`);

  const phrases = choices.map((terms) =>
    terms.map(({ not, value }) => ({ not, words: search.read(value) })).filter(({ words }) => words.trim()),
  );
  const has = (item: T, words: string): boolean =>
    places.some((place) => place(item).some((each) => each.includes(words)));
  tests.push((item) => phrases.some((all) => all.every(({ not, words }) => has(item, words) !== not)));
  const hits = isInScope(context, scopes)
    ? search.items.filter((item) => tests.every((test) => test(item)))
    : [];
  // Reversed first, so that ties keep their order when descending.
  const ordered = key ? sorted(hits.toReversed(), key, order) : hits;
  if (
    ((Number(query.get('page')) || 1) - 1) * Math.min(100, Number(query.get('per_page')) || 30) >=
    MOST.results
  )
    throw refusal(422, `Only the first ${MOST.results} search results are available`);
  const { headers, body: items } = paged(request, ordered.slice(0, MOST.results), (item) => ({
    ...search.show(item),
    score: 1,
  }));
  return { headers, body: { total_count: hits.length, incomplete_results: false, items, ...search.more } };
}

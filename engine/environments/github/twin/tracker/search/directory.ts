import type { RouteTable } from '../../../../twin/routes.ts';
import { showRepository } from '../../code/about.ts';
import { loginsIn } from '../../code/account.ts';
import { showUser } from '../../code/show.ts';
import type { Context } from '../../context.ts';
import { nameList } from '../people.ts';
import { textOf } from '../tracker.ts';
import { answerSearch } from './query.ts';
import { stemsOf, wordsOf } from './words.ts';

/** For counts that are the same for all. */
const alike = (...names: string[]) => Object.fromEntries(names.map((name) => [name, () => 0]));

/** All of GitHub, here, is one repository and the accounts that it names. */
export const DIRECTORY_SEARCH_ROUTES: RouteTable<Context> = {
  'GET /search/repositories': (context) =>
    answerSearch(context, {
      items: [showRepository(context)],
      read: stemsOf,
      places: {
        name: ({ full_name }) => [stemsOf(textOf(full_name))],
        description: ({ description }) => [stemsOf(textOf(description))],
      },
      qualifiers: {
        is: (value) => (['private', 'public'].includes(value) ? () => value === 'private' : undefined),
      },
      sorts: alike('stars', 'forks', 'help-wanted-issues', 'updated'),
      show: (repository) => repository,
    }),

  'GET /search/users': (context) =>
    answerSearch(context, {
      items: nameList(loginsIn(context)),
      read: wordsOf,
      places: { login: (login) => [wordsOf(login)] },
      qualifiers: { type: (value) => (['user', 'org'].includes(value) ? () => value === 'user' : undefined) },
      sorts: alike('followers', 'repositories', 'joined'),
      show: (login) => showUser(context, login),
    }),
};

import type { Client } from '@notionhq/client';
import type {
  BlockObjectResponse,
  CommentObjectResponse,
  PageObjectResponse,
  PropertyItemListResponse,
} from '@notionhq/client/build/src/api-endpoints.js';
import pLimit from 'p-limit';
import { TaskwrightError } from '#shared/errors.ts';
import { count } from '#shared/format.ts';
import type { Job } from '../../../support/job.ts';
import type { Account } from './account.ts';
import { replyOf, unless } from './failures.ts';
import {
  type BlockItem,
  contentOf,
  type Item,
  type PageItem,
  targetOf,
  titleOf,
  type Value,
} from './items.ts';
import type { Losses } from './losses.ts';

/** A page gives no more than this many of a property's references. */
const MOST_REFERENCES = 25;
const UNREADABLE = [400, 404];
const AT_ONCE = 3;

/** Reads a page and all below it. */
export class Reader {
  /** False once Notion has refused to list comments. */
  readsComments = true;
  readonly #account: Account;
  readonly #losses: Losses;
  readonly #job: Job;
  readonly #limit = pLimit(AT_ONCE);
  #read = 0;

  constructor(account: Account, losses: Losses, job: Job) {
    this.#losses = losses;
    this.#account = account;
    this.#job = job;
  }

  async readAll(root: PageObjectResponse): Promise<PageItem> {
    try {
      return await this.#page('page', root);
    } catch (error) {
      if (replyOf(error)?.status !== 404) throw error;
      throw new TaskwrightError(
        'not-found',
        `Something in "${titleOf({ body: root })}" was deleted or unshared while it was being read. Try again.`,
        { cause: error },
      );
    } finally {
      this.#limit.clearQueue();
    }
  }

  async #page(kind: PageItem['kind'], given: PageObjectResponse): Promise<PageItem> {
    const body = { ...given, properties: { ...given.properties } };
    for (const [name, value] of Object.entries(body.properties))
      if (mayBeCut(value)) body.properties[name] = await this.#whole(body.id, value);
    const place = titleOf({ body });
    const comments = await this.#comments(body.id, place);
    return { kind, body, comments, children: await this.#children(body.id, place) };
  }

  async #whole(page_id: string, value: Value): Promise<Value> {
    const items = await this.#limit(() =>
      this.#account.list(
        (client, page) =>
          client.pages.properties.retrieve({
            page_id,
            property_id: value.id,
            ...page,
          }) as Promise<PropertyItemListResponse>,
      ),
    );
    return { ...value, [value.type]: items.map(contentOf), ...('has_more' in value && { has_more: false }) };
  }

  async #children(block_id: string, place: string): Promise<Item[]> {
    const listed = this.#limit(() =>
      this.#account.list((client, page) => client.blocks.children.list({ block_id, ...page })),
    );
    const blocks = await unless([400], listed);
    if (!blocks) this.#losses.add('Blocks whose content the API does not give', place);
    const items = (blocks ?? []).map((block) =>
      'type' in block ? this.#block(block, place) : this.#notShared(place),
    );
    return (await Promise.all(items)).filter((item) => item !== undefined);
  }

  async #block(body: BlockObjectResponse, place: string): Promise<Item | undefined> {
    if (body.type === 'child_page') {
      const page = await this.#ifReadable((client) => client.pages.retrieve({ page_id: body.id }));
      return page && 'properties' in page ? this.#page('page', page) : this.#notShared(place);
    }
    if (body.type === 'child_database') return this.#database(body.id, place);
    const item: BlockItem = {
      kind: 'block',
      body,
      children: [],
      comments: await this.#comments(body.id, place),
    };
    // A synced block's copy lists the original's children, under their own ids.
    return body.has_children && !targetOf(item)
      ? { ...item, children: await this.#children(body.id, place) }
      : item;
  }

  async #database(database_id: string, place: string): Promise<Item | undefined> {
    const body = await this.#ifReadable((client) => client.databases.retrieve({ database_id }));
    if (!body || !('title' in body) || body.id !== database_id)
      return void this.#losses.add(
        'Linked views and other databases that the API does not give, left out',
        place,
      );
    const rows = await this.#limit(() =>
      this.#account.list(
        (client, page) => client.databases.query({ database_id, ...page }),
        () =>
          this.#losses.add('Databases with more rows than the API lists, which are cut', titleOf({ body })),
      ),
    );
    const items = rows.map((row) =>
      row.object === 'page' && 'properties' in row
        ? this.#page('row', row)
        : this.#notShared(titleOf({ body })),
    );
    const children = (await Promise.all(items)).filter((item) => item !== undefined);
    return { kind: 'database', body, children, comments: [] };
  }

  /** Each page and each block has to be asked. */
  #comments(block_id: string, place: string): Promise<CommentObjectResponse[]> {
    return this.#limit(async () => {
      this.#job.report({ message: `Reading "${place}", after ${count(this.#read++, 'item')}` });
      if (!this.readsComments) return [];
      const listed = this.#account.list((client, page) => client.comments.list({ block_id, ...page }));
      const comments = await unless(
        [403],
        unless(UNREADABLE, listed).then((found) => found ?? []),
      );
      if (!comments) this.readsComments = false;
      return comments ?? [];
    });
  }

  #ifReadable<T>(ask: (client: Client) => Promise<T>): Promise<T | undefined> {
    return this.#limit(() => unless(UNREADABLE, this.#account.read(ask)));
  }

  #notShared(place: string): undefined {
    this.#losses.add('Pages and blocks that are not shared with the integration, left out', place);
  }
}

function mayBeCut(value: Value): boolean {
  if ('has_more' in value) return value.has_more === true;
  const isList = ['title', 'rich_text', 'relation', 'people'].includes(value.type);
  return isList && contentOf<unknown[]>(value).length >= MOST_REFERENCES;
}

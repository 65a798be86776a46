import type { RecordStore, Records } from '../../shapes/records/store.ts';
import type { Params } from '../../twin/routes.ts';
import type { TwinRequest } from '../../twin/twin.ts';
import type { Repository } from './repository.ts';

/** What each route is given. A path's `owner` and `repo` have been checked. */
export interface Context {
  request: TwinRequest;
  params: Params;
  query: URLSearchParams;
  /** The request's JSON, or an empty object. */
  body: Record<string, unknown>;
  store: RecordStore;
  /** As they were when the sandbox opened. */
  initial: Records;
  repository: Repository;
  /** Such as "https://api.github.com", "https://github.com" and "owner/repo". */
  where: { api: string; site: string; fullName: string };
}

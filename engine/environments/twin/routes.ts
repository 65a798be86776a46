import { decoded } from '../../support/url.ts';
import { type TwinReply, type TwinRequest, Uncovered } from './twin.ts';

export type Params = Readonly<Record<string, string>>;

/** By method and path, as OpenAPI writes them: "GET /pages/{page_id}". `{+path}` may hold slashes, or be empty. */
export type RouteTable<Context> = Record<string, (context: Context) => TwinReply | Promise<TwinReply>>;

/** The endpoints that a twin covers. The first that fits is taken, and any other is `Uncovered`. */
export class Routes<Context> {
  readonly #routes: { name: string; pattern: RegExp; handle: RouteTable<Context>[string] }[];

  constructor(...tables: RouteTable<Context>[]) {
    this.#routes = tables.flatMap(Object.entries).map(([name, handle]) => {
      const source = name
        .replaceAll('.', '\\.')
        .replace(/\/\{\+(\w+)\}/g, '(?:/(?<$1>.*?))?')
        .replace(/\{(\w+)\}/g, '(?<$1>[^/]+)');
      return { name, pattern: new RegExp(`^${source}/?$`), handle };
    });
  }

  get names(): string[] {
    return this.#routes.map(({ name }) => name);
  }

  /** `path` is the request's own, unless the twin has taken a prefix off. */
  handle(
    request: TwinRequest,
    contextFor: (params: Params) => Context,
    path = request.url.pathname,
  ): TwinReply | Promise<TwinReply> {
    const asked = `${request.method} ${path}`;
    for (const { pattern, handle } of this.#routes) {
      const match = pattern.exec(asked);
      if (!match) continue;
      const params = Object.entries(match.groups ?? {}).map(([name, value = '']) => [name, decoded(value)]);
      return handle(contextFor(Object.fromEntries(params)));
    }
    throw new Uncovered(asked);
  }
}

import { TaskwrightError } from '#shared/errors.ts';
import { retryAfterMs } from '../../support/retry-after.ts';
import { type Endpoint, redact } from './endpoint.ts';

const QUOTED_CHARS = 300;
const OVERFLOW =
  /context.{0,20}(length|size|window)|maximum context|(prompt|input) is too long|too many tokens|token count.*exceeds|reduce the length/i;
const CONNECTION_LOST = new Set(['ECONNRESET', 'EPIPE', 'UND_ERR_SOCKET', 'UND_ERR_HEADERS_TIMEOUT']);

/** The same request may well succeed later. */
export class Transient extends Error {
  readonly retryAfterMs: number | undefined;

  constructor(reason: string, retryAfterMs?: number) {
    super(reason);
    this.retryAfterMs = retryAfterMs;
  }
}

/** A shorter request may succeed. */
export class ContextOverflow extends TaskwrightError {
  constructor(model: string) {
    super(
      'missing',
      `The request does not fit the context of "${model}", even shortened. Send less, or use a model with a larger context and give its size in Settings.`,
    );
  }
}

/** The same request may succeed without `stream_options`. */
export class StreamOptionsRefused extends Error {}

/** An endpoint's error. One that comes inside a stream has no status. */
export interface Refusal {
  status?: number;
  headers?: Headers;
  body: unknown;
}

/** Servers disagree on statuses and codes, so their words count too. */
export function explainRefusal({ status, headers, body }: Refusal, endpoint: Endpoint): Error {
  const { baseUrl, model, key } = endpoint;
  const whole = JSON.stringify(body) ?? '';
  const words = redact(messageIn(body) ?? whole, endpoint)
    .replace(/\s+/g, ' ')
    .trim();
  const quote = words && !words.startsWith('<') ? ` It said: ${words.slice(0, QUOTED_CHARS)}` : '';
  const misconfigured = (message: string): Error => new TaskwrightError('missing', message);

  // Never quoted, because these answers repeat part of the key.
  if (status === 401 || (status === 400 && /api.?key/i.test(whole))) {
    return misconfigured(
      key
        ? `${baseUrl} refused the API key. Enter a valid one in Settings, or in OPENAI_API_KEY.`
        : `${baseUrl} needs an API key. Enter one in Settings, or in OPENAI_API_KEY.`,
    );
  }
  if (status === 402 || /insufficient_quota/.test(whole)) {
    return misconfigured(`The account at ${baseUrl} is out of credit. Add some, or use another key.${quote}`);
  }
  // It comes as a rate limit, but no wait makes it smaller.
  if (/request too large.*tokens per/i.test(whole)) {
    return misconfigured(
      `One request is more than the account at ${baseUrl} may send in a minute. Raise its limit, or give a smaller context size in Settings.${quote}`,
    );
  }
  if (status === 429) return new Transient('The endpoint is limiting requests (429).', retryAfterMs(headers));
  if (status === 413 || OVERFLOW.test(whole)) return new ContextOverflow(model);
  if (status === undefined || status === 408 || status === 409 || status >= 500) {
    return new Transient(
      `The endpoint failed${status ? ` (${status})` : ''}.${quote}`,
      retryAfterMs(headers),
    );
  }
  if (/'tools'.*too long/.test(whole)) {
    return misconfigured(
      `"${model}" cannot be given this many tools. Use a state with fewer servers.${quote}`,
    );
  }
  if (/stream_options|include_usage/.test(whole)) return new StreamOptionsRefused(words);
  if (/model_not_found|(invalid|unknown|not a valid) model|model.{0,100}(not found|not exist)/i.test(whole)) {
    return misconfigured(
      `${baseUrl} has no model "${model}". Check the name against the models that it serves.${quote}`,
    );
  }
  if (status === 403) {
    return misconfigured(
      `${baseUrl} does not let this key use "${model}". Use another model, or another key.${quote}`,
    );
  }
  if (status === 404 || status === 405) return notAnEndpoint(endpoint, quote);
  return misconfigured(
    `${baseUrl} refused the request (${status}). Check that "${model}" is a chat model that can call tools.${quote}`,
  );
}

export function notAnEndpoint({ baseUrl, model }: Endpoint, quote = ''): Error {
  return new TaskwrightError(
    'missing',
    `${baseUrl} does not serve Chat Completions for "${model}". Check that name, and the address in Settings: most end in /v1.${quote}`,
  );
}

/** For a request that got no answer at all. */
export function explainSilence(error: Error, endpoint: Endpoint): Error {
  let cause = error;
  while (cause.cause instanceof Error) cause = cause.cause;
  const code = 'code' in cause ? String(cause.code) : undefined;
  if (code && CONNECTION_LOST.has(code)) return new Transient('The connection dropped.');
  return new TaskwrightError(
    'missing',
    `${endpoint.baseUrl} cannot be reached (${code ?? redact(cause.message, endpoint)}). Start the server, or check the address in Settings and your network.`,
  );
}

function messageIn(body: unknown): string | undefined {
  if (typeof body === 'string') return body;
  if (typeof body !== 'object' || body === null) return undefined;
  const { error, message, detail, 0: first } = body as Record<string, unknown>;
  return messageIn(error ?? message ?? detail ?? first);
}

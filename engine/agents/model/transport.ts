import OpenAI, { APIConnectionError, APIError } from 'openai';
import { Stopper } from '../../support/stopper.ts';
import { Chunks } from './chunks.ts';
import type { Endpoint } from './endpoint.ts';
import { explainRefusal, explainSilence, notAnEndpoint, Transient } from './failures.ts';
import type { Body } from './request.ts';

/** The library keeps only an error's `error` field, which not every server has. */
class Client extends OpenAI {
  protected override makeStatusError(
    status: number,
    body: object,
    text: string | undefined,
    headers: Headers,
  ): APIError {
    return new APIError(status, body ?? { message: text }, text, headers);
  }
}

export interface SendOptions {
  askForUsage: boolean;
  /** How long the endpoint may say nothing. */
  stallMs: number;
  signal: AbortSignal;
  onText(text: string): void;
}

/** Sends one request, once. Resolves only with a reply that the endpoint has finished. */
export async function send(endpoint: Endpoint, body: Body, options: SendOptions): Promise<Chunks> {
  const { askForUsage, stallMs, signal, onText } = options;
  const client = new Client({
    baseURL: endpoint.baseUrl,
    // The library insists on a key, but lets its header be left out.
    apiKey: endpoint.key ?? 'none',
    defaultHeaders: endpoint.key ? {} : { Authorization: null },
    maxRetries: 0,
    logLevel: 'off',
  });
  using stalled = new Stopper(signal);
  const watchdog = setTimeout(() => stalled.abort(), stallMs);
  const chunks = new Chunks();
  let failure: unknown;

  try {
    const { data, response } = await client.chat.completions
      .create(
        { ...body, stream: true, ...(askForUsage && { stream_options: { include_usage: true } }) },
        { signal: stalled.signal },
      )
      .withResponse();
    const type = response.headers.get('content-type') ?? '';
    // Some servers never stream, and some answer a wrong path with a page or an error, and status 200.
    const whole = type.includes('application/json') ? await response.json() : undefined;
    if (whole ? !Object.hasOwn(whole, 'choices') : type.includes('text/html')) {
      data.controller.abort();
      failure = notAnEndpoint(endpoint);
    } else {
      for await (const chunk of whole ? [whole] : data) {
        watchdog.refresh();
        const text = chunks.add(chunk);
        if (text) onText(text);
      }
    }
  } catch (error) {
    if (error instanceof APIConnectionError) failure = explainSilence(error, endpoint);
    else if (error instanceof APIError) {
      failure = explainRefusal({ status: error.status, headers: error.headers, body: error.error }, endpoint);
    }
    // Anything else is a stream that broke off or was garbled.
  } finally {
    clearTimeout(watchdog);
  }

  signal.throwIfAborted();
  // Only the count of tokens follows the finish reason, and the reply is whole without it.
  if (chunks.finishReason && chunks.finishReason !== 'error') return chunks;
  if (stalled.signal.aborted) throw new Transient('The endpoint stopped answering.');
  throw failure ?? new Transient('The reply broke off.');
}

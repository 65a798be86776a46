import { APIResponseError, UnknownHTTPResponseError } from '@notionhq/client';
import { describeError, TaskwrightError } from '#shared/errors.ts';
import { retryAfterMs } from '../../../support/retry-after.ts';

export const TOKEN_ADVICE = "Enter an integration's secret in Settings, or set NOTION_TOKEN.";

interface Reply {
  status: number;
  message: string;
  body: string;
  retryAfterSeconds?: number;
}

/** The reply behind a failure, or behind its explanation. Undefined if none came. */
export function replyOf(error: unknown): Reply | undefined {
  if (error instanceof TaskwrightError) return replyOf(error.cause);
  if (!(error instanceof APIResponseError || error instanceof UnknownHTTPResponseError)) return undefined;
  const waitMs = retryAfterMs(error.headers as Headers);
  return {
    status: error.status,
    message: error.message,
    body: error.body,
    ...(waitMs !== undefined && { retryAfterSeconds: waitMs / 1000 }),
  };
}

export function explainFailure(error: unknown, host: string): TaskwrightError {
  const explained = (...[code, message]: ConstructorParameters<typeof TaskwrightError>): TaskwrightError =>
    new TaskwrightError(code, message, { cause: error });
  const reply = replyOf(error);
  if (error instanceof SyntaxError)
    return explained(
      'broken',
      `${host} does not answer as Notion's API does. Check NOTION_BASE_URL, and any proxy.`,
    );
  if (!reply) {
    const { message } = describeError(error instanceof Error ? (error.cause ?? error) : error);
    return explained(
      'broken',
      `The connection to ${host} failed or was lost (${message}). Check the network, and try again.`,
    );
  }
  const { status, message, retryAfterSeconds } = reply;
  if (status === 401) return explained('forbidden', `${host} refused the Notion token. ${TOKEN_ADVICE}`);
  if (status === 403 && reply.body.includes('"block_limit"'))
    return explained(
      'forbidden',
      'The Notion workspace has used all the blocks of its plan. Upgrade it, or use another.',
    );
  if (status === 403)
    return explained(
      'forbidden',
      `The integration lacks a capability: ${message} Grant it in the integration's settings.`,
    );
  if (status === 429) {
    const when = retryAfterSeconds ? `in ${Math.ceil(retryAfterSeconds / 60)} min` : 'later';
    return explained(
      'broken',
      `Notion's rate limit did not clear. Stop whatever else uses this token, and try again ${when}.`,
    );
  }
  return explained('broken', `${host} answered ${status}: ${message}`);
}

/** What `asked` gives, or undefined if Notion refuses it with one of these statuses. */
export async function unless<T>(statuses: readonly number[], asked: Promise<T>): Promise<T | undefined> {
  try {
    return await asked;
  } catch (error) {
    if (statuses.includes(replyOf(error)?.status ?? 0)) return undefined;
    throw error;
  }
}

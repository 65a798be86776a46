/** Each code, with the command line's exit status for it. */
export const EXIT_STATUS = {
  refused: 1,
  'bad-input': 2,
  'not-found': 2,
  conflict: 2,
  forbidden: 2,
  missing: 3,
  untrusted: 3,
  broken: 3,
  cancelled: 130,
} as const;

export type ErrorCode = keyof typeof EXIT_STATUS;

/** A failure that a user can act on. The message names the cause and the way out. */
export class TaskwrightError extends Error {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export const badInput = (message: string): TaskwrightError => new TaskwrightError('bad-input', message);

export interface ErrorDescription {
  code: ErrorCode;
  message: string;
}

/** Reads any thrown value, including an error that has crossed the API. */
export function describeError(error: unknown): ErrorDescription {
  if (!(error instanceof Error)) return { code: 'broken', message: String(error) };
  if (error.name === 'AbortError') return { code: 'cancelled', message: 'Stopped.' };
  const code = 'code' in error && isErrorCode(error.code) ? error.code : 'broken';
  return { code, message: error.message };
}

function isErrorCode(code: unknown): code is ErrorCode {
  return typeof code === 'string' && Object.hasOwn(EXIT_STATUS, code);
}

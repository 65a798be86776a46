import { describeError, type ErrorCode, TaskwrightError } from '#shared/errors.ts';

const EXPLANATIONS: Record<string, [ErrorCode, string]> = {
  ENOENT: ['not-found', 'does not exist. Check the path.'],
  ENOTDIR: ['bad-input', 'goes through a file, where a folder is needed. Check the path.'],
  EISDIR: ['bad-input', 'is a folder, where a file is needed.'],
  EEXIST: ['bad-input', 'already exists. Choose another place.'],
  EACCES: ['bad-input', 'is not open to you. Check its permissions.'],
  EPERM: ['bad-input', 'is not open to you. Check its permissions.'],
  ELOOP: ['bad-input', 'is a link that leads back to itself. Remove the link.'],
  ENAMETOOLONG: ['bad-input', 'is too long a name for this system. Shorten it.'],
  EROFS: ['broken', 'is on a read-only disk. Choose another place.'],
  ENOSPC: ['broken', 'could not be written: the disk is full. Free some space and try again.'],
  EDQUOT: ['broken', 'could not be written: your disk quota is used up. Free some space and try again.'],
};

export function errnoOf(error: unknown): string | undefined {
  return error instanceof Error && 'syscall' in error && 'code' in error ? String(error.code) : undefined;
}

/** Puts the operating system's errors into words. Any other error is returned as it is. */
export function explain(error: unknown, subject?: string): unknown {
  const explanation = EXPLANATIONS[errnoOf(error) ?? ''];
  if (!explanation) return error;
  const [code, cause] = explanation;
  const { path: source, dest } = error as NodeJS.ErrnoException & { dest?: string };
  // Where a copy could not be written, its source is not at fault.
  const path = subject ?? (code === 'broken' ? dest : undefined) ?? source ?? 'A file';
  return new TaskwrightError(code, `${path} ${cause}`, { cause: error });
}

/** In our own words, or in those of a program that we started. */
export const tellsOfFullDisk = (text: string): boolean =>
  /ENOSPC|EDQUOT|no space left|disk is full|disk quota|not enough space|free disk space|wrote only/i.test(
    text,
  );

export const isFullDisk = (error: unknown): boolean => tellsOfFullDisk(describeError(error).message);

/** The result of `read`, or undefined if what it reads is not there. */
export function ifPresent<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (errnoOf(error) === 'ENOENT' || errnoOf(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

import type { DatabaseError } from 'pg';
import { TaskwrightError } from '#shared/errors.ts';
import { DumpFault } from '../../shapes/tables/dump-fault.ts';
import type { Statement } from '../../shapes/tables/splitter.ts';
import { missingExtension } from '../cluster/extensions.ts';
import type { Installation } from '../cluster/installation.ts';

const DISK_FULL = '53100';
const OTHER_DIALECT = /`|\bAUTO_?INCREMENT\b|\bENGINE\s*=|^(PRAGMA|USE)\b|\[dbo\]/i;

/** Whether the server itself refused a statement. */
export const isRefusal = (error: unknown): error is DatabaseError =>
  error instanceof Error && 'severity' in error;

/** A refusal in words, at the very line where the server gives one. */
export function faultOf(error: DatabaseError, { sql, line }: Statement, installation: Installation): Error {
  const { message, detail, code, position, where } = error;
  if (code === DISK_FULL)
    return new TaskwrightError('broken', 'The disk is full. Free some space and try again.');
  const missing = missingExtension(message, installation, `Line ${line}`);
  if (missing) return new TaskwrightError('missing', `${missing.message}\n${sql}`);
  const row = /^COPY\b/i.test(sql) && /^COPY .*?, line (\d+)/m.exec(where ?? '')?.[1];
  const before = row ? sql : sql.slice(0, Number(position ?? 0));
  const at = line + before.split('\n').length - 1 + Number(row || 0);
  const said = [
    `${message.replace(/^(.{300}).+/s, '$1…')}.`,
    detail?.slice(0, 300),
    adviceOn(sql, message),
    at === line ? 'The statement:' : `The statement, from line ${line}:`,
  ];
  return new DumpFault(at, said.filter(Boolean).join(' '), sql);
}

function adviceOn(sql: string, message: string): string | undefined {
  if (message.startsWith('could not open file')) {
    return "A dump cannot read this machine's files. Put the rows in it, with COPY ... FROM stdin.";
  }
  if (message.startsWith('end-of-copy marker'))
    return 'Nothing may follow "\\." on its line, not even a space.';
  if (message.startsWith('syntax error') && OTHER_DIALECT.test(sql)) {
    return "This looks like another database's SQL. Convert it first, such as with pgloader.";
  }
  return undefined;
}

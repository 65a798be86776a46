import type { z } from 'zod';
import type { Outcome } from '../../server-spec.ts';
import type { Answer, RunOptions } from './solver-session.ts';

/** Runs SQL in the solver's session, and throws a `QueryFailure` if it fails. */
export type Run = (sql: string, options?: RunOptions) => Promise<Answer>;

export interface SqlTool<Input extends z.ZodType = z.ZodType> {
  name: string;
  description: string;
  input: Input;
  readOnly: boolean;
  call(args: z.output<Input>, run: Run): Promise<Pick<Outcome, 'text' | 'table' | 'readOnly'>>;
}

export const sqlTool = <Input extends z.ZodType>(tool: SqlTool<Input>): SqlTool => tool;

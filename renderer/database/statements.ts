import type { IPosition } from 'monaco-editor/editor';
import { create } from 'zustand';
import type { Call, CallStep } from '#shared/calls.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { api } from '../api/client.ts';
import { createJob } from '../api/job.ts';
import type { Editor } from '../editor/use-monaco.ts';
import { inSandbox, useSandbox } from '../sandbox/store.ts';

interface Statements {
  text: string;
  editor: Editor | null;
  /** The last run, and where in the editor its text began. */
  ran: { call: Call; sql: string; start: IPosition } | null;
}

/** The SQL console of the open task. It outlives a stage. */
export const useStatements = create<Statements>(() => ({ text: '', editor: null, ran: null }));
export const useStatementsJob = createJob();

/** Runs the selection, or else everything, as an ordinary call of the solver's tool. */
export function runStatements(): void {
  void useStatementsJob.getState().run(async ({ signal }) => {
    const { text, editor } = useStatements.getState();
    const console = useSandbox.getState().info?.console;
    const selection = editor?.getSelection();
    const selected = selection && editor?.getModel()?.getValueInRange(selection);
    const [sql, start] =
      selected?.trim() && selection
        ? [selected, selection.getStartPosition()]
        : [text, { lineNumber: 1, column: 1 }];
    if (!console || !sql.trim()) throw new TaskwrightError('bad-input', 'Write a statement first.');
    useStatements.setState({ ran: null });
    const step = { tool: console.tool, arguments: { [console.argument]: sql } };
    const call = await inSandbox((sandbox) => api.sandbox.call({ sandbox, ...step }, { signal }));
    useStatements.setState({ ran: { call, sql, start } });
  });
}

/** The SQL of a call, if it is one that the console could have made. */
export function useStatementOf({ tool, arguments: args }: CallStep): string | undefined {
  const console = useSandbox(({ info }) => info?.console);
  const sql = tool === console?.tool && args[console.argument];
  return typeof sql === 'string' ? sql : undefined;
}

useSandbox.subscribe(({ tree }, before) => {
  if (tree === before.tree) return;
  useStatementsJob.getState().stop();
  useStatementsJob.getState().clearError();
  useStatements.setState({ text: '', ran: null });
});

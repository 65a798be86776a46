import { IconPlayerPlayFilled } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { shortcutOf } from '../app/commands.ts';
import { formatKeys } from '../app/keys.ts';
import { useStatements } from '../database/statements.ts';
import { useSandbox } from '../sandbox/store.ts';
import type { Tree } from '../tree/store.ts';
import { JobButton } from '../ui/job.tsx';
import { Split } from '../ui/split.tsx';
import { CallForm } from './call-form.tsx';
import { CallLog } from './call-log.tsx';
import classes from './console.module.css';
import { runConsole, setCallDraft, useCallDraft, useConsoleJob } from './store.ts';

export const consoleHasFocus = (): boolean =>
  !!document.activeElement?.closest(`.${classes.form}`) || !!useStatements.getState().editor?.hasTextFocus();

/** Calls the sandbox's tools, beside the log of every call since the last reset. */
export function Console({ tree }: { tree: Tree }): ReactNode {
  const calls = useSandbox(({ calls }) => calls);
  const draft = useCallDraft();
  const job = useConsoleJob();
  return (
    <Split id="console" side="right" size="50%" aside={<CallLog calls={calls} />}>
      <CallForm
        tree={tree}
        draft={draft}
        onChange={setCallDraft}
        onSubmit={runConsole}
        error={job.error}
        action={
          <JobButton
            job={job}
            onStart={runConsole}
            disabled={!draft.tool}
            shortcut={`${shortcutOf('run')} or ${formatKeys('CmdOrCtrl+Enter')}`}
            leftSection={<IconPlayerPlayFilled size={12} />}
          >
            Run
          </JobButton>
        }
      />
    </Split>
  );
}

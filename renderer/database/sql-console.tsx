import { Text } from '@mantine/core';
import { IconPlayerPlayFilled } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { formatDuration } from '#shared/format.ts';
import { shortcutOf } from '../app/commands.ts';
import { formatKeys } from '../app/keys.ts';
import type { Tree } from '../tree/store.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { JobButton } from '../ui/job.tsx';
import { Loading } from '../ui/loading.tsx';
import { Split } from '../ui/split.tsx';
import classes from './database.module.css';
import { ResultGrid } from './result-grid.tsx';
import { SqlEditor } from './sql-editor.tsx';
import { runStatements, useStatements, useStatementsJob } from './statements.ts';

/** Statements, beside what the last run gave. */
export function SqlConsole({ tree, language }: { tree: Tree; language: string }): ReactNode {
  const job = useStatementsJob();
  return (
    <Split id="statements" side="right" size="50%" aside={<Outcome />}>
      <SqlEditor tree={tree} language={language} />
      <footer className={classes.footer}>
        <span role="status">Each run is one call, and one transaction.</span>
        <JobButton
          job={job}
          onStart={runStatements}
          size="compact-xs"
          shortcut={`${shortcutOf('run')} or ${formatKeys('CmdOrCtrl+Enter')}`}
          leftSection={<IconPlayerPlayFilled size={12} />}
        >
          Run
        </JobButton>
      </footer>
    </Split>
  );
}

function Outcome(): ReactNode {
  const { running, error } = useStatementsJob();
  const call = useStatements(({ ran }) => ran?.call);
  if (running) return <Loading>Running…</Loading>;
  if (error) return <ErrorAlert error={error} m="xs" />;
  if (!call) {
    return (
      <Text size="xs" c="dimmed" m="auto" p="sm" ta="center">
        Results show here. This is a disposable copy of the state, so change what you like.
      </Text>
    );
  }
  const { table, failed, text } = call.result;
  const took = formatDuration(call.durationMs);
  if (table) return <ResultGrid key={call.id} table={table} note={took} />;
  return (
    <div className={classes.result} role={failed ? 'alert' : 'status'}>
      {failed ? text : `${text.slice(0, 20_000)}\nDone in ${took}.`}
    </div>
  );
}

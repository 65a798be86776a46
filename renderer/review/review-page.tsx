import { Button, NativeSelect, Text } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import { type ReactNode, useEffect, useEffectEvent } from 'react';
import { sample } from '#shared/format.ts';
import type { Dossier } from '#shared/review.ts';
import {
  GRADING_FILES,
  gradingFileOf,
  INSTRUCTION_FILE,
  isPrivateFile,
  type Task,
  VERIFIER_FILE,
} from '#shared/task.ts';
import { Notice } from '../ui/notice.tsx';
import { PanelTabs } from '../ui/panel-tabs.tsx';
import { Split } from '../ui/split.tsx';
import { BreakIt } from './break-it.tsx';
import { CommentedFile, HOW_TO_COMMENT } from './commented-file.tsx';
import { DecisionPanel } from './decision-panel.tsx';
import { changeDraft, draftOf, isBegun, markRead, type Tab, useDraft } from './draft.ts';
import { Summary } from './summary.tsx';

export interface PageProps {
  task: Task;
  dossier: Dossier;
}

/** All that a reviewer decides on, beside their decision. */
export function ReviewPage({ task, dossier }: PageProps): ReactNode {
  const { tab, file: wanted } = useDraft(task);
  const files = Object.keys(task.files).filter(
    (name) => name !== INSTRUCTION_FILE && (!isPrivateFile(name) || GRADING_FILES.includes(name)),
  );
  const file =
    files.includes(wanted) && !(task.judge && wanted === VERIFIER_FILE)
      ? wanted
      : (gradingFileOf(task) ?? VERIFIER_FILE);
  const begin = useEffectEvent(() => {
    changeDraft(task, { step: 'page' });
    if (!isBegun(draftOf(task))) markRead(task);
  });
  useEffect(() => begin(), []);

  return (
    <>
      {/* Nothing is decided there, and the reviewer's own break would pass for someone's edit. */}
      {tab !== 'break' && <EditedMeanwhile task={task} />}
      <Split
        id="review"
        side="right"
        size={320}
        minSize={280}
        aside={tab !== 'break' && <DecisionPanel task={task} dossier={dossier} />}
      >
        <PanelTabs<Tab>
          active={tab}
          onChange={(chosen) => changeDraft(task, { tab: chosen })}
          tabs={[
            { id: 'summary', label: 'Summary', content: <Summary task={task} dossier={dossier} /> },
            {
              id: 'verifier',
              label: 'Verifier',
              actions: (
                <>
                  <Text c="dimmed" size="xs" pr={6} truncate>
                    {HOW_TO_COMMENT}
                  </Text>
                  {files.length > 1 && (
                    <NativeSelect
                      aria-label="File"
                      size="xs"
                      flex="none"
                      maw={200}
                      data={files}
                      value={file}
                      onChange={(event) => changeDraft(task, { file: event.currentTarget.value })}
                    />
                  )}
                </>
              ),
              content: <CommentedFile task={task} file={file} />,
            },
            {
              id: 'break',
              label: 'Try to break it',
              content: tab === 'break' && <BreakIt task={task} dossier={dossier} />,
            },
          ]}
        />
      </Split>
    </>
  );
}

/** A review names what was read, so an edit from elsewhere must not slip into it unseen. */
function EditedMeanwhile({ task }: { task: Task }): ReactNode {
  const { read } = useDraft(task);
  if (!read || read.digest === task.digest) return null;
  const names = Object.keys({ ...read.files, ...task.files });
  const changed = names.filter((name) => read.files[name] !== task.files[name]?.hash);
  return (
    <Notice
      role="alert"
      tone="warning"
      icon={IconAlertTriangle}
      actions={
        <Button variant="default" size="compact-xs" onClick={() => markRead(task)}>
          I have read the changes
        </Button>
      }
    >
      The task changed while you were reviewing it: {changed.length > 0 ? sample(changed, 5) : 'its state'}.
      The page shows it as it is now.
    </Notice>
  );
}

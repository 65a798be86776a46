import { IconCode, IconListCheck, IconWand } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { gradingFileOf, JUDGE_FILE, type Task, VERIFIER_FILE } from '#shared/task.ts';
import { useCommand } from '../app/commands.ts';
import { BEHAVIOUR } from '../behaviour/behaviour-panel.tsx';
import { useTakesStatements } from '../behaviour/store.ts';
import { SaveState, TaskFileEditor } from '../editor/task-file-editor.tsx';
import { useFileText } from '../editor/unsaved.ts';
import { JudgeButton } from '../grading/buttons.tsx';
import { JudgeBench } from '../grading/judge-bench.tsx';
import { RULES } from '../rules/rule-editor.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { JobButton } from '../ui/job.tsx';
import { Pane } from '../ui/pane.tsx';
import { StageLayout } from '../ui/stage-layout.tsx';
import { BottomTabs } from './bottom-tabs.tsx';
import { CheckList } from './check-list.tsx';
import { DraftDialog } from './draft-dialog.tsx';
import { type Drafting, useDrafting } from './drafting.ts';
import { FileList } from './file-list.tsx';
import { findingsOf, provenFindings } from './findings.ts';
import { InWords } from './in-words.tsx';
import { NoVerifier } from './no-verifier.tsx';
import { isDrafted, showCode, usePlace } from './reveal.ts';
import { RunButton } from './run-button.tsx';
import { PaneButton, SolvedPane, type SolvedPaneKind } from './solved-pane.tsx';
import { runVerifier, useResults, useRunJob } from './store.ts';
import { VerifierEditor } from './verifier-editor.tsx';
import { VerifyNextStep } from './verify-next-step.tsx';

const CODE = { title: VERIFIER_FILE, icon: IconCode };
const WORDS = { title: 'In words', icon: IconListCheck };

export function VerifyStage({ task }: { task: Task }): ReactNode {
  const drafting = useDrafting(task);
  const grading = gradingFileOf(task);
  // The key is taken even with nothing to run, or a browser would reload the page.
  useCommand('run', () => grading && runVerifier(task));
  useCommand('draft', drafting.start, !!task.solution && !!task.state && grading !== JUDGE_FILE);
  return (
    <>
      <VerifyNextStep task={task} />
      {grading === JUDGE_FILE ? (
        <JudgeBench task={task} />
      ) : grading ? (
        <Workbench task={task} drafting={drafting} />
      ) : (
        <NoVerifier task={task} drafting={drafting} />
      )}
      {drafting.pending && <DraftDialog draft={drafting.pending} onClose={drafting.dismiss} />}
    </>
  );
}

function Workbench({ task, drafting }: { task: Task; drafting: Drafting }): ReactNode {
  const source = useFileText(task, VERIFIER_FILE);
  const standing = useResults(task);
  const { results, stale, proven } = standing;
  const findings = proven && task.report ? provenFindings(task.report, source) : findingsOf(results, source);
  const running = useRunJob(task);
  const { place, inWords, go } = usePlace(task);
  const takesStatements = useTakesStatements(task);
  const file = place.file in task.files ? place.file : VERIFIER_FILE;

  function buttonFor(kind: SolvedPaneKind): ReactNode {
    const open = place.pane?.kind === kind ? place.pane.open : undefined;
    const toggle = (): void => go({ file: VERIFIER_FILE, pane: { kind, open: !open } });
    const back = inWords ? WORDS : CODE;
    return <PaneButton to={open ? back : kind} pressed={open !== undefined} onClick={toggle} />;
  }

  function switchForm(): void {
    go({ file: VERIFIER_FILE, jump: place.jump && { ...place.jump, focus: false }, switched: true });
    showCode(task, inWords);
  }

  const actions = (
    <>
      {isDrafted(task) && !place.pane?.open && (
        <PaneButton to={inWords ? CODE : WORDS} pressed={!!place.switched} onClick={switchForm} />
      )}
      {takesStatements && buttonFor(BEHAVIOUR)}
      <JudgeButton task={task} size="compact-xs" variant="subtle" color="gray" />
      {buttonFor(RULES)}
      <JobButton
        size="compact-xs"
        job={drafting.job}
        onStart={drafting.start}
        variant="subtle"
        color="gray"
        leftSection={<IconWand size={14} />}
      >
        {isDrafted(task) ? 'Redraft' : 'Draft from solution'}
      </JobButton>
      <RunButton task={task} />
    </>
  );
  const sidebar = (
    <>
      <CheckList
        task={task}
        findings={findings}
        {...standing}
        onJump={({ line, focus }) => go({ file: VERIFIER_FILE, jump: { line, focus: focus && !inWords } })}
      />
      <FileList task={task} open={file} onOpen={(name) => go({ file: name })} />
    </>
  );
  return (
    <StageLayout id="verify" sidebar={sidebar} bottom={<BottomTabs task={task} />} bottomSize="44%">
      <ErrorAlert m="xs" error={drafting.job.error} onClose={drafting.job.clearError} />
      <ErrorAlert m="xs" error={running.error} onClose={running.clearError} />
      {place.pane?.open ? (
        <SolvedPane kind={place.pane.kind} task={task} actions={actions} />
      ) : file === VERIFIER_FILE && inWords ? (
        <InWords source={source} findings={findings} stale={stale} actions={actions} />
      ) : file === VERIFIER_FILE ? (
        <VerifierEditor
          task={task}
          source={source}
          findings={findings}
          stale={stale}
          jump={place.jump}
          actions={actions}
        />
      ) : (
        <Pane title={file} note={<SaveState task={task} name={file} />} actions={actions}>
          <TaskFileEditor task={task} name={file} />
        </Pane>
      )}
    </StageLayout>
  );
}

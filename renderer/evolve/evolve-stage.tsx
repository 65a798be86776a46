import { Box, Button } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { type ReactNode, useDeferredValue, useEffect, useEffectEvent, useRef, useState } from 'react';
import { INSTRUCTION_FILE, type Task } from '#shared/task.ts';
import { useProposals } from '../agent/store.ts';
import { api } from '../api/client.ts';
import { showError } from '../api/errors.ts';
import { useEngineEvent } from '../api/events.ts';
import { useQuery } from '../api/query.ts';
import { matchesKeys } from '../app/keys.ts';
import { SaveState, TaskFileEditor } from '../editor/task-file-editor.tsx';
import { SAVE_KEYS, useFileText } from '../editor/unsaved.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { NextStep } from '../ui/next-step.tsx';
import { Pane } from '../ui/pane.tsx';
import { PanelTabs } from '../ui/panel-tabs.tsx';
import { StageLayout } from '../ui/stage-layout.tsx';
import { useWorkspaces } from '../workspace/store.ts';
import { Candidates } from './candidates.tsx';
import { EvolveNextStep } from './evolve-next-step.tsx';
import { MovesPanel, TopicField } from './moves-panel.tsx';
import { Preview, WordCount } from './preview.tsx';
import { KeepForm, RevisionList } from './revision-list.tsx';
import { RevisionView } from './revision-view.tsx';
import { changePlan, isUnkept, keepRevision, usePlan } from './store.ts';

/** An instruction is prose. */
const EDITOR_OPTIONS = {
  wordWrap: 'on',
  folding: false,
  quickSuggestions: false,
  occurrencesHighlight: 'off',
  unicodeHighlight: { ambiguousCharacters: false },
  lineDecorationsWidth: 16,
  placeholder: 'Say what the solver must do, and exactly what the result must look like.',
} as const;

/** Candidates take the whole stage, until the expert has decided on them or sets them aside. */
export function EvolveStage({ task }: { task: Task }): ReactNode {
  const proposals = useProposals(task.id) ?? [];
  const { setAside } = usePlan(task);
  const [writing, setWriting] = useState(false);
  const candidates = proposals.filter(({ move, status }) => move && status === 'pending');
  const putAside = (): void => changePlan(task, { setAside: candidates.map(({ id }) => id) });

  // A candidate that arrives never takes the editor from under the cursor.
  if (writing || candidates.every(({ id }) => setAside.includes(id))) {
    return (
      <Workbench
        task={task}
        candidates={candidates.length}
        onWriting={(now) => {
          putAside();
          setWriting(now);
        }}
      />
    );
  }
  const back = (
    <Button variant="default" onClick={putAside}>
      Back to the instruction
    </Button>
  );
  return (
    <>
      <NextStep actions={back}>
        {candidates.length > 1
          ? `Compare ${candidates.length} candidates. Accepting one rejects its alternatives.`
          : 'Accept the candidate, open it to edit, or reject it.'}
      </NextStep>
      <Candidates task={task} candidates={candidates} />
    </>
  );
}

interface WorkbenchProps {
  task: Task;
  /** How many are waiting. */
  candidates: number;
  /** The editor has got or lost the focus. */
  onWriting(writing: boolean): void;
}

function Workbench({ task, candidates, onWriting }: WorkbenchProps): ReactNode {
  const text = useFileText(task, INSTRUCTION_FILE);
  const history = useQuery(() => api.task.revisions({ id: task.id }), [task.id]);
  useEngineEvent('task', ({ id }) => id === task.id && history.reload());
  const [selectedId, setSelectedId] = useState<string>();
  const onTyped = useKeepOnLeaving(task);

  const written = text.trim() !== '';
  const [tab, setTab] = useState<'moves' | 'preview'>(written ? 'moves' : 'preview');

  const revisions = history.data ?? [];
  const index = revisions.findIndex(({ id }) => id === selectedId);
  const selected = revisions[index];
  const unkept = !!history.data && isUnkept(text, revisions);
  // Typing never waits for the Markdown.
  const shown = useDeferredValue(selected?.instruction ?? text);

  const keep = (): void => void keepRevision(task).then(history.reload, showError);
  useWindowEvent('keydown', (event) => matchesKeys(event, SAVE_KEYS) && keep());

  return (
    <StageLayout
      id="evolve"
      nextStep={<EvolveNextStep task={task} written={written} candidates={candidates} />}
      sidebar={
        <Pane title="Revisions" note={revisions.length || undefined}>
          <ErrorAlert error={history.error} m="xs" />
          <RevisionList revisions={revisions} selected={selected} unkept={unkept} onSelect={setSelectedId} />
          <KeepForm task={task} unkept={unkept} onKeep={keep} />
        </Pane>
      }
      bottomSize="45%"
      bottom={
        <PanelTabs<typeof tab>
          active={tab}
          onChange={setTab}
          tabs={[
            {
              id: 'moves',
              label: 'Moves',
              actions: written && <TopicField task={task} />,
              content: <MovesPanel task={task} />,
            },
            {
              id: 'preview',
              label: 'Preview',
              actions: <WordCount text={shown} />,
              content: <Preview text={shown} />,
            },
          ]}
        />
      }
    >
      {selected ? (
        <RevisionView
          task={task}
          revision={selected}
          previous={revisions[index - 1]}
          onRestored={() => setSelectedId(undefined)}
        />
      ) : (
        <Pane title="Instruction" note={<SaveState task={task} name={INSTRUCTION_FILE} />}>
          <Box display="contents" onFocus={() => onWriting(true)} onBlur={() => onWriting(false)}>
            <TaskFileEditor
              task={task}
              name={INSTRUCTION_FILE}
              label="Instruction"
              options={EDITOR_OPTIONS}
              onChange={onTyped}
              // The button that led here to write it has gone, and left the focus nowhere.
              onMount={(editor) => !written && document.activeElement === document.body && editor.focus()}
            />
          </Box>
        </Pane>
      )}
    </StageLayout>
  );
}

/** Leaving the stage keeps what was typed as a revision. Returns what to call on typing. */
function useKeepOnLeaving(task: Task): () => void {
  const typed = useRef(false);
  const keep = useEffectEvent(() => keepRevision(task).catch(showError));
  useEffect(() => {
    const openFolder = (): string | undefined => useWorkspaces.getState()?.workspace?.path;
    const folder = openFolder();
    return () => {
      // In another workspace, the task's id would name another task.
      if (typed.current && openFolder() === folder) void keep();
    };
  }, []);
  return () => {
    typed.current = true;
  };
}

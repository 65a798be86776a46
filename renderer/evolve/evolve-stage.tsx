import { Box, Text } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { type ReactNode, useDeferredValue, useEffect, useEffectEvent, useRef, useState } from 'react';
import { count } from '#shared/format.ts';
import { INSTRUCTION_FILE, type Task } from '#shared/task.ts';
import { AskAgentButton } from '../agent/ask-agent.tsx';
import { api } from '../api/client.ts';
import { showError } from '../api/errors.ts';
import { useEngineEvent } from '../api/events.ts';
import { useQuery } from '../api/query.ts';
import { matchesKeys } from '../app/keys.ts';
import { SaveState, TaskFileEditor } from '../editor/task-file-editor.tsx';
import { SAVE_KEYS, useFileText } from '../editor/unsaved.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { Markdown } from '../ui/markdown.tsx';
import { NextStep } from '../ui/next-step.tsx';
import { Pane } from '../ui/pane.tsx';
import { StageLayout } from '../ui/stage-layout.tsx';
import { useWorkspaces } from '../workspace/store.ts';
import { KeepForm, RevisionList } from './revision-list.tsx';
import { RevisionView } from './revision-view.tsx';
import { isUnkept, keepRevision } from './store.ts';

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

export function EvolveStage({ task }: { task: Task }): ReactNode {
  const text = useFileText(task, INSTRUCTION_FILE);
  const history = useQuery(() => api.task.revisions({ id: task.id }), [task.id]);
  useEngineEvent('task', ({ id }) => id === task.id && history.reload());
  const [selectedId, setSelectedId] = useState<string>();
  const onTyped = useKeepOnLeaving(task);

  const revisions = history.data ?? [];
  const index = revisions.findIndex(({ id }) => id === selectedId);
  const selected = revisions[index];
  const unkept = !!history.data && isUnkept(text, revisions);

  const keep = (): void => void keepRevision(task).then(history.reload, showError);
  useWindowEvent('keydown', (event) => matchesKeys(event, SAVE_KEYS) && keep());

  return (
    <StageLayout
      id="evolve"
      nextStep={<EvolveNextStep written={text.trim() !== ''} />}
      sidebar={
        <Pane title="Revisions" note={revisions.length || undefined}>
          <ErrorAlert error={history.error} m="xs" />
          <RevisionList revisions={revisions} selected={selected} unkept={unkept} onSelect={setSelectedId} />
          <KeepForm task={task} unkept={unkept} onKeep={keep} />
        </Pane>
      }
      bottom={<Preview text={selected?.instruction ?? text} />}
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
          <TaskFileEditor
            task={task}
            name={INSTRUCTION_FILE}
            label="Instruction"
            options={EDITOR_OPTIONS}
            onChange={onTyped}
          />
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

function EvolveNextStep({ written }: { written: boolean }): ReactNode {
  return written ? (
    <NextStep done onTo="solve" actions={<AskAgentButton action="evolve">Make it harder</AskAgentButton>}>
      Make the instruction harder while it stays fair, or go on and solve it.
    </NextStep>
  ) : (
    <NextStep actions={<AskAgentButton action="first-instruction">Propose an instruction</AskAgentButton>}>
      Write a first instruction, or have the agent propose one from the state.
    </NextStep>
  );
}

function Preview({ text }: { text: string }): ReactNode {
  // Typing never waits for the Markdown.
  const shown = useDeferredValue(text);
  const words = shown.match(/\S+/g)?.length ?? 0;
  return (
    <Pane title="Preview" note={words > 0 && count(words, 'word')}>
      <Box px="md" py="sm" maw={820}>
        {words > 0 ? (
          <Markdown>{shown}</Markdown>
        ) : (
          <Text c="dimmed">The instruction is all that the solver is told. It is Markdown.</Text>
        )}
      </Box>
    </Pane>
  );
}

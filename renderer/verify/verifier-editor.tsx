import { Button, Menu } from '@mantine/core';
import { IconChevronDown } from '@tabler/icons-react';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import type { Snippet } from '#shared/snippet.ts';
import { type Task, VERIFIER_FILE } from '#shared/task.ts';
import { api } from '../api/client.ts';
import { useQuery } from '../api/query.ts';
import { SaveState, TaskFileEditor } from '../editor/task-file-editor.tsx';
import type { Editor, Monaco } from '../editor/use-monaco.ts';
import { useHighlights } from '../requirements/highlights.ts';
import { Pane } from '../ui/pane.tsx';
import { annotate, marksOf } from './annotations.ts';
import type { Finding } from './findings.ts';
import { type Jump, showCode } from './reveal.ts';
import { completeSnippets, insertSnippet } from './snippets.ts';
import { findsItsChecks } from './source.ts';

const OPTIONS = { glyphMargin: true, lineNumbersMinChars: 3, occurrencesHighlight: 'off' } as const;

interface VerifierEditorProps {
  task: Task;
  source: string;
  findings: Finding[];
  stale: boolean;
  jump: Jump | undefined;
  actions: ReactNode;
}

export function VerifierEditor({
  task,
  source,
  findings,
  stale,
  jump,
  actions,
}: VerifierEditorProps): ReactNode {
  const [mounted, setMounted] = useState<{ editor: Editor; monaco: Monaco }>();
  const { data: snippets } = useQuery(() => api.verifier.snippets({ task: task.id }), [task.state?.digest]);

  useEffect(() => {
    if (!mounted || !snippets) return;
    const provider = completeSnippets(mounted.editor, mounted.monaco, snippets);
    return () => provider.dispose();
  }, [mounted, snippets]);

  useHighlights(mounted);
  const marks = marksOf(findings, stale);
  const show = useEffectEvent(() => mounted && annotate(mounted.editor, mounted.monaco, marks));
  // biome-ignore lint/correctness/useExhaustiveDependencies: most keystrokes leave the marks as they were.
  useEffect(() => show(), [mounted, JSON.stringify(marks)]);

  useEffect(() => {
    if (!mounted || !jump) return;
    mounted.editor.setPosition({ lineNumber: jump.line, column: 1 });
    mounted.editor.revealLineNearTop(jump.line);
    if (jump.focus) mounted.editor.focus();
  }, [mounted, jump]);

  const insert = mounted && snippets && (
    <InsertMenu
      snippets={snippets}
      source={source}
      onInsert={(snippet) => insertSnippet(mounted.editor, snippet)}
    />
  );
  return (
    <Pane
      title={VERIFIER_FILE}
      note={<SaveState task={task} name={VERIFIER_FILE} />}
      actions={
        <>
          {insert}
          {actions}
        </>
      }
    >
      <TaskFileEditor
        task={task}
        name={VERIFIER_FILE}
        options={OPTIONS}
        onChange={() => showCode(task, true)}
        onMount={(editor, monaco) => setMounted({ editor, monaco })}
      />
    </Pane>
  );
}

interface InsertMenuProps {
  snippets: Snippet[];
  source: string;
  onInsert(snippet: Snippet): void;
}

function InsertMenu({ snippets, source, onInsert }: InsertMenuProps): ReactNode {
  return (
    <Menu position="bottom-end" width={380} returnFocus={false}>
      <Menu.Target>
        <Button size="compact-xs" variant="subtle" color="gray" rightSection={<IconChevronDown size={14} />}>
          Insert
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>
          {findsItsChecks(source)
            ? 'Add a check'
            : 'This verifier has a main of its own, which must call the new check.'}
        </Menu.Label>
        {snippets.map((snippet) => (
          <Menu.Item key={snippet.name} py={5} onClick={() => onInsert(snippet)}>
            {snippet.description}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}

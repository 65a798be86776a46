import { Box, Button, Tooltip } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import type { AppliedRule, Output } from '#shared/rule.ts';
import type { Task } from '#shared/task.ts';
import { useJob } from '../api/job.ts';
import { CodeEditor } from '../editor/code-editor.tsx';
import type { Editor, Monaco } from '../editor/use-monaco.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { JobBar } from '../ui/job.tsx';
import { Split } from '../ui/split.tsx';
import { Advice } from './advice.tsx';
import { highlight, rangeOf, selectedSpan } from './highlights.ts';
import { RuleDialog, type Target } from './rule-dialog.tsx';
import { RuleList } from './rule-list.tsx';
import classes from './rules.module.css';
import { removeRule } from './store.ts';

/** Nothing but the rules may colour the text, and Tab leaves it. */
const OPTIONS = {
  folding: false,
  lineDecorationsWidth: 14,
  lineNumbersMinChars: 3,
  matchBrackets: 'never',
  occurrencesHighlight: 'off',
  selectionHighlight: false,
  tabFocusMode: true,
  wordWrap: 'on',
  readOnlyMessage: { value: 'This is what the solution writes. Press Enter to say what it must be.' },
} as const;

interface OutputViewProps {
  task: Task;
  output: Output;
  picker: ReactNode;
}

/** One output with its rules highlighted, beside the list of them. */
export function OutputView({ task, output, picker }: OutputViewProps): ReactNode {
  const [mounted, setMounted] = useState<{ editor: Editor; monaco: Monaco }>();
  const [target, setTarget] = useState<Target>();
  const removing = useJob();

  const add = (): void => mounted && setTarget({ output, selection: selectedSpan(mounted.editor) });
  const addByKey = useEffectEvent(add);
  useEffect(() => {
    const action = mounted?.editor.addAction({
      id: 'add-rule',
      label: 'Add a rule',
      keybindings: [mounted.monaco.KeyCode.Enter],
      keybindingContext: 'editorTextFocus',
      contextMenuGroupId: 'navigation',
      run: () => addByKey(),
    });
    return () => action?.dispose();
  }, [mounted]);
  useEffect(() => mounted && highlight(mounted.editor, mounted.monaco, output.rules), [mounted, output]);

  function reveal({ spans: [first] }: AppliedRule): void {
    if (!mounted || !first) return;
    const range = rangeOf(mounted.editor, mounted.monaco, first);
    mounted.editor.setSelection(range);
    mounted.editor.revealRangeInCenterIfOutsideViewport(range);
  }

  function remove({ id }: AppliedRule): void {
    // The button that has the focus is about to go.
    mounted?.editor.focus();
    void removing.run((context) => removeRule(task, id, context));
  }

  const aside = (
    <Box flex={1} mih={0} style={{ overflow: 'auto' }}>
      <JobBar job={removing} p="xs" />
      <ErrorAlert m="xs" error={removing.error} />
      {output.advice && <Advice key={output.place} task={task} advice={output.advice} />}
      <RuleList
        output={output}
        onReveal={reveal}
        onChange={(rule) => setTarget({ output, rule, selection: rule.spans[0] ?? { start: 0, end: 0 } })}
        onRemove={remove}
      />
    </Box>
  );
  return (
    <>
      <div className={classes.bar}>
        {picker}
        <Tooltip label="Say what the selection must be (Enter)">
          <Button
            size="compact-xs"
            ml="auto"
            flex="none"
            variant="light"
            leftSection={<IconPlus size={14} />}
            onClick={add}
          >
            Add a rule
          </Button>
        </Tooltip>
      </div>
      <Split id="rules" side="right" size="38%" aside={aside}>
        <CodeEditor
          path={`outputs/${task.id}/${output.place}`}
          label="The solution's output"
          language="plaintext"
          value={output.text}
          readOnly
          options={OPTIONS}
          onMount={(editor, monaco) => setMounted({ editor, monaco })}
        />
      </Split>
      {target && <RuleDialog task={task} {...target} onClose={() => setTarget(undefined)} />}
    </>
  );
}

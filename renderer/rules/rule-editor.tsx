import { Button, Loader } from '@mantine/core';
import { IconAlertCircle, IconCode, IconHighlight } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { type Task, VERIFIER_FILE } from '#shared/task.ts';
import { useWords } from '../sandbox/store.ts';
import { EmptyState } from '../ui/empty-state.tsx';
import { Pane } from '../ui/pane.tsx';
import { COMPACT } from '../verify/verifier-editor.tsx';
import { OutputPicker } from './output-picker.tsx';
import { OutputView } from './output-view.tsx';
import { useOutputs, usePlaces } from './store.ts';

interface RulesButtonProps {
  /** Undefined until the button has been used. After that it takes the focus along to the other pane. */
  open: boolean | undefined;
  onClick(): void;
}

/** Goes between the verifier's code and its rules. */
export function RulesButton({ open, onClick }: RulesButtonProps): ReactNode {
  const Picture = open ? IconCode : IconHighlight;
  return (
    <Button
      {...COMPACT}
      variant="subtle"
      color="gray"
      autoFocus={open !== undefined}
      leftSection={<Picture size={14} />}
      onClick={onClick}
    >
      {open ? VERIFIER_FILE : 'Rules'}
    </Button>
  );
}

/** Where the expert says what each output must be, without Python. */
export function RuleEditor({ task, actions }: { task: Task; actions: ReactNode }): ReactNode {
  return (
    <Pane title="Rules" note="What each output must be" actions={actions}>
      {task.solution ? (
        <Outputs task={task} />
      ) : (
        <EmptyState icon={IconHighlight} title="No solution yet">
          Rules are set on what the solution writes and answers. Record one in Solve.
        </EmptyState>
      )}
    </Pane>
  );
}

function Outputs({ task }: { task: Task }): ReactNode {
  const { data: outputs, error, reload } = useOutputs(task);
  const { noOutputs } = useWords();
  const place = usePlaces((places) => places[task.path]);
  if (error) {
    const retry = <Button onClick={reload}>Try again</Button>;
    return (
      <EmptyState icon={IconAlertCircle} title="The outputs cannot be shown" actions={retry}>
        {error.message}
      </EmptyState>
    );
  }
  if (!outputs) return <Loader m="auto" aria-label="Replaying the solution" />;

  const shown = outputs.find((output) => output.place === place) ?? outputs[0];
  if (!shown)
    return (
      <EmptyState icon={IconHighlight} title="Nothing to set a rule on">
        {noOutputs}
      </EmptyState>
    );
  const show = (chosen: string): void => usePlaces.setState({ [task.path]: chosen });
  return (
    <OutputView
      task={task}
      output={shown}
      picker={<OutputPicker outputs={outputs} shown={shown} onShow={show} />}
    />
  );
}

import { IconHighlight } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Task } from '#shared/task.ts';
import { useWords } from '../sandbox/store.ts';
import { EmptyState } from '../ui/empty-state.tsx';
import { Replaying, type SolvedPaneKind } from '../verify/solved-pane.tsx';
import { OutputPicker } from './output-picker.tsx';
import { OutputView } from './output-view.tsx';
import { useOutputs, usePlaces } from './store.ts';

export const RULES: SolvedPaneKind = {
  title: 'Rules',
  icon: IconHighlight,
  note: 'What each output must be',
  needs: 'Rules are set on what the solution writes and answers.',
  Body: Outputs,
};

function Outputs({ task }: { task: Task }): ReactNode {
  const query = useOutputs(task);
  const { noOutputs } = useWords();
  const place = usePlaces((places) => places[task.path]);
  const outputs = query.data;
  if (!outputs) return <Replaying what="outputs" query={query} />;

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

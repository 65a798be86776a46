import { type ReactNode, useEffect, useState } from 'react';
import type { Task } from '#shared/task.ts';
import { JobProgress } from '../ui/job.tsx';
import { PanelTabs } from '../ui/panel-tabs.tsx';
import { GatesPanel } from '../validation/gates-panel.tsx';
import { useValidation } from '../validation/store.ts';
import { OutputPanel } from './output-panel.tsx';
import { useResults, useRunJob } from './store.ts';

/** Shows the tab of whichever job began last. */
export function BottomTabs({ task }: { task: Task }): ReactNode {
  const { results, stale } = useResults(task);
  const [run, validation] = [useRunJob(task), useValidation(task)];
  const [tab, setTab] = useState(task.report && !results ? 'gates' : 'output');
  useEffect(() => {
    if (run.running) setTab('output');
  }, [run.running]);
  useEffect(() => {
    if (validation.running) setTab('gates');
  }, [validation.running]);

  const output = <OutputPanel results={results} stale={stale || run.running} />;
  return (
    <PanelTabs
      active={tab}
      onChange={setTab}
      tabs={[
        { id: 'output', label: 'Output', actions: <JobProgress job={run} />, content: output },
        { id: 'gates', label: 'Gates', content: <GatesPanel task={task} /> },
      ]}
    />
  );
}

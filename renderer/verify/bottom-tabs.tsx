import { type ReactNode, useEffect } from 'react';
import { create } from 'zustand';
import type { Task } from '#shared/task.ts';
import { ExamplesPanel } from '../examples/examples-panel.tsx';
import { JobProgress } from '../ui/job.tsx';
import { PanelTabs } from '../ui/panel-tabs.tsx';
import { isSurvivors, stands, useFaults } from '../validation/faults.ts';
import { GatesPanel } from '../validation/gates-panel.tsx';
import { MutantsPanel } from '../validation/mutants-panel.tsx';
import { ReportStatus } from '../validation/report-status.tsx';
import { useValidation } from '../validation/store.ts';
import { SurvivorsPanel } from '../validation/survivors-panel.tsx';
import { OutputPanel } from './output-panel.tsx';
import { useResults, useRunJob } from './store.ts';

type Tab = 'output' | 'gates' | 'survivors' | 'mutants' | 'examples';

/** By the task's folder. */
const useTabs = create<Record<string, Tab>>(() => ({}));

export const showBottomTab = (path: string, tab: Tab): void => useTabs.setState({ [path]: tab });

export function useBottomTab({ path, report }: Task): Tab {
  return useTabs((tabs) => tabs[path]) ?? (report ? 'gates' : 'output');
}

/** Turns to the result of whatever the expert starts. A validation that starts by itself moves nothing. */
export function BottomTabs({ task }: { task: Task }): ReactNode {
  const { path, examples } = task;
  const { results, stale } = useResults(task);
  const [run, validation] = [useRunJob(task), useValidation(task)];
  const survivors = useFaults(task).filter(isSurvivors).filter(stands);
  const tab = useBottomTab(task);
  useEffect(() => {
    if (run.running) showBottomTab(path, 'output');
  }, [run.running, path]);
  useEffect(() => {
    if (validation.running && (useTabs.getState()[path] ?? 'output') === 'output')
      showBottomTab(path, 'gates');
  }, [validation.running, path]);

  const output = <OutputPanel results={results} stale={stale || run.running} />;
  const actions = <ReportStatus task={task} />;
  return (
    <PanelTabs<Tab>
      active={tab}
      onChange={(chosen) => showBottomTab(path, chosen)}
      tabs={[
        {
          id: 'output',
          label: 'Output',
          actions: run.running ? <JobProgress job={run} /> : actions,
          content: output,
        },
        { id: 'gates', label: 'Gates', actions, content: tab === 'gates' && <GatesPanel task={task} /> },
        {
          id: 'survivors',
          label: 'Survivors',
          count: survivors.length,
          actions,
          content: tab === 'survivors' && <SurvivorsPanel task={task} />,
        },
        {
          id: 'mutants',
          label: 'Mutants',
          actions,
          content: tab === 'mutants' && <MutantsPanel task={task} />,
        },
        {
          id: 'examples',
          label: 'Examples',
          count: examples.length,
          actions,
          content: <ExamplesPanel task={task} />,
        },
      ]}
    />
  );
}

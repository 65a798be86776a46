import { Box } from '@mantine/core';
import type { ReactNode } from 'react';
import { TaskwrightError } from '#shared/errors.ts';
import { count } from '#shared/format.ts';
import { gradingFileOf, INSTRUCTION_FILE, type Task } from '#shared/task.ts';
import { api } from '../api/client.ts';
import { environmentOf } from '../states/environments.ts';
import { NoStateStep } from '../tasks/no-state-step.tsx';
import { NextStep } from '../ui/next-step.tsx';
import { Pane } from '../ui/pane.tsx';
import { Split } from '../ui/split.tsx';
import { stands, useFaults } from '../validation/faults.ts';
import { GatesPanel } from '../validation/gates-panel.tsx';
import { ReportStatus } from '../validation/report-status.tsx';
import { hasFreshReport, useValidation, validate } from '../validation/store.ts';
import { ValidateButton } from '../validation/validate-button.tsx';
import { ExportForm } from './export-form.tsx';
import { useExported } from './store.ts';

export function ExportStage({ task }: { task: Task }): ReactNode {
  const gates = (
    <Pane
      title="Gates"
      note={<ReportStatus task={task} />}
      actions={<ValidateButton task={task} size="compact-xs" h={26} px={8} />}
    >
      <GatesPanel task={task} />
    </Pane>
  );
  return (
    <>
      <ExportNextStep task={task} />
      <Split id="export" side="left" size="45%" minSize={240} aside={gates}>
        <Pane title="Export">
          <TaskExportForm task={task} />
        </Pane>
      </Split>
    </>
  );
}

function TaskExportForm({ task }: { task: Task }): ReactNode {
  const validation = useValidation(task);

  async function validateIfDraft(signal: AbortSignal): Promise<boolean> {
    // Asked again, since saving what was typed may have made it one.
    if ((await api.task.show({ id: task.id })).status !== 'draft') return true;
    signal.addEventListener('abort', validation.stop);
    const report = await validate(task);
    // Without a report, the gates panel says what happened.
    if (!report || report.valid) return report !== undefined;
    throw new TaskwrightError(
      'refused',
      'Nothing was exported, because the task is not valid. Mend what the gates found, or export it as a draft.',
    );
  }

  return (
    <Box p="sm" maw={640}>
      <ExportForm
        tasks={[task.id]}
        action={task.status === 'draft' ? 'Validate and export' : 'Export'}
        usual={environmentOf(task.env ?? '')?.format}
        prepare={validateIfDraft}
        waiting={validation.running}
        onExported={() => useExported.setState({ [task.path]: true })}
      />
    </Box>
  );
}

/** The first thing that stands between the task and an export. */
function ExportNextStep({ task }: { task: Task }): ReactNode {
  const { length } = useFaults(task).filter(stands);
  const exported = useExported((all) => !!all[task.path]);
  if (task.status !== 'draft') {
    const warnings = length > 0 && ` It has ${count(length, 'warning')} to look at first.`;
    const step = exported
      ? 'The task is valid, and has been exported. Export it again after any change.'
      : 'The task is valid. Choose a folder and export it.';
    return (
      <NextStep done>
        {step}
        {warnings}
      </NextStep>
    );
  }
  if (task.problems.length > 0) return <NextStep>Mend the files that cannot be read.</NextStep>;
  if (!task.state) return <NoStateStep />;
  if (!task.files[INSTRUCTION_FILE]?.text?.trim())
    return <NextStep onTo="evolve">The task has no instruction yet.</NextStep>;
  if (!task.solution) return <NextStep onTo="solve">The task has no solution yet.</NextStep>;
  if (!gradingFileOf(task)) return <NextStep onTo="verify">The task has no verifier yet.</NextStep>;
  if (hasFreshReport(task))
    return <NextStep onTo="verify">Mend what the gates found, then validate again.</NextStep>;
  return <NextStep>Validate the task, and export it once every gate passes.</NextStep>;
}

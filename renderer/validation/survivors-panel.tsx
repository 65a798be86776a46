import { IconShieldCheck, IconShieldQuestion } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import type { Report } from '#shared/report.ts';
import type { Task } from '#shared/task.ts';
import { EmptyState } from '../ui/empty-state.tsx';
import { VirtualList } from '../ui/virtual-list.tsx';
import { FaultView } from './fault-view.tsx';
import { isSurvivors, REJECTS_WRONG, stands, toneOf, useFaults } from './faults.ts';
import { StatusIcon } from './status-icon.tsx';
import classes from './validation.module.css';
import { WithReport } from './with-report.tsx';

/** The wrong end states that the verifier accepts, grouped by cause. */
export function SurvivorsPanel({ task }: { task: Task }): ReactNode {
  return <WithReport task={task}>{(report) => <Survivors task={task} report={report} />}</WithReport>;
}

function Survivors({ task, report }: { task: Task; report: Report }): ReactNode {
  const groups = useFaults(task).filter(isSurvivors);
  const [chosen, setChosen] = useState<string>();
  const group = groups.find(({ key }) => key === chosen) ?? groups[0];
  if (!group) return <NoSurvivors report={report} />;
  return (
    <div className={classes.survivors}>
      <div className={classes.master}>
        <VirtualList
          label="Survivors"
          items={groups}
          keyOf={({ key }) => key}
          rowHeight={42}
          selected={group.key}
          onSelect={({ key }) => setChosen(key)}
        >
          {(each) => (
            <>
              <StatusIcon status={toneOf(each)} />
              <span className={classes.cause} data-quiet={!stands(each) || undefined} title={each.message}>
                {causeOf(each.message)} <span className={classes.where}>{each.where}</span>
              </span>
              <span className={classes.aside}>{each.waiver ? 'waived' : each.count}</span>
            </>
          )}
        </VirtualList>
      </div>
      <section key={group.key} className={classes.detail} aria-label="Group of survivors">
        <FaultView task={task} fault={group} />
      </section>
    </div>
  );
}

/** In a list of survivors, the words that every message opens with would push the cause out of sight. */
function causeOf(message: string): string {
  return message
    .replace(/^Still passes when (.)/, (_, letter: string) => letter.toUpperCase())
    .replace(/\.$/, '');
}

export function NoSurvivors({ report: { mutants, gates } }: { report: Report }): ReactNode {
  const tried = mutants.total > 0;
  return (
    <EmptyState
      icon={tried ? IconShieldCheck : IconShieldQuestion}
      title={tried ? 'No survivors' : 'No mutants were tried'}
    >
      {gates.find(({ name }) => name === REJECTS_WRONG)?.message}
    </EmptyState>
  );
}

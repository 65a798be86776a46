import { Badge, Text } from '@mantine/core';
import { type Icon, IconAlertTriangle, IconCheck, IconPoint, IconX } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { count } from '#shared/format.ts';
import type { Task } from '#shared/task.ts';
import type { Verdict } from '#shared/verdict.ts';
import { WeightsButton } from '../grading/buttons.tsx';
import { RelatedMark, RequirementList } from '../requirements/requirement-list.tsx';
import { checksInFocus, select, useRequirements } from '../requirements/store.ts';
import { Pane } from '../ui/pane.tsx';
import { VirtualList } from '../ui/virtual-list.tsx';
import { hasFreshReport } from '../validation/store.ts';
import { type Finding, LABELS, type Outcome, toneOf } from './findings.ts';
import type { Jump } from './reveal.ts';
import { STATES, type Standing, type StateName } from './store.ts';
import { Verdicts } from './verdicts.tsx';
import classes from './verify.module.css';

const ICONS: Record<Verdict, Icon> = { pass: IconCheck, fail: IconX, error: IconAlertTriangle };

interface CheckListProps extends Standing {
  task: Task;
  findings: Finding[];

  onJump(jump: Jump): void;
}

/** The requirements, over the checks that are for them. */
export function CheckList(props: CheckListProps): ReactNode {
  const { task, findings, results, onJump } = props;
  const reported = !results && hasFreshReport(task) ? (task.report?.checks ?? []) : [];
  const unlisted = [...new Set(reported)].filter(
    (name) => !findings.some((finding) => finding.name === name),
  );
  const { coverage } = useRequirements();
  const all = [...findings, ...unlisted.map((name) => ({ key: name, name }))].map((finding: Finding) => ({
    ...finding,
    line:
      finding.line ??
      (results ? undefined : coverage?.checks.find(({ name }) => name === finding.name)?.lines?.[0]),
  }));
  return (
    <>
      <RequirementList
        task={task}
        checks={all.filter((finding) => !isCrash(finding)).map(({ name }) => name)}
        onReveal={(line) => onJump({ line, focus: false })}
      />
      <Checks {...props} findings={all} />
    </>
  );
}

const signed = (weight: number): string => (weight > 0 ? `+${weight}` : String(weight));

const isCrash = (finding: Finding): boolean => STATES.some((state) => finding[state]?.status === 'error');

function Checks({ task, findings, results, stale, proven, onJump }: CheckListProps): ReactNode {
  const requirements = useRequirements();
  const { requirement, check } = requirements.selection;
  const related = new Set(requirement ? checksInFocus(requirements).map(({ name }) => name) : []);
  // Two checks may have one name.
  const [picked, setPicked] = useState<string>();
  const named = findings.filter(({ name }) => name === check);
  const selected = (named.find(({ key }) => key === picked) ?? named[0])?.key;
  const go = ({ key, name, line }: Finding, focus: boolean): void => {
    setPicked(key);
    select({ check: name });
    if (line) onJump({ line, focus });
  };
  return (
    <Pane
      title="Checks"
      actions={
        <>
          {stale && <Badge color="yellow">Stale</Badge>}
          <WeightsButton task={task} />
        </>
      }
    >
      <div className={classes.results} data-stale={stale || undefined}>
        <Verdicts results={results} proven={proven} />
        {findings.length > 0 ? (
          <VirtualList
            label="Checks"
            items={findings}
            keyOf={({ key }) => key}
            rowHeight={28}
            selected={selected}
            revealed={findings.find(({ name }) => related.has(name))?.key}
            onSelect={(finding) => go(finding, false)}
            onOpen={(finding) => go(finding, true)}
          >
            {(finding) => (
              <>
                {related.has(finding.name) && <RelatedMark label={`Is for ${requirement}`} />}
                {/* Drafted names differ at their ends. */}
                <Text flex={1} truncate="start" ta="left" title={finding.name}>
                  <bdi>{finding.name}</bdi>
                </Text>
                {task.checkpoints?.[finding.name] !== undefined && (
                  <Text c="dimmed" size="xs" title="Its weight">
                    {signed(task.checkpoints[finding.name] ?? 0)}
                  </Text>
                )}
                {finding.unproven ? (
                  <Badge color="yellow" flex="none" title="It needs the live service, and is not run here.">
                    Unproven
                  </Badge>
                ) : (
                  STATES.filter((state) => !proven || finding[state]).map((state) => (
                    <OutcomeIcon key={state} state={state} outcome={finding[state]} />
                  ))
                )}
                <Catches task={task} check={finding.name} />
              </>
            )}
          </VirtualList>
        ) : (
          <Text c="dimmed" p="sm">
            {results || proven
              ? 'This verifier names no checks, so its output says why it fails. To list checks here, print '
              : 'A run lists each check that the verifier prints as '}
            <code>PASS name</code> or <code>FAIL name: why</code>.
          </Text>
        )}
      </div>
    </Pane>
  );
}

function OutcomeIcon({ state, outcome }: { state: StateName; outcome: Outcome | undefined }): ReactNode {
  const Picture = outcome ? ICONS[outcome.status] : IconPoint;
  const label = `${LABELS[state]}: ${outcome?.status ?? 'not run'}`;
  return (
    <span
      role="img"
      className={classes.outcome}
      aria-label={label}
      title={[label, outcome?.message].filter(Boolean).join('\n')}
      data-tone={outcome && toneOf(state, outcome.status)}
    >
      <Picture size={16} />
    </span>
  );
}

/** How many mutants a check caught in the latest validation, if that was of the task as it is. */
function Catches({ task, check }: { task: Task; check: string }): ReactNode {
  const { report } = task;
  if (!report || !hasFreshReport(task) || report.mutants.total === 0 || !report.checks.includes(check))
    return null;
  const caught = report.mutants.results.filter(({ caughtBy }) => caughtBy.includes(check)).length;
  const label = caught > 0 ? `Caught ${count(caught, 'mutant')}` : 'Caught no mutant';
  return (
    <Badge
      role="img"
      aria-label={label}
      title={label}
      miw={26}
      px={4}
      variant="light"
      color={caught > 0 ? 'gray' : 'yellow'}
    >
      {caught}
    </Badge>
  );
}

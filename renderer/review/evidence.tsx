import { Anchor, Badge } from '@mantine/core';
import type { ReactNode } from 'react';
import { count } from '#shared/format.ts';
import { describeGrading } from '#shared/grading.ts';
import { detailsOf } from '#shared/report.ts';
import { isLinked, type LinkedCheck, NO_NAMED_CHECKS, uncovered } from '#shared/requirement.ts';
import { type Task, VERIFIER_FILE } from '#shared/task.ts';
import { isSameFault } from '#shared/waiver.ts';
import { api } from '../api/client.ts';
import { useQuery } from '../api/query.ts';
import { KINDS } from '../requirements/requirement-menu.tsx';
import { ScoreTable } from '../trials/score-table.tsx';
import { useOverview } from '../trials/store.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { useFaults } from '../validation/faults.ts';
import { conditionsOf } from '../validation/gates-panel.tsx';
import { hasFreshReport } from '../validation/store.ts';
import { showOnPage } from './draft.ts';
import { Fact, Section } from './section.tsx';
import classes from './summary.module.css';

export function Requirements({ task }: { task: Task }): ReactNode {
  const { data: coverage = { requirements: [], checks: [] }, error } = useQuery(
    (signal) => api.requirement.list({ task: task.id }, { signal }),
    [task.digest, task.report?.validatedAt],
  );
  const lacking = uncovered(coverage);
  const unasked = coverage.checks.filter(({ links }) => links.length === 0);
  const linkTo = ({ name, lines }: LinkedCheck): ReactNode => (
    <Anchor
      key={name}
      component="button"
      onClick={() => showOnPage(task, { file: VERIFIER_FILE, line: lines?.[0] ?? 1 })}
    >
      {name}
    </Anchor>
  );
  return (
    <Section title="Requirements and their checks" note={lacking.length > 0 && `${lacking.length} unchecked`}>
      <ErrorAlert error={error} />
      <table className={classes.requirements}>
        <tbody>
          {coverage.requirements.map((requirement) => {
            const { id, text, kind } = requirement;
            const checks = coverage.checks.filter((check) => isLinked(check, id));
            return (
              <tr key={id}>
                <th scope="row">{id}</th>
                <td>{text.replace(/`|\*\*/g, '')}</td>
                <td>
                  {checks.map(linkTo)}
                  {lacking.includes(requirement) && <Fact status="warn">No check</Fact>}
                  {checks.length === 0 && kind !== 'outcome' && (
                    <span className={classes.quiet}>{KINDS[kind].label}</span>
                  )}
                </td>
              </tr>
            );
          })}
          {unasked.map((check) => (
            <tr key={check.name}>
              <td />
              <td>
                {check.guard ? (
                  <span className={classes.quiet}>Nothing else may change.</span>
                ) : (
                  <Fact status="warn">No requirement asks for this.</Fact>
                )}
              </td>
              <td>{linkTo(check)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {coverage.requirements.length > 0 && coverage.checks.length === 0 && (
        <p className={classes.quiet}>{NO_NAMED_CHECKS}</p>
      )}
    </Section>
  );
}

export function Grading({ task }: { task: Task }): ReactNode {
  const lines = describeGrading(task);
  if (lines.length === 0) return null;
  return (
    <Section title={task.judge ? 'Model judge' : 'Weights'}>
      {lines.map((line) => (
        <p key={line}>{line}</p>
      ))}
    </Section>
  );
}

export function Gates({ task }: { task: Task }): ReactNode {
  const { report } = task;
  if (!report) {
    return (
      <Section title="Gates">
        <Fact status="warn">It has never been validated.</Fact>
      </Section>
    );
  }
  const doubt = report.imported
    ? 'Not proven here. This report came with the task. Revalidate to prove it.'
    : !hasFreshReport(task) && 'Stale. The task has changed since this report. Revalidate it.';
  return (
    <Section title="Gates" note={conditionsOf(report)}>
      {doubt && (
        <Fact status="warn">
          <b>{doubt}</b>
        </Fact>
      )}
      <div data-outdated={!!doubt || undefined} className={classes.gates}>
        {report.gates.map((gate) => (
          <Fact key={gate.name} status={gate.status}>
            <span role="img" aria-label={`${gate.name}: ${gate.status}`}>
              {gate.name}
            </span>
            <div>
              {gate.message}
              {[...new Set(detailsOf(gate))].map((line) => (
                <p key={line} className={classes.quiet}>
                  {line}
                </p>
              ))}
            </div>
          </Fact>
        ))}
      </div>
    </Section>
  );
}

export function Waivers({ task }: { task: Task }): ReactNode {
  const faults = useFaults(task);
  return (
    <Section title="Waivers" note="What the gates found, and the author dismissed">
      {task.waivers.length === 0 && <p className={classes.quiet}>None.</p>}
      {task.waivers.map((waiver) => {
        const { gate, cause, place, reason, by } = waiver;
        const fault = faults.find((each) => isSameFault(each, waiver));
        return (
          <Fact key={`${gate} ${cause} ${place}`} status="warn">
            {fault?.message ?? `${cause}, which the latest report did not find.`} <code>{place}</code>
            <p className={classes.written}>
              <q>{reason}</q> <span className={classes.quiet}>{[by, gate].filter(Boolean).join(' · ')}</span>
            </p>
          </Fact>
        );
      })}
    </Section>
  );
}

export function Examples({ task: { examples } }: { task: Task }): ReactNode {
  if (examples.length === 0) return null;
  return (
    <Section title="Examples" note="The verifier must accept the valid ones, and reject the wrong ones">
      {examples.map(({ name, label, note, by }) => (
        <div key={name}>
          <Badge color={label === 'valid' ? 'green' : 'red'}>{label}</Badge> {note ?? name}{' '}
          {by && <span className={classes.quiet}>found by {by}</span>}
        </div>
      ))}
    </Section>
  );
}

export function Trials({ task }: { task: Task }): ReactNode {
  const { overview, error } = useOverview(task);
  const round = overview?.rounds.find(({ current }) => current);
  return (
    <Section title="Trials">
      <ErrorAlert error={error} />
      {round && <ScoreTable round={round} />}
      {overview && !round && (
        <p className={classes.quiet}>No model has tried this instruction on this state.</p>
      )}
      {overview?.flags.map(({ message }) => (
        <Fact key={message} status="warn">
          {message}
        </Fact>
      ))}
      {!!overview?.stale.length && (
        <Fact status="warn">An earlier verifier graded {count(overview.stale.length, 'trial')}.</Fact>
      )}
    </Section>
  );
}

import { type ReactNode, useMemo, useState } from 'react';

import type { GateStatus, MutantResult, Report } from '#shared/report.ts';
import type { Task } from '#shared/task.ts';
import { FilterButton } from '../ui/filter-button.tsx';
import { VirtualList } from '../ui/virtual-list.tsx';
import { StatusIcon } from './status-icon.tsx';
import { NoSurvivors } from './survivors-panel.tsx';
import classes from './validation.module.css';
import { WithReport } from './with-report.tsx';

type Outcome = MutantResult['outcome'];

/** In the order that they are listed: what needs a look comes first. */
const OUTCOMES: Record<Outcome, { label: string; status: GateStatus; about: string }> = {
  survived: { label: 'Survived', status: 'fail', about: 'The verifier accepted it.' },
  unscored: { label: 'No verdict', status: 'warn', about: 'It got no verdict in time, and proves nothing.' },
  crashed: { label: 'Crashed', status: 'warn', about: 'The verifier crashed, which counts as a rejection.' },
  waived: { label: 'Waived', status: 'skipped', about: 'The verifier accepted it, and that is waived.' },
  rejected: { label: 'Rejected', status: 'pass', about: 'The verifier rejected it, and named no check.' },
};
const ORDER = Object.keys(OUTCOMES) as Outcome[];

/** Every mutant that was tried, and which checks caught it. */
export function MutantsPanel({ task }: { task: Task }): ReactNode {
  return (
    <WithReport task={task}>
      {(report) =>
        report.mutants.results.length > 0 ? <Mutants report={report} /> : <NoSurvivors report={report} />
      }
    </WithReport>
  );
}

function Mutants({ report }: { report: Report }): ReactNode {
  const { results, sampled } = report.mutants;
  const [wanted, setWanted] = useState<Outcome>();
  const [chosenCheck, setChosenCheck] = useState<string>();
  const [selected, setSelected] = useState<string>();
  const catches = useMemo(() => catchesOf(report), [report]);
  const check = catches.find(({ name }) => name === chosenCheck)?.name;

  const caught = results
    .map((result, index) => ({ ...result, key: String(index) }))
    .filter(({ caughtBy }) => !check || caughtBy.includes(check));
  const groups = ORDER.map((outcome) => ({
    outcome,
    rows: caught.filter((each) => each.outcome === outcome),
  })).filter(({ rows }) => rows.length > 0);
  const shown = groups.find(({ outcome }) => outcome === wanted);
  const rows = shown?.rows ?? groups.flatMap(({ rows }) => rows);
  const mutant = rows.find(({ key }) => key === selected);

  const filter = (label: string, amount: number, outcome?: Outcome): ReactNode => (
    <FilterButton
      key={label}
      label={label}
      amount={amount}
      pressed={outcome === shown?.outcome}
      onClick={() => setWanted(outcome)}
    />
  );
  return (
    <div className={classes.mutants}>
      {catches.length > 0 && (
        <div className={classes.master}>
          <VirtualList
            label="Catches by check"
            items={[{ name: '', amount: undefined }, ...catches]}
            keyOf={({ name }) => name}
            rowHeight={24}
            selected={check ?? ''}
            onSelect={({ name }) => setChosenCheck(name)}
          >
            {({ name, amount }) => (
              <>
                <span className={classes.label} title={name}>
                  {name || 'All checks'}
                </span>
                <span className={classes.aside} data-idle={amount === 0 || undefined}>
                  {amount === 0 ? 'catches none' : amount}
                </span>
              </>
            )}
          </VirtualList>
        </div>
      )}
      <div className={classes.list}>
        <div className={classes.filters}>
          {filter('All', caught.length)}
          {groups.map(({ outcome, rows }) => filter(OUTCOMES[outcome].label, rows.length, outcome))}
        </div>
        {rows.length === 0 && (
          <p className={classes.nothing}>This check failed on no mutant. It may be unable to fail.</p>
        )}
        <VirtualList
          label="Mutants"
          items={rows}
          keyOf={({ key }) => key}
          rowHeight={24}
          selected={selected}
          onSelect={({ key }) => setSelected(key)}
        >
          {({ description, outcome, caughtBy: [first, ...others] }) => (
            <>
              <StatusIcon status={OUTCOMES[outcome].status} />
              <span className={classes.label}>{description}</span>
              <span className={classes.aside}>
                {outcome === 'rejected' && first ? (check ?? first) : OUTCOMES[outcome].label.toLowerCase()}
                {outcome === 'rejected' && others.length > 0 && ` +${others.length}`}
              </span>
            </>
          )}
        </VirtualList>
        {mutant && (
          <p className={classes.drawer}>
            <b>{mutant.description}</b>
            {mutant.caughtBy.length > 0
              ? `Caught by ${mutant.caughtBy.join(', ')}.`
              : OUTCOMES[mutant.outcome].about}
          </p>
        )}
        {sampled && (
          <p className={classes.sampled}>A sample: there are more mutants than the budget allows.</p>
        )}
      </div>
    </div>
  );
}

/** How many mutants each check caught. Those that caught none come first. */
function catchesOf({ checks, mutants }: Report): { name: string; amount: number }[] {
  const amounts = new Map(checks.map((name) => [name, 0]));
  for (const name of mutants.results.flatMap(({ caughtBy }) => caughtBy))
    amounts.set(name, (amounts.get(name) ?? 0) + 1);
  return [...amounts]
    .map(([name, amount]) => ({ name, amount }))
    .sort((a, b) => Math.sign(a.amount) - Math.sign(b.amount));
}

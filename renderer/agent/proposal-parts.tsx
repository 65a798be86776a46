import { IconChevronRight } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { count } from '#shared/format.ts';
import type { Proposal, StateChange } from '#shared/proposal.ts';
import { detailsOf, type Report } from '#shared/report.ts';
import { Patch } from '../diff/diff-lines.tsx';
import { StatusIcon } from '../validation/status-icon.tsx';
import classes from './proposal.module.css';

const MOST_CHANGES = 50;

interface FoldProps {
  name: string;
  /** At the end of the summary's line. */
  note: ReactNode;
  open?: boolean;
  children: ReactNode;
}

/** One part of a proposal: a line, which unfolds. */
export function Fold({ name, note, open, children }: FoldProps): ReactNode {
  return (
    <details className={classes.file} open={open}>
      <summary>
        <IconChevronRight size={14} />
        <span className={classes.name}>{name}</span>
        {note}
      </summary>
      {children}
    </details>
  );
}

export function StateChanges({ state: { changes } }: { state: StateChange }): ReactNode {
  return (
    <ul className={classes.facts} aria-label="Changes to the state">
      {changes.slice(0, MOST_CHANGES).map(({ summary, patch }) => (
        <li key={summary}>
          <p>{summary}</p>
          {patch && <Patch patch={patch} />}
        </li>
      ))}
      {changes.length > MOST_CHANGES && (
        <li>
          <p>… and {count(changes.length - MOST_CHANGES, 'more change')}</p>
        </li>
      )}
    </ul>
  );
}

export function Notes({ notes }: { notes: string[] }): ReactNode {
  return (
    <ul className={classes.facts} aria-label="Notes">
      {[...new Set(notes)].map((note) => (
        <li key={note}>
          <p>{note}</p>
        </li>
      ))}
    </ul>
  );
}

/** With `full`, also what each gate proved, and its evidence. */
export function GateList({ report, full }: { report: Report; full?: boolean }): ReactNode {
  return (
    <ul className={classes.facts} aria-label="Gates of the proposal">
      {report.gates.map((gate) => (
        <li key={gate.name}>
          <p>
            <span role="img" aria-label={gate.status}>
              <StatusIcon status={gate.status} />
            </span>
            <span>
              <b>{gate.name}</b> {(full || gate.status !== 'pass') && gate.message}
              {full && [...new Set(detailsOf(gate))].map((detail) => <small key={detail}>{detail}</small>)}
            </span>
          </p>
        </li>
      ))}
    </ul>
  );
}

export function describeMutants({ mutants: { total, rejected, survived, waived } }: Report): string {
  if (total === 0) return 'none tried';
  const rest = [survived && `${survived} survived`, waived && `${waived} waived`].filter(Boolean);
  return [`${rejected} of ${total} caught`, ...rest].join(', ');
}

/** A line that does not unfold. */
export function Fact({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <p className={classes.fact}>
      <span className={classes.name}>{name}</span> {children}
    </p>
  );
}

/** The change to the state, the notes and the validation, for a proposal that has them. */
export function Evidence({ state, report, notes }: Pick<Proposal, 'state' | 'report' | 'notes'>): ReactNode {
  const passed = report?.gates.filter(({ status }) => status === 'pass').length;
  const warned = report?.gates.some(({ status }) => status !== 'pass');
  return (
    <>
      {state && (
        <Fold name="State" note={count(state.changes.length, 'change')}>
          <StateChanges state={state} />
        </Fold>
      )}
      {!!notes?.length && (
        <Fold name="Notes" note={notes.length}>
          <Notes notes={notes} />
        </Fold>
      )}
      {report && (
        <>
          <Fold
            name="Gates"
            note={
              <>
                <StatusIcon status={report.valid ? (warned ? 'warn' : 'pass') : 'fail'} />
                {report.valid ? 'Valid' : 'Not valid'}, {passed} of {report.gates.length} passed
              </>
            }
          >
            <GateList report={report} />
          </Fold>
          <Fact name="Mutants">{describeMutants(report)}</Fact>
        </>
      )}
    </>
  );
}

import { Text } from '@mantine/core';
import { type ReactNode, useMemo, useState } from 'react';
import { count } from '#shared/format.ts';
import type { Proposal } from '#shared/proposal.ts';
import { INSTRUCTION_FILE, type Task } from '#shared/task.ts';
import { Decision, ProposalBadge, type ProposalProps } from '../agent/proposal-decision.tsx';
import { ProposalDialog } from '../agent/proposal-dialog.tsx';
import { countCalls, useProposedCalls } from '../agent/proposal-facts.ts';
import { Evidence, Fact, StateChanges } from '../agent/proposal-parts.tsx';
import { DiffLines } from '../diff/diff-lines.tsx';
import { diffLines } from '../diff/lines.ts';
import classes from './evolve.module.css';
import { useMoveTitle } from './store.ts';

const LABELS = { accept: 'Accept', open: 'Open', reject: 'Reject' };

/** The pending candidates, side by side. */
export function Candidates({ task, candidates }: { task: Task; candidates: Proposal[] }): ReactNode {
  return (
    <section aria-label="Candidates" className={classes.candidates}>
      {candidates.map((proposal) => (
        <Candidate key={proposal.id} task={task} proposal={proposal} />
      ))}
    </section>
  );
}

function Candidate({ task, proposal }: ProposalProps): ReactNode {
  const { move, reason, by, files, state, report, notes } = proposal;
  const [opened, setOpened] = useState(false);
  const titleOf = useMoveTitle();
  const title = move && titleOf(move);
  const instruction = files.find(({ name }) => name === INSTRUCTION_FILE);
  const lines = useMemo(
    () => instruction && diffLines(instruction.before, instruction.text ?? '', 1),
    [instruction],
  );
  return (
    <article aria-label={title} className={classes.candidate}>
      <header>
        <h3>{title}</h3>
        <ProposalBadge task={task} proposal={proposal} />
      </header>
      <p className={classes.reason}>
        {reason} {by.name && <span>by {by.name}</span>}
      </p>
      <div className={classes.changes}>
        {lines ? (
          <DiffLines lines={lines} prose />
        ) : (
          <Text c="dimmed" p="xs">
            The instruction stays as it is.
          </Text>
        )}
        {state && <StateChanges state={state} />}
      </div>
      <div className={classes.evidence}>
        <SolutionSize task={task} proposal={proposal} />
        <Fact name="State">{state ? count(state.changes.length, 'change') : 'unchanged'}</Fact>
        <Evidence report={report} notes={notes} />
      </div>
      <Decision task={task} proposal={proposal} labels={LABELS} onOpen={() => setOpened(true)} />
      {opened && <ProposalDialog task={task} proposal={proposal} onClose={() => setOpened(false)} />}
    </article>
  );
}

function SolutionSize({ task, proposal }: ProposalProps): ReactNode {
  const calls = useProposedCalls(proposal, task);
  const now = task.solution && countCalls(task.solution);
  return (
    <Fact name="Solution">
      {calls !== undefined && count(calls, 'call')}
      {calls !== undefined && now !== undefined && (calls === now ? ', as now' : `, from ${now}`)}
    </Fact>
  );
}

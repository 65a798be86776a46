import { Anchor, Button, Group } from '@mantine/core';
import { IconEyeOff, IconFlask, IconShieldPlus } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import type { Task } from '#shared/task.ts';
import { useJob } from '../api/job.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { JobBar } from '../ui/job.tsx';
import { revealLine } from '../verify/reveal.ts';
import { isSurvivors, type ShownFault, stands, toneOf } from './faults.ts';
import { ReasonDialog } from './reason-dialog.tsx';
import { addCheck, keepAsValid, unwaive, waive } from './remedies.ts';
import { StatusIcon } from './status-icon.tsx';
import classes from './validation.module.css';
import { WitnessView } from './witness-view.tsx';

/** What a gate found, its evidence, and what can be done about it. */
export function FaultView({ task, fault }: { task: Task; fault: ShownFault }): ReactNode {
  const { message, evidence, witnesses = [], line, waiver, remedy, kind } = fault;
  const job = useJob();
  const [asking, setAsking] = useState<'keep' | 'waive'>();
  const [step, setStep] = useState(0);
  const index = Math.min(step, witnesses.length - 1);
  const witness = witnesses[index];
  // What a witness shows needs no line of its own.
  const facts = [...new Set(evidence)].filter(
    (fact) => !witnesses.some(({ description }) => description === fact),
  );
  const catchable = !task.judge && (isSurvivors(fault) || fault.cause === 'wrong-example-accepted');
  const close = (): void => setAsking(undefined);

  return (
    <article className={classes.fault} aria-label={message} data-quiet={!stands(fault) || undefined}>
      <h3>
        <StatusIcon status={toneOf(fault)} />
        <span>
          {message} <span className={classes.where}>{fault.where}</span>
        </span>
        {line && (
          <Anchor component="button" size="xs" flex="none" onClick={() => revealLine(line)}>
            Line {line}
          </Anchor>
        )}
      </h3>
      {waiver && (
        <p>
          {['Waived', waiver.by && `by ${waiver.by}`, waiver.at && `on ${waiver.at}`]
            .filter(Boolean)
            .join(' ')}
          : <q>{waiver.reason}</q>{' '}
          <Anchor component="button" size="xs" onClick={() => job.run(() => unwaive(task, fault))}>
            Take back
          </Anchor>
        </p>
      )}
      {remedy && (
        <p>{remedy === 'checked' ? 'A check was added' : 'An example was kept'} since this was found.</p>
      )}
      {stands(fault) && (kind !== 'failure' || catchable) && (
        <Group gap={6}>
          {catchable && (
            <Button
              size="compact-xs"
              variant="light"
              leftSection={<IconShieldPlus size={14} />}
              disabled={job.running}
              onClick={() => job.run((context) => addCheck(task, fault, context))}
            >
              Add a check
            </Button>
          )}
          {witness && (
            <Button
              size="compact-xs"
              variant="default"
              leftSection={<IconFlask size={14} />}
              onClick={() => setAsking('keep')}
            >
              Keep as valid…
            </Button>
          )}
          {kind !== 'failure' && (
            <Button
              size="compact-xs"
              variant="default"
              leftSection={<IconEyeOff size={14} />}
              onClick={() => setAsking('waive')}
            >
              Waive…
            </Button>
          )}
        </Group>
      )}
      <JobBar job={job} waiting="Working…" />
      <ErrorAlert error={job.error} />
      {!waiver && <WitnessView witnesses={witnesses} total={fault.count} index={index} onStep={setStep} />}
      {!waiver && facts.length > 0 && (
        <ul className={classes.evidence} aria-label="Evidence">
          {facts.map((fact) => (
            <li key={fact}>{fact}</li>
          ))}
        </ul>
      )}
      {asking === 'keep' && witness && (
        <ReasonDialog
          title="Keep as a valid example"
          subject={witness.description}
          label="Why is this end state right?"
          description="From now on the verifier must accept it. A drafted verifier is loosened to match."
          action="Keep"
          onSubmit={(note, context) => keepAsValid(task, fault, { witness, note }, context)}
          onClose={close}
        />
      )}
      {asking === 'waive' && (
        <ReasonDialog
          title={kind === 'warning' ? 'Waive this warning' : 'Waive these survivors'}
          subject={message}
          label="Reason"
          description={`It is kept with the task.${kind === 'warning' ? ' The warning returns if its evidence changes.' : ''}`}
          action="Waive"
          onSubmit={(reason) => waive(task, fault, reason)}
          onClose={close}
        />
      )}
    </article>
  );
}

import { Button, Tooltip } from '@mantine/core';
import { IconArrowRight, IconCircleArrowRight, IconCircleCheck } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { COMMANDS } from '#shared/shell.ts';
import type { Stage } from '#shared/task.ts';
import { shortcutOf } from '../app/commands.ts';
import { showStage } from '../app/navigation.ts';
import classes from './next-step.module.css';

interface NextStepProps {
  /** One sentence. */
  children: ReactNode;
  /** This stage has what it needs. */
  done?: boolean;
  actions?: ReactNode;
  /** Adds a button that goes on to that stage. It is the main button once this stage is done. */
  onTo?: Stage;
}

/** The strip at the top of every stage, which says what to do now. */
export function NextStep({ children, done = false, actions, onTo }: NextStepProps): ReactNode {
  const Icon = done ? IconCircleCheck : IconCircleArrowRight;
  return (
    <section className={classes.strip} aria-label="Next step" data-done={done || undefined}>
      <Icon size={16} className={classes.icon} />
      <p className={classes.text}>{children}</p>
      {actions}
      {onTo && (
        <Tooltip label={shortcutOf(`stage-${onTo}`)}>
          <Button
            variant={done ? 'filled' : 'default'}
            rightSection={<IconArrowRight size={14} />}
            onClick={() => showStage(onTo)}
          >
            {COMMANDS[`stage-${onTo}`].label}
          </Button>
        </Tooltip>
      )}
    </section>
  );
}

import { Tooltip } from '@mantine/core';
import { IconChevronRight } from '@tabler/icons-react';
import { Fragment, type ReactNode } from 'react';
import { COMMANDS } from '#shared/shell.ts';
import { Stage } from '#shared/task.ts';
import { shortcutOf, useCommand } from '../app/commands.ts';
import { showStage, useNavigation } from '../app/navigation.ts';
import classes from './task-header.module.css';

export function StageTabs(): ReactNode {
  return (
    <nav className={classes.stages} aria-label="Stages">
      {Stage.options.map((stage, index) => (
        <Fragment key={stage}>
          {index > 0 && <IconChevronRight size={12} aria-hidden />}
          <StageTab stage={stage} />
        </Fragment>
      ))}
    </nav>
  );
}

function StageTab({ stage }: { stage: Stage }): ReactNode {
  const current = useNavigation((navigation) => navigation.stage === stage);
  const command = `stage-${stage}` as const;
  useCommand(command, () => showStage(stage));
  return (
    <Tooltip label={shortcutOf(command)}>
      <button
        type="button"
        className={classes.stage}
        aria-current={current ? 'step' : undefined}
        onClick={() => showStage(stage)}
      >
        {COMMANDS[command].label}
      </button>
    </Tooltip>
  );
}

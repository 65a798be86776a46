import { Text } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { count } from '#shared/format.ts';
import { isLinked, type Requirement, uncovered } from '#shared/requirement.ts';
import type { Task } from '#shared/task.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { Pane } from '../ui/pane.tsx';
import { VirtualList } from '../ui/virtual-list.tsx';
import { KINDS, RequirementMenu } from './requirement-menu.tsx';
import classes from './requirements.module.css';
import { checksInFocus, select, useCoverageOf, useRequirements } from './store.ts';

const ROW_HEIGHT = 40;

interface RequirementListProps {
  task: Task;
  /** The names of the checks that are listed beside it. */
  checks: string[];
  /** Asks for a line of the verifier to be shown. */
  onReveal(line: number): void;
}

export function RequirementList({ task, checks, onReveal }: RequirementListProps): ReactNode {
  const error = useCoverageOf(task, checks);
  const { coverage = { requirements: [], checks: [] }, selection } = useRequirements();
  const lacking = uncovered(coverage);
  const chosen = coverage.requirements.find(({ id }) => id === selection.requirement);
  const check = coverage.checks.find(({ name }) => name === selection.check);
  const isRelated = ({ id }: Requirement): boolean => !!check && isLinked(check, id);

  const choose = ({ id }: Requirement): void => {
    select({ requirement: id });
    const line = checksInFocus(useRequirements.getState()).find(({ lines }) => lines)?.lines?.[0];
    if (line) onReveal(line);
  };
  return (
    <div className={classes.pane}>
      <Pane
        title="Requirements"
        note={lacking.length > 0 && <span className={classes.warning}>{lacking.length} unchecked</span>}
        actions={<RequirementMenu task={task} coverage={coverage} requirement={chosen} />}
      >
        <ErrorAlert m="xs" error={error} />
        <div className={classes.list} style={{ flexBasis: coverage.requirements.length * ROW_HEIGHT }}>
          <VirtualList
            label="Requirements"
            items={coverage.requirements}
            keyOf={({ id }) => id}
            rowHeight={ROW_HEIGHT}
            selected={chosen?.id}
            revealed={coverage.requirements.find(isRelated)?.id}
            onSelect={choose}
          >
            {(requirement) => (
              <Row
                requirement={requirement}
                related={isRelated(requirement)}
                lacking={lacking.includes(requirement)}
                checks={coverage.checks.filter((each) => isLinked(each, requirement.id)).length}
              />
            )}
          </VirtualList>
        </div>
      </Pane>
    </div>
  );
}

interface RowProps {
  requirement: Requirement;
  related: boolean;
  lacking: boolean;
  checks: number;
}

function Row({ requirement: { id, text, kind }, related, lacking, checks }: RowProps): ReactNode {
  const Picture = lacking ? IconAlertTriangle : KINDS[kind].icon;
  const label = lacking ? 'No check is for this outcome' : KINDS[kind].label;
  return (
    <>
      {related && <RelatedMark label="Asks for the selected check" />}
      <span className={classes.id}>{id}</span>
      <Text
        flex={1}
        size="xs"
        lh={1.3}
        lineClamp={2}
        title={text}
        c={kind === 'guidance' ? 'dimmed' : undefined}
      >
        {text.replace(/`|\*\*/g, '')}
      </Text>
      <span
        role="img"
        aria-label={label}
        title={checks > 0 ? `${label}, with ${count(checks, 'check')}` : label}
        className={lacking ? classes.warning : classes.kind}
      >
        <Picture size={15} />
      </span>
    </>
  );
}

/** Tints the row that it is in. */
export function RelatedMark({ label }: { label: string }): ReactNode {
  return <span role="img" aria-label={label} className={classes.related} />;
}

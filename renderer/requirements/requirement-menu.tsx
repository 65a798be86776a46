import { Button, Menu } from '@mantine/core';
import { type Icon, IconBulb, IconChevronDown, IconLock, IconTarget } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { type Coverage, isLinked, type Requirement, RequirementKind } from '#shared/requirement.ts';
import type { Task } from '#shared/task.ts';
import { api } from '../api/client.ts';
import { SplitDialog } from './split-dialog.tsx';
import { edit } from './store.ts';

export const KINDS: Record<RequirementKind, { icon: Icon; label: string }> = {
  outcome: { icon: IconTarget, label: 'An outcome, which needs a check' },
  guidance: { icon: IconBulb, label: 'Guidance, which leaves no trace' },
  'leave-alone': { icon: IconLock, label: 'Something to leave alone' },
};

interface RequirementMenuProps {
  task: Task;
  coverage: Coverage;
  requirement: Requirement | undefined;
}

export function RequirementMenu({ task, coverage, requirement }: RequirementMenuProps): ReactNode {
  const [splitting, setSplitting] = useState(false);
  if (!requirement) return null;
  const { id, kind } = requirement;
  const which = { task: task.id, id };
  const next = coverage.requirements[coverage.requirements.indexOf(requirement) + 1];
  return (
    <>
      <Menu position="right-start" width={280}>
        <Menu.Target>
          <Button
            size="compact-xs"
            variant="subtle"
            color="gray"
            aria-label={`Edit ${id}`}
            rightSection={<IconChevronDown size={14} />}
          >
            Edit
          </Button>
        </Menu.Target>
        <Menu.Dropdown mah="75vh" style={{ overflowY: 'auto' }}>
          <Menu.Label>{id} is</Menu.Label>
          <Menu.RadioGroup
            value={kind}
            onChange={(value) =>
              edit(() => api.requirement.setKind({ ...which, kind: RequirementKind.parse(value) }))
            }
          >
            {RequirementKind.options.map((each) => (
              <Menu.RadioItem key={each} value={each} py={4}>
                {KINDS[each].label}
              </Menu.RadioItem>
            ))}
          </Menu.RadioGroup>
          {coverage.checks.length > 0 && <Menu.Label>Its checks</Menu.Label>}
          {coverage.checks.map((check) => (
            <Menu.CheckboxItem
              key={check.name}
              py={4}
              checked={isLinked(check, id)}
              onChange={(linked) => edit(() => api.requirement.link({ ...which, check: check.name, linked }))}
            >
              {check.name}
            </Menu.CheckboxItem>
          ))}
          <Menu.Divider />
          <Menu.Item py={4} onClick={() => setSplitting(true)}>
            Split…
          </Menu.Item>
          {next && (
            <Menu.Item py={4} onClick={() => edit(() => api.requirement.merge(which))}>
              Merge with {next.id}
            </Menu.Item>
          )}
        </Menu.Dropdown>
      </Menu>
      {splitting && (
        <SplitDialog
          requirement={requirement}
          onSplit={(at) => edit(() => api.requirement.split({ ...which, at }))}
          onClose={() => setSplitting(false)}
        />
      )}
    </>
  );
}

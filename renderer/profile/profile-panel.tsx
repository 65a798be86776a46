import { Button, Chip, Group, Text } from '@mantine/core';
import { IconReportSearch } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { type Profile, sectionsOf } from '#shared/profile.ts';
import type { Activity } from '../api/job.ts';
import type { Query } from '../api/query.ts';
import type { Tree } from '../tree/store.ts';
import { EmptyState } from '../ui/empty-state.tsx';
import { JobBar } from '../ui/job.tsx';
import { Citations } from './citations.tsx';
import classes from './profile.module.css';

export function ProfilePanel({
  profile,
  tree,
}: {
  profile: Query<Profile> & Activity;
  tree: Tree;
}): ReactNode {
  const { data, error, reload } = profile;
  const [only, setOnly] = useState<string>();
  if (!data && profile.running)
    return <JobBar job={profile} waiting="Profiling the state…" m="auto" p="sm" />;
  if (!data) {
    return (
      <EmptyState
        icon={IconReportSearch}
        title="The state was not profiled"
        actions={<Button onClick={reload}>Try again</Button>}
      >
        {error?.message}
      </EmptyState>
    );
  }
  if (data.findings.length === 0)
    return (
      <EmptyState icon={IconReportSearch} title="There is nothing to profile">
        The state stores nothing. Look around with a task's console, and keep what you learn under Notes.
      </EmptyState>
    );
  const sections = sectionsOf(data.findings);
  const shown = sections.filter(({ heading }) => heading === (only ?? heading));
  return (
    <>
      <Group role="group" aria-label="Show only" gap={4} px="sm" py={6} flex="none">
        {sections.map(({ heading, findings }) => (
          <Chip
            key={heading}
            size="xs"
            variant="light"
            checked={heading === only}
            onChange={(on) => setOnly(on ? heading : undefined)}
          >
            {heading} {findings.length}
          </Chip>
        ))}
      </Group>
      <div key={only} className={classes.findings}>
        {shown.map(({ heading, findings }) => (
          <section key={heading} aria-label={heading}>
            <h3 className={classes.heading}>{heading}</h3>
            <ul className={classes.list}>
              {findings.map(({ text, items, total }) => (
                <li key={`${text}${items}`} className={classes.entry}>
                  <Text>{text}</Text>
                  <Citations tree={tree} items={items} total={total} />
                </li>
              ))}
            </ul>
          </section>
        ))}
        <Text size="xs" c="dimmed" className={classes.entry}>
          {['Found by rule, without a model.', ...data.limits].join(' ')}
        </Text>
      </div>
    </>
  );
}

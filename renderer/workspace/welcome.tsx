import { Button, Group, NavLink, Text, Title } from '@mantine/core';
import { IconFolder, IconFolderOpen, IconFolderQuestion, IconPackage, IconRoute } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useJob } from '../api/job.ts';
import { useCommand } from '../app/commands.ts';
import { openDialog } from '../app/navigation.ts';
import { startGuide } from '../first-task/store.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { browseForWorkspace, describeRecent, openRecent, type Recent } from './store.ts';
import classes from './welcome.module.css';
import { WorkspaceForm } from './workspace-form.tsx';

/** Shown until a workspace is open. */
export function Welcome({ recent }: { recent: Recent[] }): ReactNode {
  const opening = useJob();
  const browse = (): void => void opening.run(browseForWorkspace);
  useCommand('open-workspace', browse);
  return (
    <main className={classes.welcome}>
      <div className={classes.column}>
        <header className={classes.header}>
          <img src="/logo.svg" alt="" width={44} height={44} />
          <Title order={1} fz={24} mt="sm">
            Welcome to Taskwright
          </Title>
          <Text c="dimmed" size="lg">
            Write tasks for MCP agents, and prove that each is graded correctly.
          </Text>
        </header>
        <section className={classes.card} aria-label="New workspace">
          <WorkspaceForm buttons={(creating, create) => <Buttons creating={creating} create={create} />} />
        </section>
        <Group gap="xs" justify="center">
          <Button variant="default" leftSection={<IconFolderOpen size={14} />} onClick={browse}>
            Open a workspace…
          </Button>
          <Button
            variant="default"
            leftSection={<IconPackage size={14} />}
            onClick={() => openDialog({ name: 'open-bundle' })}
          >
            Open a bundle…
          </Button>
        </Group>
        <ErrorAlert error={opening.error} />
        {recent.length > 0 && (
          <section aria-label="Recent workspaces">
            <Title order={2} fz="xs" c="dimmed" px="sm" mb={4}>
              Recent
            </Title>
            {recent.map((each) => (
              <NavLink
                key={each.path}
                component="button"
                noWrap
                py={4}
                bdrs={6}
                leftSection={each.missing ? <IconFolderQuestion size={16} /> : <IconFolder size={16} />}
                label={each.name}
                description={describeRecent(each)}
                onClick={() => opening.run(() => openRecent(each.path))}
              />
            ))}
          </section>
        )}
      </div>
    </main>
  );
}

interface ButtonsProps {
  creating: boolean;
  create(): Promise<boolean>;
}

function Buttons({ creating, create }: ButtonsProps): ReactNode {
  async function guide(): Promise<void> {
    if (await create()) await startGuide();
  }
  useCommand('first-task', guide);
  return (
    <Group gap="xs" mt={4} justify="flex-end">
      <Button variant="light" leftSection={<IconRoute size={14} />} disabled={creating} onClick={guide}>
        Create, and guide me through a first task
      </Button>
      <Button type="submit" loading={creating}>
        Create workspace
      </Button>
    </Group>
  );
}

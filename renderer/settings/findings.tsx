import { Button, Text } from '@mantine/core';
import { IconAlertTriangleFilled, IconCircleCheckFilled, IconRefresh } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useJob } from '../api/job.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import classes from './settings.module.css';
import { runDoctor, useSettings } from './store.ts';

/** What `doctor` found, with what each missing thing disables and how to get it. */
export function Findings(): ReactNode {
  const findings = useSettings((state) => state.findings);
  const job = useJob();
  return (
    <>
      <ul className={classes.findings} aria-label="Findings">
        {findings?.map(({ name, ok, version, detail, disables, remedy }) => (
          <li key={name}>
            {ok ? (
              <IconCircleCheckFilled
                size={16}
                role="img"
                aria-label="Found"
                color="var(--mantine-color-green-text)"
              />
            ) : (
              <IconAlertTriangleFilled
                size={16}
                role="img"
                aria-label="Missing"
                color="var(--mantine-color-yellow-text)"
              />
            )}
            <Text fw={500}>
              {name} {version}
            </Text>
            <div>
              <Text c="dimmed">{detail}</Text>
              {!ok && disables && <Text c="dimmed">Disables: {disables}</Text>}
              {!ok && remedy && <Text>{remedy}</Text>}
            </div>
          </li>
        ))}
      </ul>
      <ErrorAlert error={job.error} />
      <Button
        variant="default"
        mr="auto"
        leftSection={<IconRefresh size={14} />}
        loading={job.running || !findings}
        onClick={() => job.run(runDoctor)}
      >
        Check again
      </Button>
    </>
  );
}

import { Group, Select, Stack, Switch } from '@mantine/core';
import { IconPackageExport } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import type { Exported } from '#shared/api/exchange.ts';
import { TaskwrightError } from '#shared/errors.ts';
import type { Task } from '#shared/task.ts';
import { api } from '../api/client.ts';
import { useJob } from '../api/job.ts';
import { shortcutOf, useCommand } from '../app/commands.ts';
import { flush } from '../editor/unsaved.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { JobButton, JobProgress } from '../ui/job.tsx';
import { PathField } from '../ui/path-field.tsx';
import { useValidation, validate } from '../validation/store.ts';
import { ExportResult } from './export-result.tsx';
import { FORMATS, useExportChoices } from './store.ts';

export function ExportForm({ task }: { task: Task }): ReactNode {
  const { format, out } = useExportChoices();
  const [draft, setDraft] = useState(false);
  const [result, setResult] = useState<{ exported: Exported; draft: boolean }>();
  const job = useJob();
  const validation = useValidation(task);
  const ready = out.trim() !== '' && !validation.running;

  function start(): void {
    if (!ready) return;
    void job.run(async ({ follow, signal }) => {
      setResult(undefined);
      await flush(task.id);
      if (!draft) {
        signal.addEventListener('abort', validation.stop);
        const report = await validate(task);
        // Without a report, the gates panel says what happened.
        if (!report) return;
        if (!report.valid) {
          throw new TaskwrightError(
            'refused',
            'Nothing was exported, because the task is not valid. Mend what the gates found, or export it as a draft.',
          );
        }
      }
      const input = { tasks: [task.id], format, out: out.trim(), draft };
      const [exported] = (await follow(api.exchange.export(input, { signal }))).exported;
      setResult(exported && { exported, draft });
    });
  }
  useCommand('run', start);

  return (
    <Stack gap="sm" p="sm" maw={640}>
      <Select
        label="Format"
        description={FORMATS.find(({ value }) => value === format)?.about}
        data={FORMATS}
        value={format}
        onChange={(chosen) => chosen && useExportChoices.setState({ format: chosen })}
      />
      <PathField
        label="Folder"
        description="A new folder, or a checkout of the harness."
        value={out}
        onChange={(path) => useExportChoices.setState({ out: path })}
      />
      <Group justify="space-between" wrap="nowrap">
        <Switch
          label="Export as a draft, without validating"
          checked={draft}
          onChange={(event) => setDraft(event.currentTarget.checked)}
        />
        <JobButton
          job={job}
          onStart={start}
          shortcut={shortcutOf('run')}
          disabled={!ready}
          flex="none"
          leftSection={<IconPackageExport size={14} />}
        >
          {draft ? 'Export draft' : 'Validate and export'}
        </JobButton>
      </Group>
      {!validation.running && <JobProgress job={job} />}
      <ErrorAlert error={job.error} />
      {result && <ExportResult {...result} />}
    </Stack>
  );
}

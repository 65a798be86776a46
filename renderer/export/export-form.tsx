import { Group, Select, Stack, Switch } from '@mantine/core';
import { IconPackageExport } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import type { ExportOutcome } from '#shared/api/exchange.ts';
import { api } from '../api/client.ts';
import { useJob } from '../api/job.ts';
import { useQuery } from '../api/query.ts';
import { shortcutOf, useCommand } from '../app/commands.ts';
import { flush } from '../editor/unsaved.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { JobButton, JobProgress } from '../ui/job.tsx';
import { PathField } from '../ui/path-field.tsx';
import { ExportResult } from './export-result.tsx';
import { useExportChoices } from './store.ts';

interface ExportFormProps {
  tasks: string[];
  /** The button's label, unless the export is a draft. */
  action: string;
  /** The format to offer until one is chosen. */
  usual?: string;
  /** Runs before an export that is not a draft, and says whether to go on. */
  prepare?(signal: AbortSignal): Promise<boolean>;
  /** Something else is at work on the tasks, and shows its own progress. */
  waiting?: boolean;
  /** Stops the export when the form goes, as a dialog's does. */
  transient?: boolean;
  /** Not called for a draft. */
  onExported?(): void;
}

export function ExportForm({
  tasks,
  action,
  usual,
  prepare,
  waiting,
  transient,
  onExported,
}: ExportFormProps): ReactNode {
  const { format: chosen, out, trials } = useExportChoices();
  const { data: formats = [], error } = useQuery(() => api.exchange.formats(), []);
  const format = formats.find(({ name }) => name === (chosen ?? usual)) ?? formats[0];
  const [draft, setDraft] = useState(false);
  const [result, setResult] = useState<{ outcome: ExportOutcome; draft: boolean }>();
  const job = useJob({ transient });
  const ready = format !== undefined && out.trim() !== '' && !waiting;

  function start(): void {
    if (!ready) return;
    void job.run(async ({ follow, signal }) => {
      setResult(undefined);
      await flush();
      if (!draft && prepare && !(await prepare(signal))) return;
      const input = { tasks, format: format.name, out: out.trim(), draft, trials: trials && !!format.trials };
      setResult({ outcome: await follow(api.exchange.export(input, { signal })), draft });
      if (!draft) onExported?.();
    });
  }
  useCommand('run', start);

  return (
    <Stack gap="sm">
      <Select
        label="Format"
        description={format?.about}
        data={formats.map(({ name, label }) => ({ value: name, label }))}
        value={format?.name ?? null}
        onChange={(name) => name && useExportChoices.setState({ format: name })}
      />
      <PathField
        label="Folder"
        description="A new folder or, for a harness's format, its checkout."
        value={out}
        onChange={(path) => useExportChoices.setState({ out: path })}
        onKeyDown={(event) => event.key === 'Enter' && start()}
      />
      {format?.trials && (
        <Switch
          label={`Also write trials, as ${format.trials}`}
          checked={trials}
          onChange={(event) => useExportChoices.setState({ trials: event.currentTarget.checked })}
        />
      )}
      <Group justify="space-between" wrap="nowrap">
        <Switch
          label="Export as a draft, without validating"
          checked={draft}
          onChange={(event) => setDraft(event.currentTarget.checked)}
        />
        <JobButton
          job={job}
          onStart={start}
          shortcut={transient ? undefined : shortcutOf('run')}
          disabled={!ready}
          flex="none"
          leftSection={<IconPackageExport size={14} />}
        >
          {draft ? 'Export draft' : action}
        </JobButton>
      </Group>
      {!waiting && <JobProgress job={job} />}
      <ErrorAlert error={job.error ?? error} mah={200} style={{ overflowY: 'auto' }} />
      {result && <ExportResult {...result} />}
    </Stack>
  );
}

import { Box, Checkbox, Group, Radio, Stack } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { count } from '#shared/format.ts';
import type { AppliedRule, Output, Span } from '#shared/rule.ts';
import type { Task } from '#shared/task.ts';
import { useJob } from '../api/job.ts';
import { JobDialog } from '../ui/job-dialog.tsx';
import { MustFields } from './must-fields.tsx';
import { type Entries, entriesOf, KINDS, type Kind, mustOf } from './musts.ts';
import classes from './rules.module.css';
import { setRule } from './store.ts';

const CONTEXT = 40;
const MOST_QUOTED = 400;

/** What a dialog is about: a selection, and the rule on it if that is being changed. */
export interface Target {
  output: Output;
  selection: Span;
  rule?: AppliedRule;
}

interface RuleDialogProps extends Target {
  task: Task;
  onClose(): void;
}

export function RuleDialog({ task, output, selection, rule, onClose }: RuleDialogProps): ReactNode {
  const selected = output.text.slice(selection.start, selection.end).trim();
  const [entries, setEntries] = useState(() => entriesOf(selected, rule?.must));
  const [column, setColumn] = useState(false);
  const [alike, setAlike] = useState(!!rule?.sharedWith);
  const [problem, setProblem] = useState<string>();
  const saving = useJob();

  function change(changed: Partial<Entries>): void {
    setEntries({ ...entries, ...changed });
    setProblem(undefined);
    saving.clearError();
  }

  function save(): void {
    const must = mustOf(entries);
    const reach = column ? 'column' : 'selection';
    const part = rule ? { rule: rule.id } : selection;
    if (typeof must === 'string') setProblem(must);
    else
      void saving.run((context) =>
        setRule(task, { place: output.place, selection: part, must, reach, alike }, context).then(onClose),
      );
  }

  return (
    <JobDialog
      title={`What must ${rule?.subject ?? 'this'} be?`}
      job={saving}
      long
      action="Set rule"
      onSubmit={save}
      onClose={onClose}
    >
      <Quote text={output.text} span={selection} />
      <Group align="start" wrap="nowrap">
        <Radio.Group aria-label="It must be" value={entries.be} onChange={(be) => change({ be: be as Kind })}>
          <Stack gap={7} w={220}>
            {Object.entries(KINDS).map(([be, { label }]) => (
              <Radio
                key={be}
                size="xs"
                value={be}
                label={label}
                styles={{ label: { fontSize: 'var(--mantine-font-size-sm)' } }}
                data-autofocus={be === entries.be || undefined}
              />
            ))}
          </Stack>
        </Radio.Group>
        <Box flex={1} mih={204}>
          <MustFields entries={entries} problem={problem} onChange={change} />
        </Box>
      </Group>
      {!rule && (
        <Checkbox
          label="For the whole column: this cell or field in every row or record"
          checked={column}
          onChange={(event) => setColumn(event.currentTarget.checked)}
        />
      )}
      {output.alike > 0 && (
        <Checkbox
          label={`Also in ${count(output.alike, 'other file')} like this one`}
          checked={alike}
          onChange={(event) => setAlike(event.currentTarget.checked)}
        />
      )}
    </JobDialog>
  );
}

/** A span, with the nearest of its line on either side. */
function Quote({ text, span: { start, end } }: { text: string; span: Span }): ReactNode {
  const inside = text.slice(start, end);
  const cut = inside.length > MOST_QUOTED;
  const before = text.slice(Math.max(0, start - CONTEXT), start).split('\n');
  const after = cut || inside.endsWith('\n') ? [] : text.slice(end, end + CONTEXT).split('\n');
  return (
    <pre className={classes.quote}>
      {before.at(-1)}
      <mark>{cut ? `${inside.slice(0, MOST_QUOTED)}…` : inside}</mark>
      {after[0]}
    </pre>
  );
}

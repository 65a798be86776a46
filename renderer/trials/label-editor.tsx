import { Badge, Select, Text, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Task } from '#shared/task.ts';
import { FailureMode, type Trial } from '#shared/trial.ts';
import { api } from '../api/client.ts';
import { showError } from '../api/errors.ts';
import classes from './transcript.module.css';
import { MODES, sourceOf } from './words.ts';

const OPTIONS = FailureMode.options.map((value) => ({ value, label: MODES[value].label }));

/** Why a trial failed, and who says so. Choosing a mode makes the label the expert's. */
export function LabelEditor({ task, trial: { id, label } }: { task: Task; trial: Trial }): ReactNode {
  const save = (mode: FailureMode, reason = ''): void =>
    void api.trial.label({ task: task.id, trial: id, mode, reason }).catch(showError);
  return (
    <div className={classes.label}>
      <Select
        aria-label="Why it failed"
        placeholder="Say why it failed"
        size="xs"
        w={220}
        maxDropdownHeight={360}
        comboboxProps={{ width: 350, position: 'bottom-start' }}
        data={OPTIONS}
        value={label?.mode ?? null}
        onChange={(mode) => mode && mode !== label?.mode && save(FailureMode.parse(mode))}
        renderOption={({ option }) => (
          <div>
            {option.label}
            <Text size="xs" c="dimmed">
              {MODES[FailureMode.parse(option.value)].about}
            </Text>
          </div>
        )}
      />
      {label && (
        <Badge color={label.by === 'model' ? 'violet' : 'gray'} title={sourceOf(label)}>
          {sourceOf(label)}
        </Badge>
      )}
      {label?.by === 'person' ? (
        <TextInput
          key={`${label.mode} ${label.reason}`}
          aria-label="Reason"
          placeholder="Your reason, if you like"
          size="xs"
          w="100%"
          defaultValue={label.reason}
          onKeyDown={({ key, currentTarget }) => key === 'Enter' && currentTarget.blur()}
          onBlur={({ currentTarget: { value } }) => value !== label.reason && save(label.mode, value)}
        />
      ) : (
        label && <Text w="100%">{label.reason}</Text>
      )}
    </div>
  );
}

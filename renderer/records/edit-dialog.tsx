import { Autocomplete, MultiSelect, NativeSelect, TagsInput, Text, Textarea, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { CallStep } from '#shared/calls.ts';
import { useJob } from '../api/job.ts';
import { JobDialog } from '../ui/job-dialog.tsx';
import type { EditField, EditForm, Values } from './edit-form.ts';
import { useViewing } from './viewing.ts';

type Value = string | string[];

interface EditDialogProps {
  form: EditForm;
  call(step: CallStep): Promise<void>;
  onClose(): void;
}

function initialOf({ initial, input, choices: [first] = [] }: EditField): Value {
  if (initial !== undefined || input !== 'choice') return initial ?? '';
  return typeof first === 'object' ? first.value : (first ?? '');
}

/** A call that is refused leaves it open, with what was typed. */
export function EditDialog({ form, call, onClose }: EditDialogProps): ReactNode {
  const { open } = useViewing();
  const [typed, setTyped] = useState(
    () => new Map(form.fields.map((field) => [field.name, initialOf(field)])),
  );
  const [submitted, setSubmitted] = useState(false);
  const job = useJob();
  const values: Values = {
    text: (name) => String(typed.get(name) ?? ''),
    list: (name) => [typed.get(name) || []].flat(),
  };
  const fields = form.fields.filter(({ when }) => when?.(values) ?? true);
  const isMissing = ({ name, required }: EditField): boolean => !!required && !values.text(name).trim();

  async function save(): Promise<void> {
    setSubmitted(true);
    if (fields.some(isMissing)) return;
    await job.run(async () => {
      await call(form.stepOf(values));
      if (form.opens) open?.(form.opens(values));
      onClose();
    });
  }

  return (
    <JobDialog title={form.title} job={job} action={form.verb} onSubmit={save} onClose={onClose}>
      {fields.map((field, index) => (
        <Input
          key={field.name}
          field={field}
          values={values}
          first={index === 0}
          error={submitted && isMissing(field) && 'This is needed.'}
          onChange={(value) => setTyped((before) => new Map(before).set(field.name, value))}
        />
      ))}
      <Text size="xs" c="dimmed">
        This is made with one of the solver's tools, and is a call like any other.
      </Text>
    </JobDialog>
  );
}

interface InputProps {
  field: EditField;
  values: Values;
  first: boolean;
  error: ReactNode;
  onChange(value: Value): void;
}

function Input({ field, values, first, error, onChange }: InputProps): ReactNode {
  const { name, label, description, input, choices: data = [] } = field;
  const common = { label, description, error, 'data-autofocus': first || undefined };
  const text = {
    ...common,
    value: values.text(name),
    onChange: (event: { currentTarget: { value: string } }) => onChange(event.currentTarget.value),
  };
  const several = { ...common, data, value: values.list(name), onChange };
  switch (input) {
    case 'long':
    case 'code': {
      const styles = {
        input: input === 'code' ? { fontFamily: 'var(--mantine-font-family-monospace)' } : {},
      };
      return (
        <Textarea {...text} autosize minRows={3} maxRows={12} spellCheck={input === 'long'} styles={styles} />
      );
    }
    case 'choice':
      return <NativeSelect {...text} data={data} />;
    case 'name':
      return <Autocomplete {...text} data={data} onChange={onChange} />;
    case 'choices':
      return <MultiSelect {...several} searchable limit={50} />;
    case 'names':
      return <TagsInput {...several} placeholder="Type one, then Enter" />;
    default:
      return <TextInput {...text} />;
  }
}

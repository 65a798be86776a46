import { TextInput, type TextInputProps } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { describeError } from '#shared/errors.ts';

interface SettingFieldProps extends Omit<TextInputProps, 'value'> {
  saved: string;
  /** If it rejects, the text stays in the field, with the reason. */
  onSave(text: string): Promise<void>;
}

/** Saves when it is left, or on Enter. Escape puts back what was saved. */
export function SettingField({ saved, onSave, ...props }: SettingFieldProps): ReactNode {
  const [typed, setTyped] = useState<string>();
  const [error, setError] = useState<string>();

  async function save(): Promise<void> {
    if (typed === undefined) return;
    try {
      await onSave(typed.trim());
      setTyped((now) => (now === typed ? undefined : now));
    } catch (failure) {
      setError(describeError(failure).message);
    }
  }

  function type(text: string | undefined): void {
    setTyped(text);
    setError(undefined);
  }

  return (
    <TextInput
      spellCheck={false}
      autoComplete="off"
      value={typed ?? saved}
      error={error}
      onChange={(event) => type(event.currentTarget.value)}
      onBlur={save}
      onKeyDown={({ key }) => {
        if (key === 'Enter') void save();
        if (key === 'Escape') type(undefined);
      }}
      {...props}
    />
  );
}

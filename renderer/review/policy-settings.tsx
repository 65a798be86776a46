import { Switch } from '@mantine/core';
import pLimit from 'p-limit';
import type { ReactNode } from 'react';
import { TaskwrightError } from '#shared/errors.ts';
import type { ReviewPolicy } from '#shared/review.ts';
import { api } from '../api/client.ts';
import { showError } from '../api/errors.ts';
import { useEngineEvent } from '../api/events.ts';
import { useQuery } from '../api/query.ts';
import { SettingField } from '../settings/setting-field.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';

const inTurn = pLimit(1);

/** The engine takes the policy whole, so each change builds on the last. */
function changePolicy(change: Partial<ReviewPolicy>): Promise<void> {
  return inTurn(async () => api.review.setPolicy({ ...(await api.review.policy()), ...change }));
}

export function PolicySettings(): ReactNode {
  const { data: policy, error, reload } = useQuery(() => api.review.policy(), []);
  useEngineEvent('tasks', reload);
  if (!policy) return <ErrorAlert error={error} />;
  const save = (change: Partial<ReviewPolicy>): Promise<void> => changePolicy(change).then(reload);

  async function saveApprovals(text: string): Promise<void> {
    if (!/^[1-9]\d{0,2}$/.test(text)) throw new TaskwrightError('bad-input', 'Give a whole number, from 1.');
    await save({ approvals: Number(text) });
  }

  return (
    <>
      <SettingField
        label="Approvals needed"
        inputMode="numeric"
        maw={220}
        saved={String(policy.approvals)}
        onSave={saveApprovals}
      />
      <Switch
        label="Exclude the author"
        description="An author's approval of their own task does not count."
        checked={policy.excludeAuthor}
        onChange={(event) => save({ excludeAuthor: event.currentTarget.checked }).catch(showError)}
      />
      <Switch
        label="Require confirmation"
        description="Someone must reach the expected result independently, in a trial or by solving blind."
        checked={policy.requireConfirmation}
        onChange={(event) => save({ requireConfirmation: event.currentTarget.checked }).catch(showError)}
      />
    </>
  );
}

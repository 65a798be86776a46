import { Badge, Button, isLightColor } from '@mantine/core';
import {
  type Icon,
  IconCircleCheck,
  IconCircleDot,
  IconCircleOff,
  IconGitMerge,
  IconGitPullRequest,
  IconGitPullRequestClosed,
  IconGitPullRequestDraft,
} from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Place } from '#shared/browse.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { api } from '../api/client.ts';
import { ifMissing, showError } from '../api/errors.ts';
import { useViewing } from '../records/viewing.ts';
import { type Issue, isPull, type Label } from './api.ts';
import classes from './github.module.css';

function stateOf(item: Issue) {
  if (isPull(item)) {
    if (item.merged_at) return { word: 'Merged', color: 'violet', Picture: IconGitMerge };
    if (item.state === 'closed') return { word: 'Closed', color: 'red', Picture: IconGitPullRequestClosed };
    if (item.draft) return { word: 'Draft', color: 'gray', Picture: IconGitPullRequestDraft };
    return { word: 'Open', color: 'green', Picture: IconGitPullRequest };
  }
  if (item.state === 'open') return { word: 'Open', color: 'green', Picture: IconCircleDot };
  if (item.state_reason === 'not_planned')
    return { word: 'Not planned', color: 'gray', Picture: IconCircleOff };
  if (item.state_reason === 'duplicate') return { word: 'Duplicate', color: 'gray', Picture: IconCircleOff };
  return { word: 'Closed', color: 'violet', Picture: IconCircleCheck };
}

export function StateIcon({ item }: { item: Issue }): ReactNode {
  const { word, color, Picture } = stateOf(item);
  return <Picture size={16} role="img" aria-label={word} color={`var(--mantine-color-${color}-text)`} />;
}

export function StateBadge({ item }: { item: Issue }): ReactNode {
  const { word, color, Picture } = stateOf(item);
  return (
    <Badge
      role="status"
      variant="filled"
      size="md"
      radius="xl"
      flex="none"
      color={`${color}.8`}
      leftSection={<Picture size={14} />}
    >
      {word}
    </Badge>
  );
}

export function LabelChip({ label: { name, color, description } }: { label: Label }): ReactNode {
  const background = /^[0-9a-f]{6}$/i.test(color) ? `#${color}` : '#ededed';
  return (
    <span
      className={classes.label}
      title={description ? `${name}: ${description}` : name}
      style={{ background, color: isLightColor(background, 0.3) ? '#000' : '#fff' }}
    >
      {name}
    </span>
  );
}

/** A twin's clock is its own, so "5 min ago" would mean nothing. */
export function Day({ at }: { at: string }): ReactNode {
  return (
    <time dateTime={at} title={at}>
      {new Date(at).toLocaleDateString('en-US', { dateStyle: 'medium', timeZone: 'UTC' })}
    </time>
  );
}

async function pathOf(at: Place, number: number): Promise<string> {
  for (const path of ['issues', 'pulls']) {
    const items = await api.browse.children({ at, path }).catch(ifMissing);
    const item = items?.find(({ name }) => name.startsWith(`#${number} `));
    if (item) return item.path;
  }
  throw new TaskwrightError('not-found', `This state has no issue or pull request #${number}.`);
}

/** Opens an issue or a pull request. */
export function useOpenItem(): (number: number) => void {
  const { at, open } = useViewing();
  return (number) => void pathOf(at, number).then(open, showError);
}

/** Opens a part of the repository that has no section of its own. */
export function GoTo({
  path,
  icon: Picture,
  children,
}: {
  path: string;
  icon: Icon;
  children: string;
}): ReactNode {
  const { open } = useViewing();
  return (
    <Button
      size="compact-xs"
      variant="default"
      flex="none"
      leftSection={<Picture size={14} />}
      onClick={() => open?.(path)}
    >
      {children}
    </Button>
  );
}

import { useForceUpdate, useInterval } from '@mantine/hooks';
import type { ReactNode } from 'react';

const MINUTE = 60_000;

function describeAge(date: Date): string {
  const minutes = Math.floor((Date.now() - date.getTime()) / MINUTE);
  if (minutes < 1) return 'just now';
  if (minutes < 60) return `${minutes} min ago`;
  if (minutes < 24 * 60) return `${Math.floor(minutes / 60)} h ago`;
  return date.toLocaleDateString('en-US', { dateStyle: 'medium' });
}

/** A moment given in ISO 8601, as "5 min ago", with the exact time on hover. */
export function TimeAgo({ at }: { at: string }): ReactNode {
  useInterval(useForceUpdate(), MINUTE, { autoInvoke: true });
  const date = new Date(at);
  return (
    <time dateTime={at} title={date.toLocaleString()}>
      {describeAge(date)}
    </time>
  );
}

import { Text, Tooltip } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Usage } from '#shared/chat.ts';
import { formatDollars, formatTokens } from '#shared/format.ts';

/** What a chat has used. */
export function UsageNote({ usage: { input, output, estimated, cost } }: { usage: Usage }): ReactNode {
  if (input + output === 0) return null;
  const detail = [
    `${input.toLocaleString('en-US')} sent and ${output.toLocaleString('en-US')} received in this chat.`,
    estimated && 'These are estimates: the endpoint gave no count.',
    cost === undefined && 'Give the model a price in Settings to see the cost.',
  ];
  return (
    <Tooltip label={detail.filter(Boolean).join(' ')} multiline maw={300}>
      <Text size="xs" c="dimmed">
        {estimated && '~'}
        {formatTokens(input + output)}
        {cost !== undefined && ` · ${formatDollars(cost)}`}
      </Text>
    </Tooltip>
  );
}

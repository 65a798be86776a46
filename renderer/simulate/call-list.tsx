import { Badge, Code, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { Recording } from '#shared/servers.ts';
import { VirtualList } from '../ui/virtual-list.tsx';
import classes from './simulate.module.css';

type Listed = Pick<Recording, 'tool' | 'arguments' | 'corruption' | 'opening'> &
  Partial<Pick<Recording, 'result'>>;

/** Calls in their order, and below them the whole of the one that is chosen. */
export function CallList({ label, calls }: { label: string; calls: readonly Listed[] }): ReactNode {
  const [selected, select] = useState<number>();
  const chosen = selected === undefined ? undefined : calls[selected];
  return (
    <>
      <VirtualList
        label={label}
        items={[...calls.entries()]}
        keyOf={([at]) => String(at)}
        rowHeight={26}
        selected={selected?.toString()}
        onSelect={([at]) => select(at)}
      >
        {([, { tool, arguments: args, corruption, opening, result }]) => (
          <>
            <Text size="xs" w={110} flex="none" c={corruption ? 'yellow' : 'dimmed'}>
              {corruption?.replace('-', ' ') ?? (opening ? 'opening' : 'valid')}
            </Text>
            <Text size="xs" ff="monospace" flex={1} truncate>
              <b>{tool}</b> {JSON.stringify(args)}
            </Text>
            {result?.failed && (
              <Badge color="red" flex="none">
                failed
              </Badge>
            )}
          </>
        )}
      </VirtualList>
      {chosen && (
        <Code block flex="none" mah="30%" className={classes.verbatim}>
          {[JSON.stringify(chosen.arguments, null, 2), chosen.result?.text].filter(Boolean).join('\n\n')}
        </Code>
      )}
    </>
  );
}

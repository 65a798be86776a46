import { Box, Table, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Gave } from '#shared/behaviour.ts';

/** What a behaviour gave on the solved state. */
export function GaveView({ gave: { summary, grids } }: { gave: Gave }): ReactNode {
  return (
    <Box role="status" aria-label="What it gave" mah={170} style={{ overflow: 'auto' }}>
      <Text size="sm" fw={600}>
        {summary}
      </Text>
      {grids.map(({ title, columns, rows }) => (
        <Table
          key={title}
          captionSide="top"
          fz="xs"
          verticalSpacing={2}
          style={{ whiteSpace: 'nowrap' }}
          styles={{ caption: { textAlign: 'left', margin: '6px 0 0' } }}
          data={{ caption: title, head: columns, body: rows.map((row) => row.map((cell) => cell ?? 'NULL')) }}
        />
      ))}
    </Box>
  );
}

import { Box, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { count } from '#shared/format.ts';
import { SolverBrief } from '../trials/solver-brief.tsx';

export function Preview({ text }: { text: string }): ReactNode {
  return (
    <Box px="md" py="sm" maw={820}>
      {text.trim() ? (
        <SolverBrief instruction={text} />
      ) : (
        <Text c="dimmed">The instruction is all that the solver is told. It is Markdown.</Text>
      )}
    </Box>
  );
}

export function WordCount({ text }: { text: string }): ReactNode {
  return (
    <Text size="xs" c="dimmed" pr={6}>
      {count(text.match(/\S+/g)?.length ?? 0, 'word')}
    </Text>
  );
}

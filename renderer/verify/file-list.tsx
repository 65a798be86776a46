import { Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { formatBytes } from '#shared/format.ts';
import {
  INSTRUCTION_FILE,
  REQUIREMENTS_FILE,
  SCRIPT_FILE,
  SOLUTION_FILE,
  type Task,
  VERIFIER_FILE,
} from '#shared/task.ts';
import { Pane } from '../ui/pane.tsx';
import { VirtualList } from '../ui/virtual-list.tsx';

const NOT_SIDE_FILES = [INSTRUCTION_FILE, REQUIREMENTS_FILE, SCRIPT_FILE, SOLUTION_FILE, VERIFIER_FILE];
const ROW_HEIGHT = 28;
const MOST_IN_SIGHT = 2.5;

interface FileListProps {
  task: Task;
  open: string;
  onOpen(name: string): void;
}

/** The verifier and its side files. Nothing is shown if it has none. */
export function FileList({ task, open, onOpen }: FileListProps): ReactNode {
  const sideFiles = Object.keys(task.files).filter((name) => !NOT_SIDE_FILES.includes(name));
  if (sideFiles.length === 0) return null;
  const names = [VERIFIER_FILE, ...sideFiles.sort()];
  return (
    <Stack flex="none" style={{ borderTop: '1px solid var(--tw-border)' }}>
      <Pane title="Files">
        <Stack h={Math.min(names.length, MOST_IN_SIGHT) * ROW_HEIGHT} flex="none">
          <VirtualList
            label="Files"
            items={names}
            keyOf={String}
            rowHeight={ROW_HEIGHT}
            selected={open}
            onSelect={onOpen}
          >
            {(name) => (
              <>
                <Text flex={1} truncate>
                  {name}
                </Text>
                <Text c="dimmed" size="xs">
                  {formatBytes(task.files[name]?.size ?? 0)}
                </Text>
              </>
            )}
          </VirtualList>
        </Stack>
      </Pane>
    </Stack>
  );
}

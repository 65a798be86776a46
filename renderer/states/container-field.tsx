import { Autocomplete, type AutocompleteProps, Loader, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { CONTAINER_SCHEME, type RunningContainer } from '#shared/container.ts';
import { api } from '../api/client.ts';
import { useQuery } from '../api/query.ts';

type Holding = 'folder' | 'database';

/** The likeliest sources first. A folder's path is for the user to finish. */
function sourcesIn(containers: RunningContainer[], holding: Holding): [source: string, RunningContainer][] {
  if (holding === 'database') {
    return containers
      .toSorted((a, b) => Number(b.postgres) - Number(a.postgres))
      .map((each) => [CONTAINER_SCHEME + each.name, each]);
  }
  return containers.flatMap((each) =>
    [...each.mounts, '/'].map((path): [string, RunningContainer] => [
      `${CONTAINER_SCHEME}${each.name}:${path}`,
      each,
    ]),
  );
}

/** A source in a container: picked from those that run, or typed. */
export function ContainerField({
  holding,
  error,
  ...field
}: AutocompleteProps & { holding: Holding }): ReactNode {
  const listed = useQuery((signal) => api.system.containers(undefined, { signal }), []);
  const sources = new Map(sourcesIn(listed.data?.containers ?? [], holding));
  const none = listed.data && sources.size === 0 && !field.value && 'No container is running.';
  return (
    <Autocomplete
      {...field}
      autoFocus
      spellCheck={false}
      error={listed.error?.message || none || error}
      rightSection={listed.loading && <Loader size="xs" />}
      data={[...sources.keys()]}
      onFocus={() => listed.loading || listed.reload()}
      renderOption={({ option: { value } }) => (
        <div style={{ minWidth: 0 }}>
          <Text size="sm" truncate>
            {value}
          </Text>
          <Text size="xs" c="dimmed" truncate>
            {sources.get(value)?.image}, {sources.get(value)?.status}
          </Text>
        </div>
      )}
    />
  );
}

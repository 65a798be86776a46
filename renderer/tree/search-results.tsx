import { Button, Group, Highlight, Loader, Text } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { IconSearch } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import type { Match } from '#shared/browse.ts';
import { count } from '#shared/format.ts';
import { parentOf } from '#shared/paths.ts';
import { api } from '../api/client.ts';
import { useQuery } from '../api/query.ts';
import { EmptyState } from '../ui/empty-state.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { VirtualList } from '../ui/virtual-list.tsx';
import { ItemIcon } from './item-icon.tsx';
import { choose, type Tree } from './store.ts';
import { WORDS } from './words.ts';

const LIMIT = 1000;
/** How much of a line is kept before the match, so that a narrow pane still shows the match. */
const LEAD = 10;

export function SearchResults({ tree }: { tree: Tree }): ReactNode {
  const { at, revision, cursor, shape, query: typed } = useStore(tree);
  const [query] = useDebouncedValue(typed.trim(), 150);
  const { data, error, loading } = useQuery(
    (signal) => api.browse.search({ at, query, limit: LIMIT }, { signal }),
    [at, query, revision],
  );
  const clear = (): void => tree.setState({ query: '' });

  if (error) return <ErrorAlert error={error} m="xs" />;
  if (data?.matches.length === 0 && !loading) {
    return (
      <EmptyState
        icon={IconSearch}
        title="Nothing matches"
        actions={
          <Button variant="default" onClick={clear}>
            Show everything
          </Button>
        }
      >
        {WORDS[shape ?? 'files'].searched}
      </EmptyState>
    );
  }
  const matches = data?.matches ?? [];
  return (
    <>
      <Group role="status" gap={6} px="sm" pb={4} fz="xs" c="dimmed">
        {loading && <Loader size={10} />}
        {loading
          ? 'Searching…'
          : `${data?.truncated ? 'The first ' : ''}${count(matches.length, 'match', 'matches')}`}
      </Group>
      <VirtualList
        label="Matches"
        items={matches}
        keyOf={({ item }) => item.path}
        rowHeight={42}
        selected={cursor}
        onSelect={({ item, excerpt }) =>
          choose(tree, item, { [excerpt?.row ? 'row' : 'line']: excerpt?.line })
        }
        onOpen={({ item }) => item.kind === 'folder' && clear()}
      >
        {(match) => <MatchRow match={match} query={query} />}
      </VirtualList>
    </>
  );
}

function MatchRow({ match: { item, excerpt }, query }: { match: Match; query: string }): ReactNode {
  const start = (excerpt?.text.toLowerCase().indexOf(query.toLowerCase()) ?? 0) - LEAD;
  const detail = excerpt
    ? `${excerpt.row ? 'Row ' : ''}${excerpt.line}: ${start > 0 ? `…${excerpt.text.slice(start)}` : excerpt.text}`
    : parentOf(item.path) || 'Top folder';
  const highlight = {
    highlight: query,
    highlightStyles: { background: 'rgb(235 192 84 / 35%)', color: 'inherit' },
  };
  return (
    <>
      <ItemIcon item={item} />
      <div style={{ minWidth: 0 }} title={item.path}>
        <Group gap={6} wrap="nowrap" align="baseline">
          <Highlight {...highlight} truncate lh={1.35} flex="none" maw="100%">
            {item.name}
          </Highlight>
          {excerpt && (
            <Text size="xs" c="dimmed" truncate="start">
              <bdi>{parentOf(item.path)}</bdi>
            </Text>
          )}
        </Group>
        <Highlight {...highlight} truncate size="xs" c="dimmed">
          {detail}
        </Highlight>
      </div>
    </>
  );
}

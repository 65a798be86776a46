import { Button, Text } from '@mantine/core';
import { IconWorld } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import type { CallStep } from '#shared/calls.ts';
import { count } from '#shared/format.ts';
import type { PageNode, PageView } from '#shared/page.ts';
import { useJob } from '../api/job.ts';
import { applyCall } from '../sandbox/drafts.ts';
import { useSandbox } from '../sandbox/store.ts';
import { EmptyState } from '../ui/empty-state.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { Loading } from '../ui/loading.tsx';
import { Split } from '../ui/split.tsx';
import { browserStep, elementOf, optionsOf, takesValue } from './acts.ts';
import { AddressBar } from './address-bar.tsx';
import { Picture } from './picture.tsx';
import { SnapshotList } from './snapshot-list.tsx';
import { usePage } from './use-page.ts';
import { FieldBar, WaitingBar } from './value-bar.tsx';
import classes from './website.module.css';

/** The page in the sandbox's browser. Whatever is done to it is a call of the solver's own tools. */
export function WebsiteViewer({ sandbox, startUrl }: { sandbox: string; startUrl: string }): ReactNode {
  const { page, error, stale, look } = usePage(sandbox);
  const misses = useSandbox(({ calls }) => calls.at(-1)?.result.misses);
  const job = useJob();
  const busy = job.running || stale;
  const act = (step: CallStep): void => void job.run(() => applyCall(step));
  return (
    <section className={classes.viewer} aria-label="Browser" aria-busy={busy}>
      <AddressBar page={page} startUrl={startUrl} busy={job.running} act={act} look={look} />
      <ErrorAlert error={job.error ?? error} radius={0} mah={96} style={{ overflow: 'auto' }} />
      {misses && (
        <Text role="status" size="xs" className={classes.misses} title={misses.join('\n')} truncate>
          This copy of the site has no answer to {count(misses.length, 'request')}: {misses.join(', ')}
        </Text>
      )}
      {page === undefined && <Loading>Starting the browser…</Loading>}
      {page === null && (
        <EmptyState
          icon={IconWorld}
          title="No page is open"
          actions={
            <Button loading={job.running} onClick={() => act(browserStep('navigate', { url: startUrl }))}>
              Open the site
            </Button>
          }
        >
          Each click, and all that you type, is done through the solver's own tools and can be recorded.
        </EmptyState>
      )}
      {page?.waiting && <WaitingBar waiting={page.waiting} act={act} />}
      {page?.picture && (
        <OpenPage key={page.url} nodes={page.nodes} picture={page.picture} busy={busy} act={act} />
      )}
    </section>
  );
}

interface OpenPageProps extends Pick<Required<PageView>, 'nodes' | 'picture'> {
  /** What is shown is about to change, so nothing may be done to it. */
  busy: boolean;
  act(step: CallStep): void;
}

function OpenPage({ nodes, picture, busy, act }: OpenPageProps): ReactNode {
  const [selected, select] = useState(-1);
  const [asked, ask] = useState<PageNode['target']>();
  const field = asked ? nodes.find(({ target }) => target === asked) : undefined;

  function finish(step: CallStep): void {
    if (busy) return;
    ask(undefined);
    act(step);
  }

  function use(index: number): void {
    const [node, element] = [nodes[index], elementOf(nodes, index)];
    if (!node || !element) return;
    select(index);
    const ref = element.target;
    if (node.role === 'option' && optionsOf(nodes, element).includes(node.name))
      finish(browserStep('select_option', { ref, values: [node.name] }));
    else if (takesValue(element)) ask(ref);
    else finish(browserStep('click', { ref }));
  }

  function hover(index: number): void {
    const element = elementOf(nodes, index);
    if (element) finish(browserStep('hover', { ref: element.target }));
  }

  return (
    <>
      <Split
        id="website"
        side="right"
        size="34%"
        aside={<SnapshotList nodes={nodes} selected={selected} onSelect={select} onOpen={use} />}
      >
        <Picture
          picture={picture}
          nodes={nodes}
          marked={elementOf(nodes, selected)}
          onClick={use}
          onHover={hover}
        />
      </Split>
      {field && (
        <FieldBar
          key={asked}
          field={field}
          options={optionsOf(nodes, field)}
          act={finish}
          onClose={() => ask(undefined)}
        />
      )}
    </>
  );
}

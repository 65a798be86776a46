import { Button } from '@mantine/core';
import { IconTerminal2 } from '@tabler/icons-react';
import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useCallback, useEffect, useRef, useState } from 'react';
import type { Call } from '#shared/calls.ts';
import { useWords } from '../sandbox/store.ts';
import { EmptyState } from '../ui/empty-state.tsx';
import { CallCard } from './call-card.tsx';
import classes from './console.module.css';
import { setCallDraft } from './store.ts';

const FOLDED_HEIGHT = 32;

/** Newest first, so that a result appears beside the form that asked for it. */
export function CallLog({ calls }: { calls: readonly Call[] }): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const [toggled, setToggled] = useState<Record<number, boolean>>({});
  const { howToChange } = useWords();
  const callAt = useCallback((index: number) => calls[calls.length - 1 - index] as Call, [calls]);
  const inSight = useVirtualizer({
    count: calls.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => callAt(index).id, [callAt]),
    estimateSize: () => FOLDED_HEIGHT,
    // In a hidden tab, every card measures nothing.
    measureElement: (card) => card.getBoundingClientRect().height || FOLDED_HEIGHT,
    overscan: 6,
  });

  // The agent's calls do not pull the log away from what is being read.
  const ownLatest = calls.findLast(({ actor }) => actor.kind === 'person')?.id;
  useEffect(() => {
    if (ownLatest !== undefined) scroller.current?.scrollTo({ top: 0 });
  }, [ownLatest]);

  return (
    <div ref={scroller} className={classes.log} role="log" aria-label="Calls" aria-live="off">
      {calls.length === 0 && (
        <EmptyState icon={IconTerminal2} title="No calls yet">
          {howToChange} The agent's calls show here too.
        </EmptyState>
      )}
      <div className={classes.cards} style={{ height: inSight.getTotalSize() }}>
        {inSight.getVirtualItems().map(({ index, start }) => {
          const call = callAt(index);
          return (
            <div key={call.id} ref={inSight.measureElement} data-index={index} style={{ top: start }}>
              <CallCard
                call={call}
                open={toggled[call.id] ?? index === 0}
                onToggle={(open) => setToggled({ ...toggled, [call.id]: open })}
                actions={
                  <Button
                    size="compact-xs"
                    variant="subtle"
                    w="fit-content"
                    onClick={() => setCallDraft({ tool: call.tool, arguments: call.arguments })}
                  >
                    Copy to the form
                  </Button>
                }
              />
            </div>
          );
        })}
      </div>
    </div>
  );
}

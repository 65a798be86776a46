import { type Icon, IconChecklist, IconEyeCheck, IconSettings, IconStack2 } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useQueue } from '../review/queue-store.ts';
import { showQueue, showTaskList, showView, useNavigation, type View } from './navigation.ts';
import classes from './studio.module.css';

const ITEMS: { view: View; label: string; icon: Icon }[] = [
  { view: 'tasks', label: 'Tasks', icon: IconChecklist },
  { view: 'states', label: 'States', icon: IconStack2 },
  { view: 'review', label: 'Review', icon: IconEyeCheck },
  { view: 'settings', label: 'Settings', icon: IconSettings },
];

/** These views lead back to their open task, and from there to their list. */
const LISTS: Partial<Record<View, () => void>> = { tasks: showTaskList, review: showQueue };

export function Rail(): ReactNode {
  const current = useNavigation(({ view }) => view);
  const queued = useQueue().queue?.ready.length;
  const go = (view: View): void => (view === current ? LISTS[view]?.() : showView(view));
  return (
    <nav className={classes.rail} aria-label="Views" data-pane>
      {ITEMS.map(({ view, label, icon: Picture }) => (
        <button
          key={view}
          type="button"
          className={classes.railItem}
          aria-current={view === current ? 'page' : undefined}
          onClick={() => go(view)}
        >
          <Picture size={20} />
          {label}
          {view === 'review' && !!queued && (
            <span className={classes.railCount}>{queued > 99 ? '99+' : queued}</span>
          )}
        </button>
      ))}
    </nav>
  );
}

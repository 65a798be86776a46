import { type Icon, IconChecklist, IconSettings, IconStack2 } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { showTaskList, showView, useNavigation, type View } from './navigation.ts';
import classes from './studio.module.css';

const ITEMS: { view: View; label: string; icon: Icon }[] = [
  { view: 'tasks', label: 'Tasks', icon: IconChecklist },
  { view: 'states', label: 'States', icon: IconStack2 },
  { view: 'settings', label: 'Settings', icon: IconSettings },
];

export function Rail(): ReactNode {
  const current = useNavigation(({ view }) => view);
  // Tasks leads back to the open task, and from there to the list.
  const go = (view: View): void =>
    view === 'tasks' && current === 'tasks' ? showTaskList() : showView(view);
  return (
    <nav className={classes.rail} aria-label="Views">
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
        </button>
      ))}
    </nav>
  );
}

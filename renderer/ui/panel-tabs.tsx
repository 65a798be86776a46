import { Badge, Tabs } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './panel-tabs.module.css';

export interface PanelTab<Id extends string> {
  id: Id;
  label: string;
  /** A count to show beside the label. Zero shows nothing. */
  count?: number;
  /** Shown at the end of the tab list while this tab is active. */
  actions?: ReactNode;
  content: ReactNode;
}

interface PanelTabsProps<Id extends string> {
  tabs: readonly PanelTab<Id>[];
  active: Id;
  onChange(id: Id): void;
}

/** Tabs that fill their space. A hidden tab stays mounted, so a half-filled form is kept. */
export function PanelTabs<Id extends string>({ tabs, active, onChange }: PanelTabsProps<Id>): ReactNode {
  return (
    <Tabs
      unstyled
      keepMountedMode="display-none"
      classNames={classes}
      value={active}
      onChange={(id) => onChange(id as Id)}
    >
      <div className={classes.bar}>
        <Tabs.List>
          {tabs.map(({ id, label, count }) => (
            <Tabs.Tab key={id} value={id}>
              {label}
              {!!count && (
                <Badge component="span" color="gray" px={5}>
                  {count.toLocaleString('en-US')}
                </Badge>
              )}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        {tabs.find(({ id }) => id === active)?.actions}
      </div>
      {tabs.map(({ id, content }) => (
        <Tabs.Panel key={id} value={id}>
          {content}
        </Tabs.Panel>
      ))}
    </Tabs>
  );
}

import type { ReactNode } from 'react';
import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels';
import classes from './split.module.css';

interface SplitProps {
  /** Sizes are remembered under this name. */
  id: string;
  /** Where `aside` goes. */
  side: 'left' | 'right' | 'bottom';
  /** Without it, the children fill the space, and keep their state. */
  aside: ReactNode;
  /** Pixels, or a percentage such as "40%". */
  size: number | string;
  minSize?: number;
  children: ReactNode;
}

/** A main area with a resizable one beside or below it. Both are flex columns. */
export function Split({ id, side, aside, size, minSize = 160, children }: SplitProps): ReactNode {
  const [mainId, asideId] = [`${id}-main`, `${id}-aside`];
  const order = side === 'left' ? [asideId, mainId] : [mainId, asideId];
  const layout = useDefaultLayout({
    id,
    panelIds: aside ? order : [mainId],
    storage: sessionStorage,
    onlySaveAfterUserInteractions: true,
  });
  const handle = <Separator className={classes.handle} aria-label={`Resize the ${side} panel`} />;
  const panel = (
    <Panel
      id={asideId}
      className={classes.panel}
      defaultSize={size}
      minSize={minSize}
      groupResizeBehavior={typeof size === 'number' ? 'preserve-pixel-size' : 'preserve-relative-size'}
    >
      {aside}
    </Panel>
  );
  return (
    <Group
      className={classes.group}
      orientation={side === 'bottom' ? 'vertical' : 'horizontal'}
      defaultLayout={layout.defaultLayout}
      onLayoutChanged={layout.onLayoutChanged}
    >
      {aside && side === 'left' && panel}
      {aside && side === 'left' && handle}
      <Panel id={mainId} className={classes.panel} minSize="20%">
        {children}
      </Panel>
      {aside && side !== 'left' && handle}
      {aside && side !== 'left' && panel}
    </Group>
  );
}

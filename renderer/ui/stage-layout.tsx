import type { ReactNode } from 'react';
import { Split } from './split.tsx';
import classes from './stage-layout.module.css';

interface StageLayoutProps {
  /** Panel sizes are remembered under this name. */
  id: string;
  /** A `NextStep`. */
  nextStep?: ReactNode;
  sidebar?: ReactNode;
  /** Usually `PanelTabs`. */
  bottom?: ReactNode;
  /** Its share of the height, until the expert drags it. */
  bottomSize?: string;
  /** The editor. */
  children: ReactNode;
}

/** The next step, over a sidebar and an editor with a panel below it. Every slot is a flex column. */
export function StageLayout({
  id,
  nextStep,
  sidebar,
  bottom,
  bottomSize = '42%',
  children,
}: StageLayoutProps): ReactNode {
  return (
    <>
      {nextStep}
      <Split
        id={`${id}-sidebar`}
        side="left"
        size={250}
        aside={sidebar && <div className={classes.sidebar}>{sidebar}</div>}
      >
        <Split id={`${id}-bottom`} side="bottom" size={bottomSize} minSize={34} aside={bottom}>
          {children}
        </Split>
      </Split>
    </>
  );
}

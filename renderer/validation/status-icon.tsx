import {
  type Icon,
  IconAlertTriangleFilled,
  IconCircleCheckFilled,
  IconCircleMinus,
  IconCircleXFilled,
} from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { GateStatus } from '#shared/report.ts';
import classes from './validation.module.css';

const ICONS: Record<GateStatus, Icon> = {
  pass: IconCircleCheckFilled,
  warn: IconAlertTriangleFilled,
  fail: IconCircleXFilled,
  skipped: IconCircleMinus,
};

export function StatusIcon({ status }: { status: GateStatus }): ReactNode {
  const Picture = ICONS[status];
  return <Picture size={15} className={classes.icon} data-status={status} />;
}

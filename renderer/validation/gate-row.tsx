import {
  type Icon,
  IconAlertTriangleFilled,
  IconCircleCheckFilled,
  IconCircleMinus,
  IconCircleXFilled,
} from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { count } from '#shared/format.ts';
import { detailsOf, type GateResult, type GateStatus } from '#shared/report.ts';
import classes from './gates.module.css';

const ICONS: Record<GateStatus, Icon> = {
  pass: IconCircleCheckFilled,
  warn: IconAlertTriangleFilled,
  fail: IconCircleXFilled,
  skipped: IconCircleMinus,
};

export function GateRow({ gate }: { gate: GateResult }): ReactNode {
  const { name, status, message } = gate;
  const evidence = detailsOf(gate);
  const Picture = ICONS[status];
  return (
    <li className={classes.gate} data-status={status} aria-label={`${name}: ${status}`}>
      <Picture size={16} className={classes.icon} />
      <span className={classes.name}>{name}</span>
      <span className={classes.status}>{status}</span>
      <p className={classes.message}>{message}</p>
      {evidence.length > 0 && (
        <details className={classes.evidence} open={status === 'fail' || status === 'warn'}>
          <summary>{count(evidence.length, 'detail')}</summary>
          <ul>
            {[...new Set(evidence)].map((detail) => (
              <li key={detail}>{detail}</li>
            ))}
          </ul>
        </details>
      )}
    </li>
  );
}

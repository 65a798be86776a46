import { Badge, Text } from '@mantine/core';
import { type Icon, IconAlertTriangle, IconCheck, IconPoint, IconX } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import type { Verdict } from '#shared/verdict.ts';
import { Pane } from '../ui/pane.tsx';
import { VirtualList } from '../ui/virtual-list.tsx';
import { type Finding, LABELS, type Outcome, toneOf, WANTED } from './findings.ts';
import { type Results, STATES, type StateName } from './store.ts';
import type { Jump } from './verifier-editor.tsx';
import classes from './verify.module.css';

const ICONS: Record<Verdict, Icon> = { pass: IconCheck, fail: IconX, error: IconAlertTriangle };

interface CheckListProps {
  findings: Finding[];
  results: Results | undefined;
  stale: boolean;
  onJump(jump: Jump): void;
}

export function CheckList({ findings, results, stale, onJump }: CheckListProps): ReactNode {
  const [selected, setSelected] = useState<string>();
  const go = ({ key, line }: Finding, focus: boolean): void => {
    setSelected(key);
    if (line) onJump({ line, focus });
  };
  return (
    <Pane title="Checks" actions={stale && <Badge color="yellow">Stale</Badge>}>
      <div className={classes.results} data-stale={stale || undefined}>
        <div className={classes.verdicts}>
          {STATES.map((state) => (
            <VerdictCard key={state} state={state} results={results} />
          ))}
        </div>
        {findings.length > 0 ? (
          <VirtualList
            label="Checks"
            items={findings}
            keyOf={({ key }) => key}
            rowHeight={28}
            selected={selected}
            onSelect={(finding) => go(finding, false)}
            onOpen={(finding) => go(finding, true)}
          >
            {(finding) => (
              <>
                <Text flex={1} truncate title={finding.name}>
                  {finding.name}
                </Text>
                {STATES.map((state) => (
                  <OutcomeIcon key={state} state={state} outcome={finding[state]} />
                ))}
              </>
            )}
          </VirtualList>
        ) : (
          <Text c="dimmed" p="sm">
            {results
              ? 'This verifier names no checks, so its output says why it fails. To list checks here, print '
              : 'A run lists each check that the verifier prints as '}
            <code>PASS name</code> or <code>FAIL name: why</code>.
          </Text>
        )}
      </div>
    </Pane>
  );
}

function VerdictCard({ state, results }: { state: StateName; results: Results | undefined }): ReactNode {
  const verdict = results?.[state]?.verdict;
  const right = verdict === WANTED[state];
  return (
    <output
      className={classes.verdict}
      aria-label={LABELS[state]}
      data-tone={verdict && (right ? 'good' : 'bad')}
    >
      <span>{LABELS[state]}</span> <b>{verdict ?? (results ? 'no solution' : 'not run')}</b>{' '}
      <span>{right ? 'as it should' : `should ${WANTED[state]}`}</span>
    </output>
  );
}

function OutcomeIcon({ state, outcome }: { state: StateName; outcome: Outcome | undefined }): ReactNode {
  const Picture = outcome ? ICONS[outcome.status] : IconPoint;
  const label = `${LABELS[state]}: ${outcome?.status ?? 'not run'}`;
  return (
    <span
      role="img"
      className={classes.outcome}
      aria-label={label}
      title={[label, outcome?.message].filter(Boolean).join('\n')}
      data-tone={outcome && toneOf(state, outcome.status)}
    >
      <Picture size={16} />
    </span>
  );
}

import { Anchor, Text } from '@mantine/core';
import { type ReactNode, useEffect, useRef } from 'react';
import { isLinked } from '#shared/requirement.ts';
import { checksInFocus, useRequirements } from '../requirements/store.ts';
import { RULES } from '../rules/rule-editor.tsx';
import { Pane } from '../ui/pane.tsx';
import { StatusIcon } from '../validation/status-icon.tsx';
import { type Finding, LABELS } from './findings.ts';
import classes from './in-words.module.css';
import { revealPane } from './reveal.ts';
import { descriptionsIn } from './source.ts';
import { STATES } from './store.ts';

interface InWordsProps {
  source: string;
  findings: Finding[];
  stale: boolean;
  actions: ReactNode;
}

/** A drafted verifier, for someone who reads no Python: what each check says of itself, and what it is for. */
export function InWords({ source, findings, stale, actions }: InWordsProps): ReactNode {
  const descriptions = descriptionsIn(source);
  return (
    <Pane title="Verifier" actions={actions}>
      <Text c="dimmed" size="xs" px="sm" py="xs">
        An attempt passes if all of these hold.{' '}
        <Anchor component="button" inherit onClick={() => revealPane(RULES)}>
          Say what may differ
        </Anchor>
      </Text>
      <ul className={classes.checks} aria-label="Checks in words">
        {findings.map((finding) => (
          <Check key={finding.key} finding={finding} says={descriptions.get(finding.name)} stale={stale} />
        ))}
      </ul>
    </Pane>
  );
}

function Check({ finding, says, stale }: { finding: Finding; says?: string; stale: boolean }): ReactNode {
  const { name, solved } = finding;
  const state = useRequirements();
  const check = state.coverage?.checks.find((each) => each.name === name);
  const served = state.coverage?.requirements.filter(({ id }) => check && isLinked(check, id)) ?? [];
  const inFocus = checksInFocus(state).findIndex((each) => each.name === name);
  const element = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (inFocus === 0) element.current?.scrollIntoView({ block: 'nearest' });
  }, [inFocus]);

  const crashed = STATES.some((each) => finding[each]?.status === 'error');
  const status = crashed ? 'fail' : solved?.status === 'pass' ? 'pass' : solved && 'fail';
  return (
    <li ref={element} aria-current={inFocus >= 0 || undefined}>
      <StatusIcon status={stale || !status ? 'skipped' : status} />
      <div>
        <p>
          <b>{crashed ? 'The verifier crashed' : name.replaceAll('_', ' ')}</b> {says}
        </p>
        {served.map(({ id, text }) => (
          <small key={id}>
            {id}: {text.replace(/`|\*\*/g, '')}
          </small>
        ))}
        {!stale &&
          STATES.map(
            (each) =>
              finding[each]?.message && (
                <small key={each} data-bad={crashed || each === 'solved' || undefined}>
                  {LABELS[each]}: {finding[each].message}
                </small>
              ),
          )}
      </div>
    </li>
  );
}

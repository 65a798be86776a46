import { Text, UnstyledButton } from '@mantine/core';
import { IconPin, IconTrash } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Behaviour, ShownBehaviour } from '#shared/behaviour.ts';
import { IconButton } from '../ui/icon-button.tsx';
import classes from './behaviour.module.css';

interface BehaviourListProps {
  behaviours: ShownBehaviour[];
  busy: boolean;
  onOpen(shown: ShownBehaviour): void;
  onKeep(shown: ShownBehaviour): void;
  /** Takes an id, or the subject of some proposals. */
  onRemove(id: string): void;
}

/** The behaviours, by the check that they belong to. */
export function BehaviourList({ behaviours, ...actions }: BehaviourListProps): ReactNode {
  const subjects = [...new Set(behaviours.map(({ subject }) => subject))];
  return subjects.map((subject) => {
    const members = behaviours.filter((each) => each.subject === subject);
    const proposed = members.filter(({ origin }) => origin === 'proposed').length;
    return (
      <section key={subject} aria-label={subject}>
        <header className={classes.subject}>
          <Text size="xs" fw={600} flex={1} py={5} truncate>
            {subject}{' '}
            <Text span inherit c="dimmed" fw={400}>
              {proposed > 0 && `${proposed} proposed`}
            </Text>
          </Text>
          {proposed > 0 && (
            <IconButton
              icon={IconTrash}
              label="Remove these proposals"
              disabled={actions.busy}
              onClick={() => actions.onRemove(subject)}
            />
          )}
        </header>
        <ul className={classes.list}>
          {members.map((shown) => (
            <Row key={shown.id} shown={shown} {...actions} />
          ))}
        </ul>
      </section>
    );
  });
}

type RowProps = Omit<BehaviourListProps, 'behaviours'> & { shown: ShownBehaviour };

function Row({ shown, busy, onOpen, onKeep, onRemove }: RowProps): ReactNode {
  const { id, origin, behaviour, gave, problem } = shown;
  return (
    <li className={classes.row}>
      <UnstyledButton className={classes.summary} onClick={() => onOpen(shown)}>
        <div className={classes.sql}>{behaviour.sql}</div>
        <Text size="xs" c={problem ? 'var(--mantine-color-red-text)' : 'dimmed'} lineClamp={problem ? 3 : 1}>
          {[problem ?? gave?.summary, ...conditionsOf(behaviour)].join(' · ')}
        </Text>
      </UnstyledButton>
      {origin === 'proposed' && (
        <IconButton
          icon={IconPin}
          label="Keep, whatever later drafts propose"
          disabled={busy}
          onClick={() => onKeep(shown)}
        />
      )}
      <IconButton icon={IconTrash} label="Remove" disabled={busy} onClick={() => onRemove(id)} />
    </li>
  );
}

function conditionsOf(behaviour: Behaviour): string[] {
  if (behaviour.kind !== 'statement') return [];
  const { role, settings = {}, setup } = behaviour;
  return [
    ...(role ? [`as ${role}`] : []),
    ...Object.entries(settings).map((setting) => setting.join(' = ')),
    ...(setup ? [`after ${setup}`] : []),
  ];
}

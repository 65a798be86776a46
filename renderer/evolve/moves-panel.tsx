import { Anchor, Checkbox, Stack, Text, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { MOST_CANDIDATES, type Move, type MoveName } from '#shared/move.ts';
import type { Task } from '#shared/task.ts';
import { startAction } from '../agent/ask-agent.tsx';
import { useModel } from '../agent/store.ts';
import classes from './evolve.module.css';
import { changePlan, requestOf, useMoves, usePlan, useReasons } from './store.ts';

const toggled = <T,>(items: readonly T[], item: T): T[] =>
  items.includes(item) ? items.filter((other) => other !== item) : [...items, item];

/** The named moves: to choose for the agent, or to make by hand from a checklist. */
export function MovesPanel({ task }: { task: Task }): ReactNode {
  const moves = useMoves();
  const chosen = usePlan(task).moves;
  const model = useModel();
  const [shown, setShown] = useState<MoveName>();
  const move = moves.find(({ name }) => name === shown) ?? moves[0];
  if (!move) return null;
  return (
    <div className={classes.moves}>
      <ul aria-label="Moves">
        {moves.map(({ name, title }) => (
          <li key={name} data-shown={name === move.name || undefined}>
            {model && (
              <Checkbox
                size="xs"
                aria-label={`Have the agent try: ${title}`}
                title={`Choose up to ${MOST_CANDIDATES} for the agent`}
                checked={chosen.includes(name)}
                disabled={chosen.length >= MOST_CANDIDATES && !chosen.includes(name)}
                onChange={() => {
                  changePlan(task, { moves: toggled(chosen, name) });
                  setShown(name);
                }}
              />
            )}
            <button type="button" aria-current={name === move.name} onClick={() => setShown(name)}>
              {title}
            </button>
          </li>
        ))}
      </ul>
      <Checklist task={task} move={move} />
    </div>
  );
}

function Checklist({
  task,
  move: { name, title, summary, checklist },
}: {
  task: Task;
  move: Move;
}): ReactNode {
  const { ticked } = usePlan(task);
  const reason = useReasons((reasons) => reasons[task.path] ?? '');
  const giveAsReason = (): void => useReasons.setState({ [task.path]: title });
  return (
    <Stack component="section" aria-label={title} gap={8} p="sm" style={{ overflow: 'auto' }}>
      <Text fw={500}>{summary}</Text>
      {checklist.map((step, index) => (
        <Checkbox
          key={step}
          size="xs"
          label={step}
          checked={ticked.includes(`${name} ${index}`)}
          onChange={() => {
            changePlan(task, { ticked: toggled(ticked, `${name} ${index}`) });
            if (!reason.trim()) giveAsReason();
          }}
        />
      ))}
      {reason !== title && (
        <Anchor component="button" size="xs" mr="auto" onClick={giveAsReason}>
          Give this move as the revision's reason
        </Anchor>
      )}
    </Stack>
  );
}

/** What the candidates should be about. Enter asks for them. */
export function TopicField({ task }: { task: Task }): ReactNode {
  const plan = usePlan(task);
  if (!useModel()) return null;
  return (
    <>
      <Text size="xs" c="dimmed" truncate>
        {plan.moves.length > 0 ? `${plan.moves.length} of ${MOST_CANDIDATES} chosen` : 'The agent chooses'}
      </Text>
      <TextInput
        aria-label="Topic"
        placeholder="Topic (optional)"
        w="45%"
        styles={{ input: { height: 26, minHeight: 26 } }}
        value={plan.topic}
        onChange={(event) => changePlan(task, { topic: event.currentTarget.value })}
        onKeyDown={({ key, nativeEvent }) => {
          if (key === 'Enter' && !nativeEvent.isComposing) startAction(requestOf(plan));
        }}
      />
    </>
  );
}

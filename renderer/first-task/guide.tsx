import { Button, Group, Stack } from '@mantine/core';
import { IconArrowRight, IconCircle, IconCircleCheckFilled, IconCircleDot, IconX } from '@tabler/icons-react';
import { type ReactNode, useEffect, useSyncExternalStore } from 'react';
import { COMMANDS } from '#shared/shell.ts';
import { INSTRUCTION_FILE, type Task } from '#shared/task.ts';
import { showError } from '../api/errors.ts';
import { runCommand, shortcutOf } from '../app/commands.ts';
import { showStage, useNavigation } from '../app/navigation.ts';
import { flush, useFileText } from '../editor/unsaved.ts';
import { useExported } from '../export/store.ts';
import { useSandbox } from '../sandbox/store.ts';
import { updateTask } from '../tasks/store.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { Markdown } from '../ui/markdown.tsx';
import { Pane } from '../ui/pane.tsx';
import classes from './guide.module.css';
import practice from './practice.json';
import { type Facts, type GuideStep, STEPS } from './steps.ts';
import { showGuide, useGuide } from './store.ts';

const TEXTS = import.meta.glob<string>('./steps/*.md', { query: '?raw', import: 'default', eager: true });
const textOf = (name: string): string => TEXTS[`./steps/${name}.md`] ?? '';

function useFacts(task: Task): Facts {
  const { tree, changes } = useSandbox();
  const opened = useSyncExternalStore(
    tree?.subscribe ?? (() => () => {}),
    () => tree?.getState().opened?.path,
  );
  const looked = useGuide((guide) => guide.looked);
  useEffect(() => {
    if (opened && opened in practice.files) useGuide.setState({ looked: true });
  }, [opened]);
  return {
    task,
    instruction: useFileText(task, INSTRUCTION_FILE),
    looked,
    changed: changes.map(({ path }) => path),
    exported: useExported((exported) => !!exported[task.path]),
  };
}

/** A checklist beside the practice task, which ticks itself as the expert works. */
export function Guide({ task }: { task: Task }): ReactNode {
  const facts = useFacts(task);
  const stage = useNavigation((navigation) => navigation.stage);
  const done = STEPS.filter((step) => step.isDone(facts));
  const current = STEPS.find((step) => !done.includes(step));
  // The first letter ticks the instruction, and its example must stay until it is typed.
  const explained = (step: GuideStep): boolean =>
    step === current || (step.name === 'instruct' && stage === step.stage && current?.stage === 'solve');
  return (
    <aside className={classes.guide} aria-label="Guide">
      <Pane
        title="Your first task"
        note={<span role="status">{`${done.length} of ${STEPS.length} done`}</span>}
        actions={<IconButton icon={IconX} label="Close the guide" onClick={() => showGuide(false)} />}
      >
        <ol className={classes.steps}>
          {STEPS.map((step) => (
            <li key={step.name} aria-current={step === current ? 'step' : undefined}>
              {done.includes(step) ? (
                <IconCircleCheckFilled size={16} role="img" aria-label="Done" className={classes.done} />
              ) : step === current ? (
                <IconCircleDot size={16} />
              ) : (
                <IconCircle size={16} />
              )}
              <h3>{step.title}</h3>
              {explained(step) && <Explanation step={step} facts={facts} here={stage === step.stage} />}
            </li>
          ))}
        </ol>
        {!current && <Ending />}
        <p className={classes.keys}>
          {shortcutOf('palette')} finds any command. {shortcutOf('next-pane')} goes to the next pane.
        </p>
      </Pane>
    </aside>
  );
}

interface ExplanationProps {
  step: GuideStep;
  facts: Facts;
  /** The step's stage is the one on the screen. */
  here: boolean;
}

function Explanation({ step: { name, stage }, facts, here }: ExplanationProps): ReactNode {
  const instructing = name === 'instruct';
  return (
    <Stack gap="xs" align="flex-start" className={classes.explanation}>
      <Markdown>{textOf(name)}</Markdown>
      {instructing && (
        <blockquote>
          <Markdown>{practice.instruction}</Markdown>
        </blockquote>
      )}
      {!here && (
        <Button rightSection={<IconArrowRight size={14} />} onClick={() => showStage(stage)}>
          Go to {COMMANDS[`stage-${stage}`].label}
        </Button>
      )}
      {here && instructing && facts.instruction.trim() !== practice.instruction.trim() && (
        <Button variant="default" onClick={() => takeInstruction(facts.task).catch(showError)}>
          Use this instruction
        </Button>
      )}
    </Stack>
  );
}

/** The reason makes the engine keep what was typed as a revision. */
async function takeInstruction({ id }: Task): Promise<void> {
  await flush(id);
  const files = [{ name: INSTRUCTION_FILE, text: practice.instruction }];
  await updateTask({ id, files, reason: "The guide's instruction" });
}

function Ending(): ReactNode {
  return (
    <Stack gap="xs" px="sm">
      <Markdown>{textOf('done')}</Markdown>
      <Group gap="xs">
        <Button
          onClick={() => {
            showGuide(false);
            runCommand('capture-state');
          }}
        >
          Capture a folder…
        </Button>
      </Group>
    </Stack>
  );
}

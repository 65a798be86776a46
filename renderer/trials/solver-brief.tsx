import type { ReactNode } from 'react';
import { api } from '../api/client.ts';
import { useQuery } from '../api/query.ts';
import { useTasks } from '../tasks/store.ts';
import { Markdown } from '../ui/markdown.tsx';
import classes from './trials.module.css';

/** An instruction of the open task, amid what a trial adds to it. A task with no state has nothing added. */
export function SolverBrief({ instruction }: { instruction: string }): ReactNode {
  const id = useTasks(({ open }) => open?.id);
  const state = useTasks(({ open }) => open?.state?.name);
  const { data } = useQuery(
    async () => (id && state ? api.trial.brief({ task: id }) : undefined),
    [id, state],
  );
  return (
    <div className={classes.brief}>
      <Added text={data?.before} />
      <Markdown>{instruction}</Markdown>
      <Added text={data?.after} />
      <Added text={data?.system} as="System prompt" />
    </div>
  );
}

function Added({ text, as = 'Added' }: { text: string | undefined; as?: string }): ReactNode {
  if (!text?.trim()) return null;
  return (
    <div role="note" className={classes.added}>
      <small>{as} in trials, and left out of exports</small>
      {text.trim()}
    </div>
  );
}

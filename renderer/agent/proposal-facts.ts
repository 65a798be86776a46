import { useEffect, useState } from 'react';
import { z } from 'zod';
import type { Proposal, ProposedFile } from '#shared/proposal.ts';
import { EXAMPLES_FOLDER, SOLUTION_FILE, type Task } from '#shared/task.ts';

const Steps = z.array(z.object({ tool: z.string().optional() }));
const WrongExample = z.object({ label: z.literal('wrong') });

/** Undefined until the parser has loaded, which few pages need, and for a text that is not YAML. */
function useYaml(text: string | null | undefined): unknown {
  const [read, setRead] = useState<{ text: string; value: unknown }>();
  useEffect(() => {
    if (!text) return;
    import('yaml').then(({ parse }) => setRead({ text, value: parse(text) })).catch(() => setRead(undefined));
  }, [text]);
  return read?.text === text ? read?.value : undefined;
}

export const countCalls = (steps: readonly object[]): number => steps.filter((step) => 'tool' in step).length;

/** How many calls the solution would have. */
export function useProposedCalls({ files }: Proposal, task: Task): number | undefined {
  const file = files.find(({ name }) => name === SOLUTION_FILE);
  const proposed = Steps.safeParse(useYaml(file?.text)).data;
  const steps = file ? proposed : task.solution;
  return steps && countCalls(steps);
}

const isNewExample = ({ name, replaces }: ProposedFile): boolean =>
  name.startsWith(`${EXAMPLES_FOLDER}/`) && replaces === null;

/** Whether all that it does is add a `wrong` example, as a successful cheat does. */
export function useIsCheat({ files: [file, ...others], state }: Proposal): boolean {
  const alone = file && isNewExample(file) && others.length === 0 && !state;
  return WrongExample.safeParse(useYaml(alone ? file.text : undefined)).success;
}

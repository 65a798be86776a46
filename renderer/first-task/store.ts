import { INSTRUCTION_FILE } from '#shared/task.ts';
import { api } from '../api/client.ts';
import { ifMissing, showError } from '../api/errors.ts';
import { createJob, type JobContext } from '../api/job.ts';
import { showAgent, showTask, showView, useNavigation } from '../app/navigation.ts';
import { createSessionStore } from '../app/session-store.ts';
import { useExported } from '../export/store.ts';
import practice from './practice.json';

/** The rest of how far the guide has got is read from the task, and so outlives a restart. */
export const useGuide = createSessionStore('guide', { wanted: false, looked: false });

export const useStarting = createJob();

export const useInPractice = (): boolean =>
  useNavigation(({ view, taskId, reviewing }) => view === 'tasks' && !reviewing && taskId === practice.task);

export const useIsPreparing = (): boolean => {
  const inPractice = useInPractice();
  return useStarting(({ running }) => running && !inPractice);
};

/** The guide takes the agent's place beside the practice task. */
export function useIsGuided(): boolean {
  const wanted = useGuide((guide) => guide.wanted);
  const agentShown = useNavigation((navigation) => navigation.agentShown);
  return useInPractice() && wanted && !agentShown;
}

export function showGuide(wanted: boolean): void {
  useGuide.setState({ wanted });
  showAgent(!wanted);
}

/** Adds whichever of the practice state and its task the workspace lacks. */
async function addPractice({ follow, signal }: JobContext): Promise<void> {
  // The library would first index every task, which takes seconds in a new starter workspace.
  if (await api.task.show({ id: practice.task }).catch(ifMissing)) return;
  const { states } = await api.state.list();
  const state = { name: practice.state };
  if (!states.some(({ name }) => name === state.name)) {
    const calls = [
      ...practice.folders.map((path) => ({
        tool: 'create_directory',
        arguments: { path: `{{root}}/${path}` },
      })),
      ...Object.entries(practice.files).map(([path, content]) => ({
        tool: 'write_file',
        arguments: { path: `{{root}}/${path}`, content },
      })),
    ];
    await follow(api.state.capture({ ...state, env: 'filesystem', from: 'empty', calls }, { signal }));
  }
  const { path } = await api.task.create({
    id: practice.task,
    state,
    details: { title: practice.title, difficulty: 'easy' },
    files: [{ name: INSTRUCTION_FILE, text: '' }],
  });
  useGuide.setState({ looked: false });
  useExported.setState({ [path]: false });
}

/** Starts the guided first task, or goes back to it. Never rejects. */
export async function startGuide(): Promise<void> {
  showView('tasks');
  await useStarting.getState().run(async (context) => {
    await addPractice(context);
    const { taskId, stage } = useNavigation.getState();
    showTask(practice.task, taskId === practice.task ? stage : 'explore');
    showGuide(true);
  });
  const { error } = useStarting.getState();
  if (error) showError(error);
}

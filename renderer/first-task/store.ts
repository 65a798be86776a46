import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import { INSTRUCTION_FILE } from '#shared/task.ts';
import { api } from '../api/client.ts';
import { showError } from '../api/errors.ts';
import { createJob, type JobContext } from '../api/job.ts';
import { showAgent, showTask, useNavigation } from '../app/navigation.ts';
import practice from './practice.json';

/** Only whether the guide is wanted. How far it has got is read from the task, and so outlives a restart. */
const useGuide = create<{ wanted: boolean }>()(
  persist((): { wanted: boolean } => ({ wanted: false }), {
    name: 'taskwright.guide',
    storage: createJSONStorage(() => sessionStorage),
  }),
);

export const useStarting = createJob();

export const useInPractice = (): boolean =>
  useNavigation(({ view, taskId, reviewing }) => view === 'tasks' && !reviewing && taskId === practice.task);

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
  const { rows } = await api.library.rows({ ids: [practice.task] });
  if (rows.length > 0) return;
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
  await api.task.create({
    id: practice.task,
    state,
    details: { title: practice.title, difficulty: 'easy' },
    files: [{ name: INSTRUCTION_FILE, text: '' }],
  });
}

/** Starts the guided first task, or goes back to it. Never rejects. */
export async function startGuide(): Promise<void> {
  await useStarting.getState().run(async (context) => {
    await addPractice(context);
    const { taskId, stage } = useNavigation.getState();
    showTask(practice.task, taskId === practice.task ? stage : 'explore');
    showGuide(true);
  });
  const { error } = useStarting.getState();
  if (error) showError(error);
}

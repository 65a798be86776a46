import { callsOf } from '#shared/chat.ts';
import type { LiveTrial, Trial, TrialDetail } from '#shared/trial.ts';
import { type SolverSession, turnsOf, type Work } from '../agents/solver/session.ts';
import { stateOf, type TaskFolder } from '../workspace/task-folder.ts';
import { currentQuestion } from './question.ts';
import { newId } from './store.ts';

const ANNOUNCE_EVERY_MS = 250;

/** A trial that is under way. */
export interface Underway extends Disposable {
  trial: Trial;
  session?: SolverSession;
  /** What is done while no solver is at work. */
  phase?: 'Starting' | 'Starting again' | 'Grading';
}

/** The trials that are under way in this engine. */
export class LiveTrials {
  readonly #send: (task: string) => void;
  readonly #underway = new Map<Underway, string>();
  readonly #timers = new Map<string, NodeJS.Timeout>();

  constructor(send: (task: string) => void) {
    this.#send = send;
  }

  /** It is listed until it is disposed of. */
  begin(task: TaskFolder, who: Pick<Trial, 'batch' | 'run' | 'model' | 'by'>): Underway {
    const underway: Underway = {
      phase: 'Starting',
      trial: {
        ...who,
        id: newId(),
        at: new Date().toISOString(),
        digest: task.digest,
        question: currentQuestion(task),
        state: stateOf(task),
        servers: [],
        ending: 'left',
        turns: 0,
        toolCalls: 0,
        durationMs: 0,
      },
      [Symbol.dispose]: () => {
        this.#underway.delete(underway);
        this.announce(task.id);
      },
    };
    this.#underway.set(underway, task.id);
    this.announce(task.id);
    return underway;
  }

  list(task: string): LiveTrial[] {
    return this.#of(task).map((underway) => {
      const { id, batch, run, model } = underway.trial;
      return {
        id,
        batch,
        run,
        model,
        turns: turnsOf(underway.session?.messages ?? []),
        doing: doing(underway),
      };
    });
  }

  show(task: string, id: string): TrialDetail | undefined {
    const underway = this.#of(task).find(({ trial }) => trial.id === id);
    if (!underway) return undefined;
    const messages = underway.session?.transcript ?? [];
    const durationMs = underway.session?.elapsedMs ?? 0;
    return {
      trial: summarise(underway.trial, { ending: 'left', messages, durationMs }),
      messages,
      changes: [],
    };
  }

  /** Tells the window soon, and once for all that happens until then. */
  announce(task: string): void {
    if (this.#timers.has(task)) return;
    const send = (): void => {
      this.#timers.delete(task);
      this.#send(task);
    };
    this.#timers.set(task, setTimeout(send, ANNOUNCE_EVERY_MS).unref());
  }

  #of(task: string): Underway[] {
    return [...this.#underway].filter(([, owner]) => owner === task).map(([underway]) => underway);
  }
}

export function summarise(trial: Trial, { ending, error, messages, usage, durationMs }: Work): Trial {
  return {
    ...trial,
    ending,
    error,
    turns: turnsOf(messages),
    toolCalls: callsOf(messages).length,
    usage,
    durationMs,
  };
}

function doing({ phase, session }: Underway): string {
  const call = callsOf(session?.messages.slice(-1) ?? []).at(-1);
  return phase ?? session?.waitingFor ?? (call ? `Called ${call.tool}` : 'Thinking');
}

import { TaskwrightError } from '#shared/errors.ts';
import type { Report } from '#shared/report.ts';
import type { StatePin } from '#shared/state.ts';
import { SCRIPT_FILE, SOLUTION_FILE, type StaleAnswer, VERIFIER_FILE } from '#shared/task.ts';
import type { Breakage, MovedValue } from '#shared/upgrade.ts';
import { type TryContext, validateAsIf } from '../../validation/validate.ts';
import { Demonstration } from '../../verifiers/demonstration.ts';
import { draftedScriptIn, draftWithWarnings } from '../../verifiers/draft/draft.ts';
import { formatCalls } from '../../workspace/call-files.ts';
import { fileOfExample } from '../../workspace/examples.ts';
import { overlaid } from '../../workspace/overlay.ts';
import type { TaskFolder } from '../../workspace/task-folder.ts';
import { failedSteps, gateBreakage, unfitExamples, valuesThatMoved } from './compare.ts';
import { rerunScript } from './rerun-script.ts';
import { staleAnswerOn } from './stale.ts';

const BY_HAND = `${VERIFIER_FILE} was written by hand, so its baseline and expected values cannot be refreshed. Check them.`;

/** All that one task's move would write, and what was found on the way. Making it stores nothing. */
export class Plan {
  readonly files: Record<string, string | null> = {};
  readonly breaks: Breakage[] = [];
  readonly notes: string[] = [];
  moved: MovedValue[] = [];
  staleAnswer?: StaleAnswer;
  report?: Report;
  readonly #task: TaskFolder;
  readonly #to: StatePin;
  readonly #context: TryContext;

  private constructor(task: TaskFolder, to: StatePin, context: TryContext) {
    this.#task = task;
    this.#to = to;
    this.#context = context;
  }

  static async make(task: TaskFolder, to: StatePin, context: TryContext): Promise<Plan> {
    const plan = new Plan(task, to, context);
    if (task.problems.length > 0) {
      plan.breaks.push({
        kind: 'unreadable',
        message: 'It cannot be tried as it is.',
        evidence: task.problems,
      });
    }
    const readable = plan.breaks.length === 0;
    const solvedAnew = readable && (await plan.#solve());
    if (!solvedAnew) plan.staleAnswer = staleAnswerOn(context.workspace.states, task, to);
    if (readable && task.solution) await plan.#refresh();
    if (readable && task.lacks.length === 0) await plan.#prove();
    else if (task.lacks.length > 0)
      plan.notes.push(`It lacks ${task.lacks.join(' and ')}, so no gate was run.`);
    return plan;
  }

  /** Whether the script has worked the answer out on the new version. */
  async #solve(): Promise<boolean> {
    const rerun = await rerunScript(this.#task, this.#to, this.#context);
    switch (rerun.outcome) {
      case 'no-script':
        return false;
      case 'outgrown':
        this.notes.push(
          `${SCRIPT_FILE} does not give the saved solution on the old version, so it was not used.`,
        );
        return false;
      case 'failed':
        this.breaks.push({ kind: 'script', message: `${SCRIPT_FILE} now fails.`, evidence: [rerun.message] });
        return false;
      case 'same':
        this.notes.push(`${SCRIPT_FILE} gives the same solution.`);
        return true;
      case 'new':
        this.files[SOLUTION_FILE] = formatCalls(rerun.steps);
        this.notes.push(`${SCRIPT_FILE} gives a new solution.`);
        return true;
    }
  }

  async #refresh(): Promise<void> {
    await using before = await Demonstration.replay(this.#task, this.#context);
    await using after = await this.#replay();
    this.moved = valuesThatMoved({ before, after });
    this.breaks.push(...failedSteps({ before, after }));
    if (this.breaks.length > 0) {
      // A draft expects whatever the solution does, so it would hide the break by asking for less.
      this.notes.push('The verifier stays as it is until the solution is mended.');
      return;
    }

    const unfit = unfitExamples({ before, after }, this.moved);
    for (const [name, why] of unfit) {
      const file = fileOfExample(this.#task.files.keys(), name) ?? name;
      this.files[file] = null;
      const evidence = ['Moving removes it. The earlier revision keeps it.'];
      this.breaks.push({ kind: 'example', message: `${file} no longer fits: ${why}.`, evidence });
    }
    await using fitted = unfit.size > 0 ? await this.#replay() : undefined;
    if (this.#task.files.has(VERIFIER_FILE)) await this.#redraft(fitted ?? after);
  }

  async #redraft(shown: Demonstration): Promise<void> {
    try {
      if (!draftedScriptIn(this.#task.files)) return void this.notes.push(BY_HAND);
      const { files, warnings } = await draftWithWarnings(shown);
      Object.assign(this.files, files);
      this.notes.push(
        'The baseline and the expected values are drafted anew. Edits and rules stay.',
        ...warnings,
      );
    } catch (error) {
      if (!(error instanceof TaskwrightError) || error.code !== 'bad-input') throw error;
      this.breaks.push({
        kind: 'draft',
        message: 'The verifier cannot be drafted anew.',
        evidence: [error.message],
      });
    }
  }

  async #prove(): Promise<void> {
    const { report: last, digest } = this.#task;
    this.report = await validateAsIf(this.#task, { files: this.files, pin: this.#to }, this.#context);
    const known = last?.digest === digest ? last.gates.filter(({ status }) => status === 'fail') : [];
    for (const gate of this.report.gates.filter(({ status }) => status === 'fail')) {
      const { name } = gate;
      if (known.some((other) => other.name === name)) this.notes.push(`The gate ${name} failed before, too.`);
      else this.breaks.push(gateBreakage(gate, this.breaks));
    }
  }

  async #replay(): Promise<Demonstration> {
    using task = overlaid(this.#context.workspace, this.#task, { files: this.files, pin: this.#to });
    return await Demonstration.replay(task, this.#context);
  }
}

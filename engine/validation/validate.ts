import { count } from '#shared/format.ts';
import type { Overlay } from '#shared/overlay.ts';
import type { GateResult, Report } from '#shared/report.ts';
import type { Instance } from '../environments/environment.ts';
import { regradeImported } from '../trials/imported.ts';
import type { ReplayContext } from '../verifiers/demonstration.ts';
import type { Interpreter } from '../verifiers/interpreter.ts';
import type { Runtime } from '../verifiers/python/program.ts';
import { overlaid } from '../workspace/overlay.ts';
import type { TaskFolder } from '../workspace/task-folder.ts';
import { CannotRun, type Gate } from './gate.ts';
import { GATES } from './gates/gates.ts';
import { Subject, type ValidationContext } from './subject.ts';
import { unproven } from './validity.ts';
import { findWaiver } from './waive.ts';

/** Runs every gate. Evidence that came from elsewhere is proven again with it. */
export async function validate(task: TaskFolder, context: ValidationContext): Promise<Report> {
  const report = await runGates(task, context);
  if (report.valid) await regradeImported(task, { ...context, python: () => context.python });
  return report;
}

async function runGates(task: TaskFolder, context: ValidationContext): Promise<Report> {
  const started = performance.now();
  const expectRoom = context.workspace.scratch.room.watch();
  await using subject = new Subject(task, context);
  context.job.report({ message: `${task.id}: replaying the solution` });
  // All of them end before the subject is disposed of, also when one throws.
  const running = GATES.map((gate) => runGate(gate, subject));
  await Promise.allSettled([context.python, ...running]);
  const python = await context.python;
  const gates = await Promise.all(running);
  // A gate takes what it cannot read or run for a fault of the task's.
  expectRoom(JSON.stringify(gates));
  const sandbox = (await subject.demonstration().catch(() => undefined))?.sandbox;
  return {
    digest: task.digest,
    validatedAt: new Date().toISOString(),
    durationMs: Math.round(performance.now() - started),
    valid: !unproven(gates),
    gates,
    verdicts: subject.verdicts,
    judged: subject.judged,
    checks: (await subject.solved().catch(() => undefined))?.checks.map(({ name }) => name) ?? [],
    mutants: subject.mutants,
    servers: (await sandbox?.serverRecords(context.job.signal)) ?? [],
    python: python.version,
    confinement: describeConfinement(python, sandbox?.instance.system),
  };
}

export function describeConfinement({ confinement }: Runtime, system: Instance['system']): string {
  const except = system?.confined === false ? `, except for ${system.name}` : '';
  return confinement ? confinement.name + except : 'none';
}

export type TryContext = ReplayContext & { interpreter: Interpreter };

/** Validates the task as it would be. The overlay's code is the caller's own, and needs no trust. */
export async function validateAsIf(saved: TaskFolder, asIf: Overlay, context: TryContext): Promise<Report> {
  using task = overlaid(context.workspace, saved, asIf);
  const python = context.interpreter.toRun(saved.files, context.actor);
  return await runGates(task, { ...context, python, plain: false });
}

async function runGate({ name, run }: Gate, subject: Subject): Promise<GateResult> {
  try {
    const proof = await run(subject);
    const faults = proof.faults.map((fault) => ({
      ...fault,
      waiver: findWaiver(name, fault, subject.task.waivers),
    }));
    const standing = faults.filter(({ waiver }) => !waiver);
    const worst = standing.find(({ kind }) => kind !== 'warning') ?? standing[0];
    const waived = faults.length - standing.length;
    const message = [
      worst?.message ?? proof.message,
      ...(standing.length > 1 ? [`And ${standing.length - 1} more.`] : []),
      ...(waived > 0 ? [`${count(waived, 'fault is', 'faults are')} waived.`] : []),
      ...(proof.notes ?? []),
    ].join(' ');
    return { name, status: !worst ? 'pass' : worst.kind === 'warning' ? 'warn' : 'fail', message, faults };
  } catch (error) {
    if (!(error instanceof CannotRun)) throw error;
    return { name, status: 'skipped', message: error.message, faults: [] };
  }
}

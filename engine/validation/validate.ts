import type { GateResult, Report } from '#shared/report.ts';
import type { TaskStatus } from '#shared/task.ts';
import type { TaskFolder } from '../workspace/task-folder.ts';
import { CannotRun, type Gate } from './gate.ts';
import { GATES } from './gates/gates.ts';
import { Subject, type ValidationContext } from './subject.ts';

export async function validate(task: TaskFolder, context: ValidationContext): Promise<Report> {
  const subject = new Subject(task, context);
  const gates: GateResult[] = [];
  for (const gate of GATES) {
    context.job.report({ message: `${task.id}: ${gate.name}`, done: gates.length, total: GATES.length });
    gates.push(await runGate(gate, subject));
  }
  return {
    digest: task.digest,
    validatedAt: new Date().toISOString(),
    valid: proves(gates),
    gates,
    verdicts: subject.verdicts,
    mutants: { total: 0, rejected: 0, survived: 0, waived: 0 },
    servers: subject.servers,
    python: context.python.version,
    confinement: 'none',
  };
}

/** Derived each time, so that any edit makes a task a draft again. */
export function statusOf({ report, digest, problems }: TaskFolder): TaskStatus {
  return problems.length === 0 && report?.digest === digest && proves(report.gates) ? 'valid' : 'draft';
}

/** A report from before a gate existed proves too little. */
function proves(results: GateResult[]): boolean {
  return GATES.every(({ name, essential }) => {
    const status = results.find((result) => result.name === name)?.status ?? 'fail';
    return status !== 'fail' && !(essential && status === 'skipped');
  });
}

async function runGate(gate: Gate, subject: Subject): Promise<GateResult> {
  try {
    const { status, message, evidence = [] } = await gate.run(subject);
    return { name: gate.name, status, message, evidence };
  } catch (error) {
    if (!(error instanceof CannotRun)) throw error;
    return { name: gate.name, status: 'skipped', message: error.message, evidence: [] };
  }
}

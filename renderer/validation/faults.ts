import { create } from 'zustand';
import type { Fault, GateResult, Report } from '#shared/report.ts';
import type { Task } from '#shared/task.ts';
import { type FaultRef, isSameFault } from '#shared/waiver.ts';

export const REJECTS_WRONG = 'rejects-wrong';
export const ACCEPTS_VALID = 'accepts-valid';

export type Remedy = 'checked' | 'kept' | 'waived';

/** A fault of the latest report, with what the expert has done about it since. */
export interface ShownFault extends Fault, FaultRef {
  key: string;
  remedy?: Remedy;
  /** Its place, if nothing else tells it from another fault of the gate. */
  where?: string;
}

/** By the key of the fault. A slow task's next report may be a long way off. */
type Remedies = Record<string, { report: string; remedy: Remedy } | undefined>;

const useRemedies = create<Remedies>(() => ({}));

export function noteRemedy({ report }: Task, { key }: ShownFault, remedy: Remedy | undefined): void {
  useRemedies.setState({ [key]: report && remedy && { report: report.validatedAt, remedy } });
}

export const refOf = ({ gate, cause, place }: FaultRef): FaultRef => ({ gate, cause, place });

export const stands = ({ waiver, remedy }: ShownFault): boolean => !waiver && !remedy;

export const toneOf = (fault: ShownFault): 'skipped' | 'warn' | 'fail' =>
  stands(fault) ? (fault.kind === 'warning' ? 'warn' : 'fail') : 'skipped';

/** What failed comes first, and what the report waived last. Nothing moves until the next report. */
const rankOf = ({ waiver, kind }: Fault): number => (waiver ? 2 : kind === 'warning' ? 1 : 0);

export function useFaults(task: Task): ShownFault[] {
  const remedies = useRemedies();
  const show = ({ name: gate, faults }: GateResult, fault: Fault): ShownFault => {
    const ref = { gate, cause: fault.cause, place: fault.place };
    const key = JSON.stringify([task.path, ref, fault.message]);
    const noted = remedies[key];
    const remedy = noted?.report === task.report?.validatedAt ? noted?.remedy : undefined;
    const waived = fault.waiver || remedy === 'waived';
    const waiver = waived ? task.waivers.find((each) => isSameFault(each, ref)) : undefined;
    const twins = faults.some((other) => other !== fault && other.message === fault.message);
    const where = twins ? fault.place : undefined;
    return { ...fault, gate, key, where, waiver, remedy: remedy === 'waived' ? undefined : remedy };
  };
  return (task.report?.gates ?? []).flatMap((gate) =>
    gate.faults.toSorted((a, b) => rankOf(a) - rankOf(b)).map((fault) => show(gate, fault)),
  );
}

/** A group of generated wrong end states that the verifier accepts. */
export const isSurvivors = ({ gate, witnesses }: ShownFault): boolean =>
  gate === REJECTS_WRONG && !!witnesses?.length;

/** The checks that only the live service can run. */
export const unprovenChecks = (report: Report | undefined): string[] =>
  (report?.gates ?? [])
    .flatMap(({ faults }) => faults)
    .flatMap(({ cause, place }) => (cause === 'check-unproven' ? [place] : []));

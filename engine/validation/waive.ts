import type { Fault } from '#shared/report.ts';
import { type FaultRef, isSameFault, type Waiver } from '#shared/waiver.ts';
import { sha256 } from '../support/hash.ts';

/** Survivors are waived by cause and place alone, since which ones are generated may change. */
export function fingerprintOf({ kind, evidence }: Fault): string | undefined {
  return kind === 'warning' ? sha256(JSON.stringify([...evidence].sort())).slice(0, 16) : undefined;
}

export function findWaiver(gate: string, fault: Fault, waivers: readonly Waiver[]): Waiver | undefined {
  if (fault.kind === 'failure') return undefined;
  const ref: FaultRef = { gate, cause: fault.cause, place: fault.place };
  return waivers.find((waiver) => isSameFault(waiver, ref) && waiver.evidence === fingerprintOf(fault));
}

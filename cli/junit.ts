import { detailsOf, type GateResult, type Report } from '#shared/report.ts';

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** A suite for each task, and a case for each gate. A warning passes, and is in the case's output. */
export function toJunit(reports: readonly (Report & { id: string })[]): string {
  const suites = reports.flatMap(({ id, gates, durationMs }) => [
    `  <testsuite name="${xml(id)}" ${totals(gates)} time="${durationMs / 1000}">`,
    ...gates.map(
      (gate) => `    <testcase classname="${xml(id)}" name="${gate.name}">${resultOf(gate)}</testcase>`,
    ),
    '  </testsuite>',
  ]);
  const all = totals(reports.flatMap(({ gates }) => gates));
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="taskwright" ${all}>`,
    ...suites,
    '</testsuites>\n',
  ].join('\n');
}

function totals(gates: GateResult[]): string {
  const having = (status: string): number => gates.filter((gate) => gate.status === status).length;
  return `tests="${gates.length}" failures="${having('fail')}" errors="0" skipped="${having('skipped')}"`;
}

function resultOf(gate: GateResult): string {
  const [message, details] = [xml(gate.message), xml(detailsOf(gate).join('\n'))];
  return {
    pass: '',
    warn: `<system-out>${message}\n${details}</system-out>`,
    fail: `<failure message="${message}">${details}</failure>`,
    skipped: `<skipped message="${message}"/>`,
  }[gate.status];
}

/** XML cannot hold most control characters, even escaped. */
function xml(text: string): string {
  return text
    .replace(/[&<>"]/g, (mark) => ENTITIES[mark] ?? mark)
    .replace(/(?![\t\n])[\p{Cc}\p{Cs}\ufffe\uffff]/gu, '\ufffd');
}

import type { NotRun } from '#shared/api/validation.ts';
import { detailsOf, type GateResult, type Report } from '#shared/report.ts';

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** A suite for each task, and a case for each gate. A warning passes, and is in the case's output. */
export function toJunit(
  reports: readonly (Report & { id: string })[],
  notRun: readonly NotRun[] = [],
): string {
  const suites = reports.flatMap(({ id, gates, durationMs }) => [
    `  <testsuite name="${xml(id)}" ${totals(gates)} time="${durationMs / 1000}">`,
    ...gates.map(
      (gate) => `    <testcase classname="${xml(id)}" name="${gate.name}">${resultOf(gate)}</testcase>`,
    ),
    '  </testsuite>',
  ]);
  const errors = notRun.flatMap(({ id, reason }) => [
    `  <testsuite name="${xml(id)}" ${totals([], 1)}>`,
    `    <testcase classname="${xml(id)}" name="not-run"><error message="${xml(reason)}"/></testcase>`,
    '  </testsuite>',
  ]);
  const all = totals(
    reports.flatMap(({ gates }) => gates),
    notRun.length,
  );
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="taskwright" ${all}>`,
    ...suites,
    ...errors,
    '</testsuites>\n',
  ].join('\n');
}

function totals(gates: GateResult[], errors = 0): string {
  const having = (status: string): number => gates.filter((gate) => gate.status === status).length;
  return `tests="${gates.length + errors}" failures="${having('fail')}" errors="${errors}" skipped="${having('skipped')}"`;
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

import type { Result } from './benchmark.ts';

export function isMet(result: Result): boolean {
  if ('total' in result) return 100 * result.met >= result.atLeast * result.total;
  const { value, baseline, target } = result;
  return !target || value <= ('atMost' in target ? target.atMost : target.timesBaseline * baseline.value);
}

function cellsOf(result: Result): string[] {
  const verdict = isMet(result) ? 'met' : 'MISSED';
  if ('total' in result) {
    const { name, met, total, atLeast } = result;
    return [
      name,
      `${((100 * met) / total).toFixed(1)}% (${met} of ${total})`,
      '',
      `at least ${atLeast}%`,
      verdict,
    ];
  }
  const { name, unit, value, baseline, target } = result;
  const show = (figure: number): string =>
    `${figure.toLocaleString('en', { maximumFractionDigits: figure < 100 ? 1 : 0 })} ${unit}`;
  const ratio = `is ${(value / baseline.value).toPrecision(2)}`;
  const cells = [name, show(value), `${show(baseline.value)}: ${baseline.name}`];
  if (!target) return [...cells, `none (${ratio} x baseline)`, ''];
  const limit = 'atMost' in target ? show(target.atMost) : `${target.timesBaseline} x baseline (${ratio})`;
  return [...cells, `at most ${limit}`, verdict];
}

/** Markdown, which reads in a terminal and can go into the docs as it is. */
export function formatTable(results: Result[]): string {
  const heading = ['measure', 'median', 'baseline', 'target', 'result'];
  const rows = results.map(cellsOf);
  const widths = heading.map((title, column) =>
    Math.max(title.length, ...rows.map((row) => row[column]?.length ?? 0)),
  );
  return [heading, widths.map((width) => '-'.repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(' | ')} |`)
    .join('\n');
}

import { cautionsOf } from '#shared/cautions.ts';
import { count } from '#shared/format.ts';
import { describeGrading } from '#shared/grading.ts';
import { type Coverage, isLinked, NO_NAMED_CHECKS } from '#shared/requirement.ts';
import type { Dossier, PlacedComment, SolutionEffect } from '#shared/review.ts';
import { INSTRUCTION_FILE, SCRIPT_FILE, type Task } from '#shared/task.ts';
import { describeGates } from './commands/validate.ts';
import { colours, indent, table, toned } from './output.ts';

interface Page extends Dossier {
  effect: SolutionEffect | undefined;
  coverage: Coverage;
  comments: PlacedComment[];
}

/** The window's review page, as text. */
export function describeReviewPage(task: Task, page: Page): string[] {
  const { effect, since, comments, standing } = page;
  const { files, report, digest } = task;
  const isProven = report?.digest === digest && !report.imported;
  return [
    `${colours.bold(task.id)}: ${toned(task.status)} ${colours.dim(digest)}`,
    ...indent([...cautionsOf(task).map(colours.yellow), ...standing.obstacles]),
    ...section(
      'Since you last looked',
      since && (since.changes[0] ? since.changes.flatMap(show) : ['Nothing.']),
    ),
    ...section('Instruction', files[INSTRUCTION_FILE]?.text?.trim().split('\n')),
    ...section('The solution', effect && describeEffect(effect)),
    ...section('Its script', files[SCRIPT_FILE]?.text?.trim().split('\n')),
    ...section('Requirements', describeCoverage(page.coverage)),
    ...section('Grading', describeGrading(task)),
    ...section(isProven ? 'Gates' : 'Gates, not proven here', report && describeGates(report.gates)),
    ...section(
      'Waivers',
      task.waivers.map(({ gate, cause, place, reason }) => `${gate}, ${cause} at ${place}: ${reason}`),
    ),
    ...section(
      'Free parts',
      effect?.free.map(({ place, leeway, because }) => `${place}: ${leeway}. ${because ?? ''}`.trim()),
    ),
    ...section(
      'Examples',
      task.examples.map(
        ({ label, note, name, by }) => `${label}: ${note ?? name}${by ? `, found by ${by}` : ''}`,
      ),
    ),
    ...section('Confirmation', describeConfirmation(page)),
    ...section(
      'Reviews',
      task.reviews.map(({ reviewer, decision, note, digest: about }) =>
        `${reviewer}: ${decision}${about === digest ? '' : ' (stale)'}. ${note ?? ''}`.trim(),
      ),
    ),
    ...section(
      'Comments',
      comments.map(
        ({ file, line, reviewer, text, outdated }) =>
          `${file}:${line}${outdated ? ' (outdated)' : ''} ${reviewer}: ${text}`,
      ),
    ),
  ];
}

function section(title: string, lines: string[] | undefined): string[] {
  return lines?.length ? ['', colours.bold(title), ...indent(lines)] : [];
}

function show({ summary, patch }: { summary: string; patch?: string }): string[] {
  return [summary, ...indent(patch ? [patch] : []).map(colours.dim)];
}

function describeEffect({ groups, answer, failedSteps }: SolutionEffect): string[] {
  return [
    ...groups.flatMap(({ kind, count: all, samples }) => [
      `${kind}: ${all}`,
      ...indent([
        ...samples.flatMap(show),
        ...(all > samples.length ? [`and ${all - samples.length} more`] : []),
      ]),
    ]),
    ...(answer === undefined ? [] : [`answer: ${answer}`]),
    ...failedSteps.map(colours.yellow),
  ];
}

function describeCoverage({ requirements, checks }: Coverage): string[] {
  if (checks.length === 0 && requirements.length > 0)
    return [...table(requirements.map(({ id, text }) => [id, text.replace(/\s+/g, ' ')])), NO_NAMED_CHECKS];
  return requirements.flatMap(({ id, kind, text }) => {
    const own = checks.filter((check) => isLinked(check, id)).map(({ name }) => name);
    const unchecked = kind === 'outcome' ? colours.yellow('no check') : kind;
    return table([
      [id, text.replace(/\s+/g, ' ')],
      ['', own.length > 0 ? colours.dim(own.join(', ')) : unchecked],
    ]);
  });
}

function describeConfirmation({ confirmations, failedAttempts }: Dossier): string[] {
  const by = new Set(
    confirmations.map(({ by, how }) => (how === 'blind' ? `${by}, solving blind` : `a trial by ${by}`)),
  );
  return [
    by.size > 0
      ? `Confirmed by ${[...by].join('; ')}.`
      : `${colours.yellow('Unconfirmed')}: nobody has reached this result independently.`,
    ...(failedAttempts > 0
      ? [`${count(failedAttempts, 'independent try', 'independent tries')} failed.`]
      : []),
  ];
}

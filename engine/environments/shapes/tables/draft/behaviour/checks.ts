import { TaskwrightError } from '#shared/errors.ts';
import { sample } from '#shared/format.ts';
import { BEHAVIOURS_FILE } from '#shared/task.ts';
import { mentions } from '../../../../../requirements/words.ts';
import { insertReferences } from '../../../../../sandboxes/references.ts';
import type { DraftedCheck, DraftSource, Expectations } from '../../../../../verifiers/draft/expectations.ts';
import { call, multilineLiteral } from '../../../../../verifiers/draft/python.ts';
import { type Database, databaseOf } from '../../database.ts';
import { movingOf } from '../moving/columns.ts';
import { replaysOf } from '../moving/replays.ts';
import { readBehaviours } from './file.ts';
import { datedIn, type Planned, planBehaviours } from './plan.ts';
import { findTarget } from './reference.ts';

const QUOTED_CHARACTERS = 60;

/** Checks on what the database does, as opposed to what it holds. */
export async function behaviourChecks(
  _before: Database,
  after: Database,
  expectations: Expectations,
  source: DraftSource,
): Promise<DraftedCheck[]> {
  const planned = await planBehaviours(source.shown, readBehaviours(source.files));
  const problems = planned.flatMap((each) =>
    each.origin === 'expert' && each.result.kind === 'problem'
      ? `${BEHAVIOURS_FILE}, ${describeBehaviour(each)}: ${each.result.message}`
      : [],
  );
  if (problems.length > 0) throw new TaskwrightError('bad-input', problems.join('\n'));
  expectations.warnings.push(...(await warningsOn(source, after, planned)));

  const subjects = new Set(
    planned.flatMap(({ subject, result }) => (result.kind === 'statement' ? subject : [])),
  );
  return [
    ...planned.flatMap((each) => queryCheck(each, expectations)),
    ...Array.from(subjects, (subject) => statementsCheck(subject, planned, expectations, source)),
  ];
}

/** The paths of the tables and views whose rows a reference query checks, and which are thus not frozen. */
export function tablesByReference({ shown, files }: DraftSource): Set<string> {
  const after = databaseOf(shown.solved.snapshot);
  const { behaviours } = readBehaviours(files);
  return new Set(
    behaviours.flatMap((each) => (each.kind === 'reference' && findTarget(after, each.table)?.path) || []),
  );
}

function describeBehaviour({ behaviour }: Planned): string {
  if (behaviour.kind === 'reference') return `the reference for ${behaviour.table}`;
  const sql = behaviour.sql.replace(/\s+/g, ' ');
  return `"${behaviour.name ?? (sql.length > QUOTED_CHARACTERS ? `${sql.slice(0, QUOTED_CHARACTERS)}…` : sql)}"`;
}

function statementsCheck(
  subject: string,
  planned: Planned[],
  expectations: Expectations,
  { shown }: DraftSource,
): DraftedCheck {
  const cases = planned.flatMap(({ subject: its, result }) => {
    if (its !== subject || result.kind !== 'statement') return [];
    const { role, settings, setup, sql, watch, ordered } = result.statement;
    return [{ role, settings, setup, sql, watch, ordered, expect: result.expected }];
  });
  const frozen = expectations.freeze(subject, insertReferences(cases, shown.sandbox.instance.variables));
  return {
    name: subject,
    summary: `Statements do what they do after the solution: ${subject}.`,
    body: [call('expect_behaviour', frozen)],
  };
}

function queryCheck({ subject, result }: Planned, expectations: Expectations): DraftedCheck[] {
  if (result.kind === 'tuning') {
    const { initial, solved, bound } = result.costs;
    const rows = expectations.freeze(subject, result.rows);
    return [
      {
        name: subject,
        summary: `The query gives the same rows at a lower estimated cost: ${initial} at first, ${solved} when solved.`,
        body: [call('expect_tuned', multilineLiteral(result.sql), rows, `max_cost=${bound}`)],
      },
    ];
  }
  if (result.kind !== 'reference') return [];
  const inputs = expectations.freeze(`inputs of ${subject}`, result.inputs);
  return [
    {
      name: subject,
      summary: `The ${subject} are those that a reference query gives now, from unchanged inputs.`,
      body: [
        call(
          'expect_like_reference',
          multilineLiteral(result.sql),
          multilineLiteral(result.reference),
          inputs,
        ),
      ],
    },
  ];
}

async function warningsOn({ shown }: DraftSource, after: Database, planned: Planned[]): Promise<string[]> {
  const dated = await datedIn(shown, planned);
  const unsteady = (await movingOf(shown)).unsteady.map((path) => after.entries.get(path)?.name ?? path);
  const { readsClock, later } = await replaysOf(shown);
  const reference = dated?.tables.length
    ? ` Or keep it so, and add a reference query for ${sample(dated.tables)} to ${BEHAVIOURS_FILE}, which is run at grading time.`
    : '';
  const ordered = planned.flatMap(({ result }) =>
    result.kind === 'statement' && result.statement.ordered ? result.statement.sql : [],
  );
  const unordered = [...new Set(planned.flatMap(({ sorted }) => sorted ?? []))].filter(
    (name) => !ordered.some((sql) => mentions(sql, name)),
  );
  return [
    unordered.length > 0 &&
      `The order of the rows of ${sample(unordered)} is not checked, since right solutions might differ in it. Add a call whose rows do not tie to ${BEHAVIOURS_FILE}, with "ordered: true".`,
    dated &&
      `On another day, the solution gives another result for ${sample(dated.subjects)}. Add this to the instruction, and make the solution follow it: "${dated.sentence}"${reference}`,
    unsteady.length > 0 &&
      `The solution leaves other rows in ${sample(unsteady)} each time that it is run. Make it steady.`,
    readsClock &&
      !later &&
      'The database reads the clock, which cannot be shifted here, so a result that depends on the date may have been frozen. See `taskwright doctor`.',
  ].filter((warning) => typeof warning === 'string');
}

import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Step } from '#shared/calls.ts';
import { describeError, TaskwrightError } from '#shared/errors.ts';
import type { Example } from '#shared/example.ts';
import type { Checkpoints, JudgeChoice } from '#shared/grading.ts';
import { Report } from '#shared/report.ts';
import type { Review } from '#shared/review.ts';
import { StatePin } from '#shared/state.ts';
import {
  Difficulty,
  gradingFileOf,
  INSTRUCTION_FILE,
  Origin,
  REQUIREMENTS_FILE,
  SCRIPT_FILE,
  SOLUTION_FILE,
  StaleAnswer,
  type TaskDetails,
  type TaskSummary,
  VERIFIER_FILE,
  WAIVERS_FILE,
} from '#shared/task.ts';
import type { Waiver } from '#shared/waiver.ts';
import { parsePins } from '../requirements/pins.ts';
import { expectMerged } from '../support/conflict-marks.ts';
import { sha256 } from '../support/hash.ts';
import { byCodeUnit, childOf, nameOf, staysInside } from '../support/paths.ts';
import { folded } from '../support/portable-names.ts';
import { explain, ifPresent } from '../support/system-errors.ts';
import { decodeTyped } from '../support/text.ts';
import { readYaml } from '../support/yaml.ts';
import { parseCalls } from './call-files.ts';
import { isExampleFile, parseExample } from './examples.ts';
import { checkpointsIn, judgeIn } from './grading-files.ts';
import { REVIEWS, readReviews } from './reviews.ts';
import { parseWaivers } from './waivers.ts';

export const DETAILS_FILE = 'task.yaml';
export const REPORT_FILE = 'report.json';
export const REVISIONS = 'revisions';

/** Kept beside a task, and not part of it. */
const RECORDS = new Set([DETAILS_FILE, REPORT_FILE, REVISIONS, REVIEWS, 'trials']);
const LITTER = /^(__pycache__|\.DS_Store|\._.*|Thumbs\.db|\.git|\.\w+_cache|\..*\.sw[a-p]|\.#.*|.*~)$/;

/** The files that people type, which are read however an editor saved them. */
const TYPED_FILES = [INSTRUCTION_FILE, VERIFIER_FILE, SOLUTION_FILE, SCRIPT_FILE];

/** Where conflict marks would go unnoticed. The YAML files that are parsed here name their own. */
const MERGED_BY_HAND = /^(description\.md|expected\.json|rules\.yaml|behaviours\.yaml|[^/]+\.py)$/;

// YAML reads a bare 2024 as a number.
const Label = z.union([z.string().trim().min(1), z.number().transform(String)]);

const DetailsFile = z.object({
  title: Label.optional(),
  category: Label.optional(),
  tags: z.array(Label).nullish(),
  author: z.string().nullish(),
  difficulty: Difficulty.optional(),
  createdAt: z.string().optional(),
  state: StatePin.optional(),
  verifierTimeoutSeconds: z.number().positive().optional(),
  origin: Origin.optional(),
  staleAnswer: StaleAnswer.optional(),
});
type DetailsFile = z.infer<typeof DetailsFile>;

export type TaskFiles = ReadonlyMap<string, Buffer>;

/** A task's folder as it was read. Whatever could not be read is among its problems. */
export interface TaskFolder extends Omit<TaskSummary, 'status'> {
  /** Every file that the digest covers. */
  files: TaskFiles;
  solution?: Step[];
  examples: Example[];
  waivers: Waiver[];
  checkpoints?: Checkpoints;
  judge?: JudgeChoice;
  report?: Report;
  reviews: Review[];
  unreadableReviews: string[];
  verifierTimeoutSeconds?: number;
}

/** `instead` stands in for the files and the state that the folder holds. */
export function readTaskFolder(
  id: string,
  path: string,
  instead?: Pick<TaskFolder, 'files' | 'state'>,
): TaskFolder {
  const problems: string[] = [];
  const attempt = <T>(read: () => T): T | undefined => {
    try {
      return read();
    } catch (error) {
      problems.push(describeError(explain(error)).message);
      return undefined;
    }
  };

  const files = new Map<string, Buffer>(instead?.files);
  const collect = (folder: string): void => {
    for (const entry of readdirSync(join(path, folder), { withFileTypes: true })) {
      const name = childOf(folder, entry.name);
      if (!isTaskFile(name)) continue;
      if (entry.isDirectory()) attempt(() => collect(name));
      else if (entry.isFile()) attempt(() => files.set(name, readFileSync(join(path, name))));
      else problems.push(`${name} is a link or a device. Put a plain file in its place.`);
    }
  };
  if (!instead) attempt(() => collect(''));

  const texts = new Map(TYPED_FILES.map((name) => [name, attempt(() => textOf(files, name))]));
  for (const [name, bytes] of files) if (MERGED_BY_HAND.test(name)) attempt(() => expectMerged(bytes, name));
  attempt(() => parsePins(textOf(files, REQUIREMENTS_FILE)));
  const solution = texts.get(SOLUTION_FILE);
  const details = { ...attempt(() => readDetails(path)), ...(instead && { state: instead.state }) };
  const defaults = defaultDetails(id, details.state);
  return {
    ...details,
    id,
    path,
    title: details.title ?? defaults.title,
    category: details.category ?? defaults.category,
    tags: details.tags ?? defaults.tags,
    author: details.author ?? defaults.author,
    difficulty: details.difficulty ?? defaults.difficulty,
    files,
    digest: digestOf(details.state, files),
    solution: solution === undefined ? undefined : attempt(() => parseCalls(solution, SOLUTION_FILE)),
    examples: [...files.keys()]
      .filter(isExampleFile)
      .sort()
      .flatMap((name) => attempt(() => parseExample(textOf(files, name) ?? '', name)) ?? []),
    waivers: attempt(() => parseWaivers(textOf(files, WAIVERS_FILE))) ?? [],
    checkpoints: attempt(() => checkpointsIn(files)),
    judge: attempt(() => judgeIn(files)),
    report: readReport(path) ?? attempt(() => expectMergedReport(path)),
    ...readReviews(path),
    env: details.origin?.env,
    lacks: lacksOf(details, files),
    problems,
  };
}

function lacksOf({ state, origin }: DetailsFile, files: TaskFiles): string[] {
  return [
    ...(state ? [] : [origin ? `the state "${origin.state}"` : 'a state']),
    ...(files.has(SOLUTION_FILE) ? [] : ['a solution']),
    ...(gradingFileOf({ files }) ? [] : ['a verifier']),
  ];
}

/** Whether a path in a task's folder belongs to the task itself, and so to its digest. */
export function isTaskFile(name: string): boolean {
  const names = name.split('/');
  return (
    staysInside(name) && !RECORDS.has(folded(names[0] ?? '')) && !names.some((part) => LITTER.test(part))
  );
}

export function textOf(files: TaskFiles, name: string): string | undefined {
  const bytes = files.get(name);
  return bytes && decodeTyped(bytes, name);
}

export function stateOf(task: TaskFolder): StatePin {
  if (task.state) return task.state;
  throw lacking(task, DETAILS_FILE, 'has no state. Choose one for it.');
}

export function solutionOf(task: TaskFolder): Step[] {
  if (task.solution) return task.solution;
  throw lacking(task, SOLUTION_FILE, 'has no solution. Record one in a sandbox, or give it a call file.');
}

/** If the file is there but cannot be read, that is the cause to name. */
function lacking(task: TaskFolder, file: string, otherwise: string): TaskwrightError {
  const problem = task.problems.find((message) => message.startsWith(file));
  return new TaskwrightError('bad-input', problem ?? `The task "${task.id}" ${otherwise}`);
}

export function digestOf(state: StatePin | undefined, files: TaskFiles): string {
  const hashes = [...files]
    .sort(([a], [b]) => byCodeUnit(a, b))
    .map(([name, bytes]) => [name, sha256(bytes)]);
  return sha256(JSON.stringify([state?.digest ?? null, hashes]));
}

export function defaultDetails(id: string, state: StatePin | undefined): TaskDetails {
  const words = nameOf(id).replace(/[-_]+/g, ' ');
  return {
    title: words.charAt(0).toUpperCase() + words.slice(1),
    category: id.split('/').at(-2) ?? state?.name ?? 'general',
    tags: [],
    author: '',
    difficulty: 'medium',
  };
}

function readDetails(folder: string): DetailsFile | undefined {
  const bytes = ifPresent(() => readFileSync(join(folder, DETAILS_FILE)));
  return bytes && readYaml(decodeTyped(bytes, DETAILS_FILE), DETAILS_FILE, DetailsFile);
}

/** A report that cannot be read proves nothing, and the next validation replaces it. */
export function readReport(folder: string): Report | undefined {
  try {
    return Report.parse(JSON.parse(readFileSync(join(folder, REPORT_FILE), 'utf8')));
  } catch {
    return undefined;
  }
}

function expectMergedReport(folder: string): undefined {
  const path = join(folder, REPORT_FILE);
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return;
  expectMerged(readFileSync(path), REPORT_FILE, 'Validate the task, which replaces it.');
}

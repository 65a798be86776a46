import type { Change } from '#shared/diff.ts';
import { count } from '#shared/format.ts';
import { nameOf, parentOf } from '../../../../support/paths.ts';
import type {
  DraftedCheck,
  DraftedPart,
  DraftSource,
  Expectations,
} from '../../../../verifiers/draft/expectations.ts';
import { call, indent, literal } from '../../../../verifiers/draft/python.ts';
import { diffSnapshots } from '../../../snapshot.ts';
import type { FileTree } from '../file-tree.ts';
import { commonFolder, type Group, groupByFolder, groupFiles, subjectOf } from './groups.ts';
import { deliberateChanges, type Outcomes, outcomesOf } from './outcomes.ts';
import { textCheck } from './text.ts';

/** The templates that checks on files use. They need the environment's own to define `root`. */
export const FILE_TEMPLATES = [
  'value_rules',
  'line_rules',
  'yaml_reader',
  'meaning_helpers',
  'file_helpers',
  'file_snippets',
];

/** Up to this many calls are spelt out in a check. More become a loop over the side file. */
const MAX_CALLS = 8;

export function draftFileChecks(
  before: FileTree,
  after: FileTree,
  expectations: Expectations,
  source: DraftSource,
): DraftedPart {
  const changes = deliberateChanges(before, after);
  const { folders, written, edited, exact, moved, gone } = outcomesOf(changes, before, after);
  const outcomes = [
    ...forEach(together(folders), (group) => foldersCheck(group, expectations)),
    ...forEach(groupByFolder(moved), (group) => movedCheck(group, expectations)),
    ...forEach(groupFiles(written), (group) => textCheck('wrote', group, expectations, source)),
    ...forEach(groupFiles(edited), (group) => textCheck('edited', group, expectations, source)),
    ...forEach(groupByFolder(exact), (group) => bytesCheck(group, expectations)),
    ...forEach(together(gone), (group) => goneCheck(group, expectations)),
  ];
  const paths = [...changes, ...allowedChanges(source)].flatMap((change) =>
    'from' in change ? [change.from, change.path] : [change.path],
  );
  return { outcomes, guard: guardCheck(before, [...new Set(paths)], expectations) };
}

/** What a valid example does differently is no damage, so the guard must let it be. */
function allowedChanges({ shown: { solved, examples } }: DraftSource): Change[] {
  return examples.flatMap(({ label, end }) =>
    label === 'valid' && end ? Object.values(diffSnapshots(solved.snapshot, end.snapshot)).flat() : [],
  );
}

function forEach<T extends { path: string; from?: string }>(
  groups: Group<T>[],
  draft: (group: Group<T>) => DraftedCheck,
): DraftedCheck[] {
  const checks = groups.map((group) => ({
    ...draft(group),
    paths: group.flatMap(({ path, from }) => (from ? [path, from] : [path])),
  }));
  // Files of one name are told apart by their folders, which says more than a number.
  return checks.map((check) => {
    const folder = nameOf(parentOf(check.paths[0] ?? ''));
    const shared = checks.some((other) => other !== check && other.name === check.name);
    return shared && folder ? { ...check, name: `${check.name} in ${folder}` } : check;
  });
}

function foldersCheck(group: Group<{ path: string }>, expectations: Expectations): DraftedCheck {
  const alone = group.length === 1;
  const name = alone ? `made folder ${nameOf(group[0].path)}` : 'made folders';
  const rows = group.map(({ path }) => [path]);
  return {
    name,
    summary: alone ? 'The new folder exists.' : `The ${count(group.length, 'new folder')} exist.`,
    body: callForEach('expect_folder', ['path'], rows, name, expectations),
  };
}

function movedCheck(group: Group<Outcomes['moved'][number]>, expectations: Expectations): DraftedCheck {
  const alone = group.length === 1;
  const name = alone ? `moved ${nameOf(group[0].from)}` : `moved to ${commonFolder(group) || 'new places'}`;
  const rows = group.map(({ from, path }) => [from, path]);
  return {
    name,
    summary: alone
      ? 'The file arrived intact, and left no copy behind.'
      : `${count(group.length, 'file')} arrived intact, and left no copy behind.`,
    body: callForEach('expect_moved', ['source', 'target'], rows, name, expectations),
  };
}

function bytesCheck(group: Group<Outcomes['exact'][number]>, expectations: Expectations): DraftedCheck {
  const name = `bytes of ${subjectOf(group)}`;
  const rows = group.map(({ path, hash }) => [path, hash]);
  return {
    name,
    summary: 'The content is right byte for byte, line ends included.',
    body: callForEach('expect_bytes', ['path', 'sha256'], rows, name, expectations),
  };
}

function goneCheck(group: Group<{ path: string }>, expectations: Expectations): DraftedCheck {
  const name = group.length === 1 ? `removed ${nameOf(group[0].path)}` : 'removed old paths';
  const rows = group.map(({ path }) => [path]);
  return {
    name,
    summary: 'What the solution took away is gone.',
    body: callForEach('expect_gone', ['path'], rows, name, expectations),
  };
}

function guardCheck(before: FileTree, changed: string[], expectations: Expectations): DraftedCheck {
  const apartFrom = expectations.freeze('changed paths', changed);
  const hashes = Array.from(before.entries, ([path, entry]) => [
    path,
    entry.kind === 'file' ? entry.hash : 'folder',
  ]);
  // The helpers read it by this key.
  expectations.freeze('initial', Object.fromEntries(hashes));
  return {
    name: 'nothing else changed',
    summary: 'No other file or folder was edited, removed or added.',
    body: [call('expect_unchanged', `apart_from=${apartFrom}`)],
  };
}

/** Calls a helper with each row of arguments. */
function callForEach(
  helper: string,
  parameters: string[],
  rows: string[][],
  name: string,
  expectations: Expectations,
): string[] {
  if (rows.length <= MAX_CALLS) return rows.map((row) => call(helper, ...row.map(literal)));
  const frozen =
    parameters.length === 1
      ? expectations.freeze(name, rows.flat())
      : `${expectations.freeze(name, Object.fromEntries(rows))}.items()`;
  return [`for ${parameters.join(', ')} in ${frozen}:`, indent(call(helper, ...parameters))];
}

function together<T>([first, ...others]: T[]): Group<T>[] {
  return first === undefined ? [] : [[first, ...others]];
}

import { count } from '#shared/format.ts';
import { canonical, type StoredRecord } from '#shared/records.ts';
import type { RecordTree } from '../../shapes/records/record-tree.ts';
import { DEFAULT_LABELS } from '../default-labels.ts';
import { OWNER } from '../twin/protocol.ts';
import { authorOf, numberOf } from '../twin/tracker/tracker.ts';
import { carriedItems } from './from-records.ts';
import { descriptionOf, REMOVED } from './set-up.ts';
import { maskMentions, unmaskMentions, withoutByline } from './texts.ts';

const PLAIN_LABEL = { color: 'ededed', description: '' };

/** What MCPMark's set-up will not carry of this state, and what it will change. */
export function describeLosses(tree: RecordTree): string[] {
  const { root } = tree.records;
  const items = carriedItems(tree);
  const all = (kind: string): StoredRecord[] => tree.visible.filter((each) => each.kind === kind);
  const below = (kind: string): StoredRecord[] =>
    items.flatMap(({ id }) => tree.records.childrenOf(id, kind));
  const having = (field: string, among = items): StoredRecord[] =>
    among.filter(({ fields }) => [fields[field] || []].flat().length > 0);
  const pulls = items.filter(({ kind }) => kind === 'pull');
  const used = new Set(items.flatMap(({ kind, fields }) => (kind === 'issue' ? fields.labels : [])));
  const isKept = ({ fields }: StoredRecord): boolean => {
    const usual = DEFAULT_LABELS.find(({ name }) => name === fields.name);
    return (
      canonical(fields) ===
      canonical(usual ?? (used.has(fields.name) && { name: fields.name, ...PLAIN_LABEL }))
    );
  };
  const mentions = ({ fields }: StoredRecord): boolean => {
    const text = String(fields.body ?? '');
    return maskMentions(unmaskMentions(text)) !== text;
  };
  const home = all('branch').find(({ fields }) => fields.name === root.fields.default_branch);
  const say = (found: unknown[], before: string, noun: string): string | false =>
    found.length > 0 && `${before}${count(found.length, noun)}`;

  const lost = [
    say(all('milestone'), '', 'milestone'),
    say(having('parent'), 'the parent of ', 'sub-issue'),
    say(
      all('pull').filter((pull) => !pulls.includes(pull)),
      '',
      'closed or merged pull request',
    ),
    say(below('review'), '', 'review'),
    say(all('release'), '', 'release'),
    say(
      items.filter((item) => authorOf(item) !== OWNER),
      'the author of ',
      'item',
    ),
    say(having('assignees'), 'the assignees of ', 'item'),
    say(having('labels', pulls), 'the labels of ', 'pull request'),
    say(having('reviewers'), 'the reviewers of ', 'pull request'),
    say(having('draft'), 'the draft mark of ', 'pull request'),
    say(
      items.filter(({ fields }) => fields.state_reason === 'not_planned'),
      '"not planned" on ',
      'issue',
    ),
    say(
      all('label').filter((label) => !isKept(label)),
      'the colour and description, or if no issue has it the whole, of ',
      'label',
    ),
    !['', descriptionOf(String(root.meta?.name))].includes(String(root.fields.description)) &&
      "the repository's description",
  ].filter(Boolean);
  const changed = [
    all('file').some(
      ({ parent, fields }) => parent === home?.id && `${fields.path}/`.startsWith(`${REMOVED}/`),
    ) && `remove ${REMOVED}/`,
    say(
      items.filter((item, at) => numberOf(item) !== at + 1),
      'renumber ',
      'item',
    ),
    say(
      below('comment').filter(({ fields }) => !withoutByline(String(fields.body))),
      'put an "Original author" line before ',
      'comment',
    ),
    say(below('review-comment'), 'make ordinary comments of ', 'review comment'),
    say(
      [...items, ...below('comment')].filter(mentions),
      'add random characters to the mentions in ',
      'text',
    ),
    say(
      DEFAULT_LABELS.filter(({ name }) => !all('label').some(({ fields }) => fields.name === name)),
      'add ',
      'default label',
    ),
  ].filter(Boolean);
  return [
    ...(lost.length > 0 ? [`MCPMark's set-up cannot carry: ${lost.join('; ')}.`] : []),
    ...(changed.length > 0 ? [`MCPMark's set-up will: ${changed.join('; ')}.`] : []),
  ];
}

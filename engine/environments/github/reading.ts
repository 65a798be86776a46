import type { StoredRecord } from '#shared/records.ts';
import type { Reading } from '../shapes/records/reading.ts';
import { DEFAULT_LABELS } from './default-labels.ts';
import { shaOf } from './git/formats.ts';
import { asRestored } from './restored.ts';

/** As `assets/github_records.py` reads a repository. */
export const GITHUB_READING: Reading = {
  costly: { pull: ['review'] },
  unsteady: {
    titles: {
      file: /^\.github\//,
      label: new RegExp(`^(${DEFAULT_LABELS.map(({ name }) => name).join('|')})$`),
    },
    onlyRemoved: ['file'],
    // MCPMark makes it an ordinary comment.
    fields: { 'review-comment': ['path'] },
    text: /^(?:\*Original author: @[^*\n]*\*(?: \(review\))?\s*)+|(?:\s*---\n_This PR was originally from a fork: .*)+$|(?<=(?<![a-zA-Z0-9])@[a-zA-Z0-9-]+)(?:_[a-z0-9]{4})+/g,
  },
  restored: { mark: 'Restored template repo ', recordsOf: asRestored },
  cues: { body: /\b(body|descri|expla[in]|summar|say|why|reason)/i },
  unseen: [
    { cue: /\b(squash\w*|rebas\w+|merge commit)\b/i, what: 'how a pull request was merged' },
    {
      cue: /\b(order|first|last|top|\w*prioriti[sz]e)\b[^.\n]*\bsub-?issues\b/i,
      what: 'the order of sub-issues',
    },
  ],
  isSpent({ kind, fields: { name } }, initial, { records }) {
    if (kind !== 'branch' || name === records.root.fields.default_branch) return false;
    const pulls = records.childrenOf(records.root.id, 'pull');
    const isMergedNow = ({ id, fields }: StoredRecord): boolean =>
      fields.state === 'merged' && initial.records.find(id)?.fields.state !== 'merged';
    // One that others are merged into lives on.
    return (
      pulls.some((pull) => pull.fields.head === name && isMergedNow(pull)) &&
      !pulls.some(({ fields }) => fields.base === name)
    );
  },
  address: ({ records }) => ({ repository: records.root.meta?.name }),
  stampOf({ content }, { objects }) {
    const bytes = content ? objects.read(content.hash) : Buffer.alloc(0);
    return shaOf({ type: 'blob', bytes });
  },
  mentions: {
    pattern: /(?<![\w/&])#\d+\b|\b(?=[a-f]*\d)[0-9a-f]{7,40}\b/g,
    isOf: (mention, { kind, meta }) =>
      kind === 'commit'
        ? String(meta?.sha).startsWith(mention)
        : (kind === 'issue' || kind === 'pull') && mention === `#${meta?.number}`,
  },
};

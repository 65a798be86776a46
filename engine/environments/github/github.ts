import type { StoredRecord } from '#shared/records.ts';
import type { Environment } from '../environment.ts';
import { RECORD_TEMPLATES } from '../shapes/records/draft/checks.ts';
import { RecordTree } from '../shapes/records/record-tree.ts';
import { captureSource } from './capture/capture.ts';
import { planEdits } from './edits.ts';
import { mcpmark } from './mcpmark.ts';
import { operationsOf } from './operations.ts';
import { restoreState } from './restore.ts';
import { PACKAGES, startGithub } from './service.ts';
import { traits } from './traits.ts';
import { GITHUB } from './vocabulary.ts';

const EMPTY: StoredRecord = {
  id: 'repository',
  kind: 'repository',
  parent: null,
  fields: { description: '', default_branch: 'main' },
  meta: { name: 'project' },
};

export const github: Environment = {
  kind: 'github',
  traits,
  verifierTemplates: [...RECORD_TEMPLATES, 'github_records', 'github_snippets', 'live_service'],
  packages: PACKAGES,
  vocabulary: () => GITHUB,
  empty: (objects) => new RecordTree(GITHUB, [EMPTY], objects).snapshot,
  capture: captureSource,
  restore: restoreState,
  start: startGithub,
  operationsOf,
  planEdits,
  mcpmark,
};

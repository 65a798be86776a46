import type { StoredRecord } from '#shared/records.ts';
import type { Environment } from '../environment.ts';
import { RECORD_TEMPLATES } from '../shapes/records/draft/checks.ts';
import { RecordTree } from '../shapes/records/record-tree.ts';
import { captureSource } from './capture/capture.ts';
import { planEdits } from './edits.ts';
import { mcpmark } from './mcpmark.ts';
import { operationsOf } from './operations.ts';
import { publishState } from './publish/publish.ts';
import { restoreState } from './restore.ts';
import { PACKAGES, startNotion } from './service.ts';
import { traits } from './traits.ts';
import { NOTION } from './vocabulary.ts';

const EMPTY: StoredRecord = {
  id: '00000000-0000-4000-8000-000000000001',
  kind: 'page',
  parent: null,
  fields: { title: 'Home', icon: null, cover: null },
};

export const notion: Environment = {
  kind: 'notion',
  traits,
  verifierTemplates: [...RECORD_TEMPLATES, 'notion_records', 'notion_snippets', 'live_service'],
  packages: PACKAGES,
  vocabulary: () => NOTION,
  empty: (objects) => new RecordTree(NOTION, [EMPTY], objects).snapshot,
  capture: captureSource,
  restore: restoreState,
  publish: publishState,
  start: startNotion,
  operationsOf,
  planEdits,
  mcpmark,
};

import type { Environment } from '../environment.ts';
import { captureFiles } from '../shapes/files/capture/capture.ts';
import { FILE_TEMPLATES } from '../shapes/files/draft/checks.ts';
import { FileTree } from '../shapes/files/file-tree.ts';
import { restoreFiles } from '../shapes/files/restore.ts';
import { planEdits } from './edits.ts';
import { exportImage } from './harbor.ts';
import { LiveFolder } from './live-folder.ts';
import { mcpmark } from './mcpmark.ts';
import { operationsOf } from './operations.ts';
import { traits } from './traits.ts';
import { snapshotOf } from './tree.ts';

export const filesystem: Environment = {
  kind: 'filesystem',
  traits,
  verifierTemplates: [...FILE_TEMPLATES, 'filesystem_root'],
  empty: (objects) => snapshotOf([], objects),
  capture: (source, context) => captureFiles('filesystem', source, context),
  restore: restoreFiles,
  start: LiveFolder.start,
  operationsOf,
  planEdits: (snapshot, edits) => planEdits(FileTree.of(snapshot), edits),
  exportToHarbor: (snapshot, folder, job) => exportImage(FileTree.of(snapshot), folder, job),
  mcpmark,
};

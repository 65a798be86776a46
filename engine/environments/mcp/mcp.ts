import { TaskwrightError } from '#shared/errors.ts';
import { Setup } from '#shared/servers.ts';
import type { Environment } from '../environment.ts';
import { restoreInto } from '../restore-into.ts';
import { RECORD_TEMPLATES } from '../shapes/records/draft/checks.ts';
import { appOf, snapshotOf } from './app.ts';
import { captureSource } from './capture.ts';
import { writeFolder } from './folder.ts';
import { AppInstance } from './instance.ts';
import { codeOf } from './live/confirmation.ts';
import { operationsOf } from './operations.ts';
import { setupIn } from './setup.ts';
import { traits } from './traits.ts';
import { MCP, vocabularyOf } from './vocabulary.ts';

export const mcp: Environment = {
  kind: MCP,
  traits,
  verifierTemplates: [...RECORD_TEMPLATES, 'mcp_records', 'mcp_snippets'],
  vocabulary: (records) => vocabularyOf(setupIn(records).types),
  empty: (objects) => snapshotOf({ setup: Setup.parse({}), user: {} }, objects),
  capture: captureSource,
  restore: (snapshot, destination) =>
    restoreInto(destination, async (folder) => writeFolder(appOf(snapshot), folder)),
  start: AppInstance.start,
  codeOf: (snapshot) => codeOf(appOf(snapshot).setup),
  listedTools: (snapshot) => appOf(snapshot).setup.servers.flatMap(({ tools }) => tools),
  operationsOf,
  planEdits() {
    throw new TaskwrightError(
      'refused',
      "This state has no files to write or move. Call its servers' tools.",
    );
  },
};

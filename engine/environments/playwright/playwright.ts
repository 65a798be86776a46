import { TaskwrightError } from '#shared/errors.ts';
import type { Environment } from '../environment.ts';
import { restoreFiles } from '../shapes/files/restore.ts';
import { diagnoseBrowser } from './browser/chromium.ts';
import { captureSource } from './capture/capture.ts';
import { WebsiteInstance } from './instance.ts';
import { mcpmark } from './mcpmark.ts';
import { PLAYWRIGHT, snapshotOf } from './site/manifest.ts';
import { traits } from './traits.ts';
import { draftReadBack } from './verifying/read-back.ts';

export const playwright: Environment = {
  kind: PLAYWRIGHT,
  traits,
  verifierTemplates: ['website_pages', 'website_snippets'],
  draftChecks: draftReadBack,
  empty: (objects) => snapshotOf([], objects),
  capture: captureSource,
  restore: restoreFiles,
  start: WebsiteInstance.start,
  diagnose: diagnoseBrowser,
  // A click does not say what it changes.
  operationsOf: () => [],
  mcpmark,
  planEdits() {
    throw new TaskwrightError(
      'refused',
      "A website has no files to write or move. Call the browser's tools.",
    );
  },
};

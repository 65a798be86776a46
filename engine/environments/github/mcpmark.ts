import { join } from 'node:path';
import type { Job } from '../../support/job.ts';
import { replaceFolder } from '../../support/replace-folder.ts';
import type { McpmarkLayout } from '../harnesses.ts';
import { RecordTree } from '../shapes/records/record-tree.ts';
import type { Snapshot } from '../snapshot.ts';
import { describeLosses } from './template/losses.ts';
import { rehearse } from './template/rehearse.ts';
import { writeTemplate } from './template/write.ts';

const STATE_MANAGER = 'src/mcp_services/github/github_state_manager.py';
const OWN_ADDRESS = /url": ?"https:\/\/(?:api\.github\.com\/repos|github\.com)\/([\w-]+)\//g;

/** MCPMark's fixed map from categories, in which "-" and "_" are the same. */
const TEMPLATES = new Map([
  ['build-your-own-x', 'codecrafters-io-build-your-own-x'],
  ['missing-semester', 'missing-semester-missing-semester'],
  ['mcpmark-cicd', 'zjwu0522-mcpmark-cicd'],
  ['harmony', 'openai-harmony'],
  ['claude-code', 'anthropics-claude-code'],
  ['easyr1', 'hiyouga-EasyR1'],
]);

const templateOf = (category: string): string | undefined => TEMPLATES.get(category.replaceAll('_', '-'));

/** For each run, MCPMark makes a new repository from `github_state/<template>/`. */
export const mcpmark: McpmarkLayout = {
  sharedPath: (category) => `github_state/${templateOf(category) ?? category}`,
  publishedPath: (category) => templateOf(category) && `github/${templateOf(category)}.zip`,

  async write(snapshot, { root, category }, job) {
    const path = join(root, mcpmark.sharedPath(category));
    await writeFolder(snapshot, path, job);
    const tree = RecordTree.of(snapshot);
    const notes = [
      `MCPMark knows only its own six templates, and cannot set up "${category}" until you add "${category}": "${category}" to initial_state_mapping in its ${STATE_MANAGER}.`,
      `Each run deletes any repository named "${tree.records.root.meta?.name}" in GITHUB_EVAL_ORG, and makes it anew.`,
      ...describeLosses(tree),
    ];
    return {
      path,
      notes,
      metaData: { stateType: 'url', stateContent: null, stateUrl: null, stateOriginalUrl: null },
    };
  },

  writeShared: (snapshot, path, { job }) => writeFolder(snapshot, path, job),
  rehearse,

  /** The owner is in the addresses that replies give, and is by itself an argument of calls. */
  variablesIn(texts): Record<string, string> {
    const named = texts.flatMap((text) => Array.from(text.matchAll(OWN_ADDRESS), ([, owner = '']) => owner));
    const owner = named.find((each) => texts.includes(each));
    return owner ? { owner } : {};
  },
};

const writeFolder = (snapshot: Snapshot, path: string, job: Job): Promise<void> =>
  replaceFolder(path, (folder) => writeTemplate(RecordTree.of(snapshot), folder, job));

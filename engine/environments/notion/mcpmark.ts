import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { McpmarkLayout } from '../harnesses.ts';
import { RecordTree } from '../shapes/records/record-tree.ts';
import type { Snapshot } from '../snapshot.ts';
import { outlineOf } from './outline.ts';
import { toStateFile } from './state-file.ts';

const HUB = 'MCPMark Source Hub';

/**
 * MCPMark keeps no Notion state in a file. It duplicates the page in its source hub whose title follows from the
 * category. Our file holds that page, for the export check and for whoever publishes it.
 */
export const mcpmark: McpmarkLayout = {
  sharedPath: (category) => `notion_state/${category}.json`,
  publishedPath: () => undefined,

  /** Instructions name the page by its title, so the category follows the title, and not the other way round. */
  categoryOf(snapshot) {
    const title = String(RecordTree.of(snapshot).records.root.fields.title ?? '');
    return (title.toLowerCase().match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}-]*/gu) ?? ['untitled']).join('_');
  },

  adviseCapture: (category) =>
    `MCPMark keeps "${category}" in Notion, as the page "${titleFor(category)}" in its source hub; "stateUrl" in a task's meta.json is a public copy to duplicate. ` +
    `Capture yours with "taskwright state capture ${category} --env notion --from PAGE", and give it to the tasks with "taskwright task set ID --state ${category}".`,

  async write(snapshot, { root, category }) {
    const path = join(root, mcpmark.sharedPath(category));
    const [tree, title] = [RecordTree.of(snapshot), titleFor(category)];
    const { id, fields } = tree.records.root;
    const store = tree.edit();
    store.update(id, { title });
    const titled = tree.with(store);
    write(titled.snapshot, path);
    const renamed = `MCPMark cannot reach the title "${fields.title}", so the page is "${title}" in that file. Check that no instruction depends on the difference.`;
    return {
      path,
      notes: [
        `MCPMark reads no Notion state from a file. It needs a page titled exactly "${title}" directly in your "${HUB}" page. ` +
          `To create it, run "taskwright state capture ${category} --env notion --from ${path}", and then "taskwright state publish ${category} --to HUB_URL".`,
        ...(fields.title === title ? [] : [renamed]),
      ],
      metaData: {
        stateType: 'text',
        stateContent: outlineOf(titled).join('\n'),
        stateUrl: null,
        stateOriginalUrl: null,
      },
    };
  },

  writeShared: async (snapshot, path) => write(snapshot, path),

  /** A run's ids are all new, and nothing in it marks the root's. */
  variablesIn: () => ({}),
};

/** MCPMark's rule: each word between underscores, with a capital and then small letters. */
const titleFor = (category: string): string =>
  category
    .split('_')
    .map(([first = '', ...rest]) => first.toUpperCase() + rest.join('').toLowerCase())
    .join(' ');

function write(snapshot: Snapshot, path: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, toStateFile(RecordTree.of(snapshot)));
}

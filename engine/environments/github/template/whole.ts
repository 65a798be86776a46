import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { TaskwrightError } from '#shared/errors.ts';
import { canonical, StoredRecord } from '#shared/records.ts';
import { sha256 } from '../../../support/hash.ts';
import { parseJson, toJson } from '../../../support/json.ts';
import { ifPresent } from '../../../support/system-errors.ts';
import { decodeTyped } from '../../../support/text.ts';
import type { CaptureContext } from '../../environment.ts';
import { RecordTree } from '../../shapes/records/record-tree.ts';
import { type Clone, HEADS, readRefs, refsIn, TAGS } from '../capture/clone.ts';
import { Code } from '../capture/code.ts';
import { isSha } from '../git/formats.ts';
import { GITHUB } from '../vocabulary.ts';
import { CLONE, readTemplateFiles, type Template } from './files.ts';
import { PULLS } from './write.ts';

/** Lies beside MCPMark's files in a restored template, and holds every record. Their content is in the clone. */
export const WHOLE = 'taskwright.json';
const IN_GIT = ['pack', 'ref', 'branch', 'file', 'commit', 'tag'];
const MEND = `Restore the state again, or remove ${WHOLE} to read the rest as MCPMark would.`;

const Whole = z.object({
  format: z.literal(1, 'A later Taskwright wrote it. Update this one.'),
  /** Digests of what was written with it, so that an edit there is not passed over. */
  files: z.string(),
  refs: z.string(),
  records: z.array(StoredRecord).refine(isTree, `They are no tree. ${MEND}`),
});
type Whole = z.infer<typeof Whole>;

/** Each comes after its parent, and only the first has none. */
function isTree(records: StoredRecord[]): boolean {
  const seen = new Set<string | null>();
  const fits = ({ id, parent }: StoredRecord, at: number): boolean =>
    (at === 0 ? parent === null : seen.has(parent)) && !seen.has(id) && Boolean(seen.add(id));
  return records[0]?.kind === 'repository' && records.every(fits);
}

const digestOfFiles = (template: Template): string => sha256(canonical(template));
const digestOfRefs = (refs: Clone['refs']): string =>
  sha256(canonical([...refsIn(refs, HEADS, TAGS)].sort()));

export function writeWhole(tree: RecordTree, folder: string): void {
  const whole: Whole = {
    format: 1,
    files: digestOfFiles(readTemplateFiles(folder)),
    refs: digestOfRefs(readRefs(join(folder, CLONE, '.git'))),
    records: tree.records.walk(undefined, { hidden: true }),
  };
  writeFileSync(join(folder, WHOLE), toJson(whole));
}

export const hasWhole = (folder: string): boolean => existsSync(join(folder, WHOLE));

/** The state that was restored, with any commits made since. Undefined if MCPMark's files no longer agree with it. */
export async function readWhole(
  folder: string,
  template: Template,
  clone: Clone,
  context: CaptureContext,
): Promise<{ tree: RecordTree; notes: string[] } | undefined> {
  const { objects } = context;
  const whole = parseJson(decodeTyped(readFileSync(join(folder, WHOLE)), WHOLE), WHOLE, Whole, MEND);
  if (whole.files !== digestOfFiles(template)) return undefined;
  const saved = new RecordTree(GITHUB, whole.records, objects);
  const { root } = saved.records;

  const refs = refsIn(clone.refs, HEADS, TAGS);
  for (const [ref, sha] of refsIn(clone.refs, PULLS.inClone))
    refs.set(ref.replace(PULLS.inClone, PULLS.own), sha);
  const bases = whole.records.map(({ meta }) => meta?.base_sha).filter(isSha);
  await using code = new Code({ ...clone, refs }, context, bases);
  const defaultBranch = template.meta.default_branch;
  const store = await code.records({ name: template.meta.repo, description: '', defaultBranch });
  const hasSameRefs = whole.refs === digestOfRefs(clone.refs);
  if (hasSameRefs) await storePacks(clone, context);
  if (hasSameRefs && [...saved.references()].every(({ hash }) => objects.has(hash)))
    return { tree: saved, notes: [] };

  for (const record of whole.records.filter(({ kind }) => !IN_GIT.includes(kind))) {
    if (record.content)
      throw new TaskwrightError('bad-input', `${WHOLE} names content that is not there. ${MEND}`);
    store.put(record === root ? { ...root, id: store.root.id } : record);
  }
  if (!hasSameRefs) store.catchUp();
  const notes = hasSameRefs
    ? []
    : [
        `The branches or tags in ${CLONE}/ have changed since it was restored, and are taken as they are now.`,
      ];
  return { tree: saved.with(store), notes };
}

/** They are the state's own, byte for byte, unless git has packed them anew. */
async function storePacks(clone: Clone, { objects }: CaptureContext): Promise<void> {
  const folder = join(clone.objects, 'pack');
  for (const entry of ifPresent(() => readdirSync(folder, { withFileTypes: true })) ?? []) {
    const path = join(folder, entry.name);
    if (entry.isFile() && path.endsWith('.pack')) await objects.putFile(path, statSync(path).size);
  }
}

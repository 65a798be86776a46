import type { YAMLSeq } from 'yaml';
import { TaskwrightError } from '#shared/errors.ts';
import { toYaml } from '../../support/yaml.ts';
import type { Write } from '../../workspace/journal.ts';
import { STATE_FILE, STATES, stateFile } from '../../workspace/layout.ts';
import { findStateFile, planStateEdit, readStateFile, type StateFile } from '../../workspace/state-file.ts';

/** Takes a version out, into a state's file of its own in `folder`. */
export function planSplit(root: string, name: string, version: number, folder: string): Write[] {
  const { env, versions } = readStateFile(root, `${STATES}/${name}`);
  const index = versions.findLastIndex((each) => each.version === version);
  return [
    { path: `${folder}/${STATE_FILE}`, content: toYaml({ env, versions: [versions[index]] }) },
    planStateEdit(root, name, (document) => document.deleteIn(['versions', index])),
  ];
}

/** Puts versions back under their own numbers. */
export function planMerge(root: string, name: string, files: readonly StateFile[]): Write {
  const existing = findStateFile(root, name);
  const all = existing ? [existing, ...files] : files;
  const versions = all.flatMap((file) => file.versions).sort((a, b) => a.version - b.version);
  const env = all[0]?.env;
  const twice = versions.find(({ version }, index) => version === versions[index + 1]?.version);
  if (twice || all.some((file) => file.env !== env)) {
    const cause = twice ? `has another version ${twice.version}` : `is a ${env} state`;
    throw new TaskwrightError(
      'conflict',
      `Nothing was brought back: "${name}" ${cause} now. Delete that first.`,
    );
  }
  if (!existing) return { path: stateFile(name), content: toYaml({ env, versions }) };
  return planStateEdit(root, name, (document) => {
    const { items } = document.get('versions') as YAMLSeq;
    for (const [index, version] of versions.entries())
      if (!existing.versions.includes(version)) items.splice(index, 0, document.createNode(version));
  });
}

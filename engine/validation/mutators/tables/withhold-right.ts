import { escapePattern } from '../../../support/patterns.ts';
import { attempt, type TableMutator } from './attempt.ts';
import { describeFeature, type Feature } from './catalog.ts';
import { PERMISSIONS } from './places.ts';
import { tableOfGrant, watchEffect } from './rights.ts';
import type { TableScene } from './scene.ts';

export const withholdRight: TableMutator = {
  cause: 'right-missing',
  when: 'a new role, grant or policy is missing',
  undone: true,

  *mutate(scene, draw) {
    const everyones = new Set(
      [...scene.made, ...scene.kept].filter(({ holder }) => holder === 'PUBLIC').map(({ name }) => name),
    );
    for (const feature of draw.varied(
      scene.asked('grant', 'membership', 'policy', 'role'),
      ({ kind }) => kind,
    )) {
      const { kind, name, drop } = feature;
      // Such as the use of the schema `public`, or of a function, which nobody needs to be granted.
      if (kind === 'grant' && !tableOfGrant(feature, scene.relations) && everyones.has(name)) continue;
      if (isImplied(feature, scene) || grantsNothing(feature, scene)) continue;
      const watch = watchEffect(feature, scene.relations);
      yield attempt(PERMISSIONS, `${describeFeature(feature)} is missing.`, drop, watch);
    }
  },
};

/** USAGE of a sequence serves in place of a SELECT that nobody asked for. */
function isImplied({ kind, holder, name }: Feature, { made, kept, phrasing }: TableScene): boolean {
  const [, sequence] = (kind === 'grant' && /^SELECT ON SEQUENCE (.*)/.exec(name)) || [];
  if (!sequence) return false;
  const usable = [...made, ...kept].some(
    (each) => each.name === `USAGE ON SEQUENCE ${sequence}` && [holder, 'PUBLIC'].includes(each.holder),
  );
  const asked = new RegExp(
    String.raw`\bselect(\W+(and|usage|update|privileges?|rights?))*\W+on\W+((the|its|their|all|each|id)\W+)*(\w+\.)?` +
      String.raw`(sequences?|${escapePattern(sequence.replace(/^.*\.|"/g, ''))})\b`,
    'i',
  );
  return usable && !phrasing.says(asked);
}

/** Row security refuses whatever no policy permits, so a permissive one that is always false counts only by name. */
function grantsNothing({ kind, name, meaning }: Feature, { phrasing }: TableScene): boolean {
  if (kind !== 'policy' || !/^FOR \w+ TO [^(]+?( (USING|WITH CHECK) \(false\))+$/.test(meaning)) return false;
  const asName = new RegExp(`([\`'"“]|\\b(named|called|policy) )${escapePattern(name)}\\b`, 'i');
  return !(name.includes('_') ? phrasing.names(name) : phrasing.says(asName));
}

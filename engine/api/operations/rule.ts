import type { Output } from '#shared/rule.ts';
import { RULES_FILE } from '#shared/task.ts';
import { toYaml } from '../../support/yaml.ts';
import type { Demonstration } from '../../verifiers/demonstration.ts';
import { draftVerifier } from '../../verifiers/draft/draft.ts';
import { checkRules, presentOutputs, withoutRule, withRule } from '../../verifiers/rules/edit.ts';
import type { StoredRule } from '../../verifiers/rules/rule.ts';
import { withWrites } from '../../workspace/task-change.ts';
import { os } from '../implementer.ts';
import { job } from '../job.ts';
import { type JobContext, replay, saveFiles, takesDrafts } from './redraft.ts';

export const rule = {
  outputs: os.rule.outputs.handler(
    job(async ({ task }, context) => {
      await using shown = await replay(task, context);
      return presentOutputs(shown, shown.task.files);
    }),
  ),

  set: os.rule.set.handler(
    job(async (input, context) => {
      await using shown = await replay(input.task, context);
      return await save(shown, withRule(shown, input), context);
    }),
  ),

  remove: os.rule.remove.handler(
    job(async ({ task, id }, context) => {
      await using shown = await replay(task, context);
      return await save(shown, withoutRule(shown, id), context);
    }),
  ),
};

/** Saves the rules together with the verifier that follows them. */
async function save(shown: Demonstration, rules: StoredRule[], context: JobContext): Promise<Output[]> {
  const content = rules.length > 0 ? toYaml(rules) : null;
  const files = withWrites(shown.task.files, [{ path: RULES_FILE, content }]);
  checkRules(shown, files);
  const drafted = takesDrafts(files) ? await draftVerifier(shown, files) : {};
  await saveFiles(shown, { ...drafted, [RULES_FILE]: content }, context);
  return presentOutputs(shown, files);
}

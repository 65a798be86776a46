import type { Output } from '#shared/rule.ts';
import { RULES_FILE, VERIFIER_FILE } from '#shared/task.ts';
import { sha256 } from '../../support/hash.ts';
import type { Job } from '../../support/job.ts';
import { toYaml } from '../../support/yaml.ts';
import { Demonstration } from '../../verifiers/demonstration.ts';
import { draftedScriptIn, draftVerifier } from '../../verifiers/draft/draft.ts';
import { checkRules, presentOutputs, withoutRule, withRule } from '../../verifiers/rules/edit.ts';
import type { StoredRule } from '../../verifiers/rules/rule.ts';
import { withWrites } from '../../workspace/task-change.ts';
import { type CallContext, os } from '../implementer.ts';
import { job } from '../job.ts';
import { announce } from './task.ts';

type Context = CallContext & { job: Job };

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

function replay(id: string, { engine: { workspace }, actor, job }: Context): Promise<Demonstration> {
  return Demonstration.replay(workspace.tasks.get(id), { workspace, actor, job });
}

/** Saves the rules together with the verifier that follows them. One that was never drafted stays as it is. */
async function save(
  shown: Demonstration,
  rules: StoredRule[],
  { engine, actor }: Context,
): Promise<Output[]> {
  const { id, files: before } = shown.task;
  const content = rules.length > 0 ? toYaml(rules) : null;
  const files = withWrites(before, [{ path: RULES_FILE, content }]);
  checkRules(shown, files);
  const drafted =
    !before.has(VERIFIER_FILE) || draftedScriptIn(before) ? await draftVerifier(shown, files) : {};
  const writes = Object.entries({ ...drafted, [RULES_FILE]: content }).map(([path, text]) => {
    const old = before.get(path);
    return { path, content: text, replaces: old ? sha256(old) : null };
  });
  announce(engine, await engine.workspace.tasks.update(id, { by: actor, files: writes }));
  return presentOutputs(shown, files);
}

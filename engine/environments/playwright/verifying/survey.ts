import { z } from 'zod';
import type { Call } from '#shared/calls.ts';
import { TaskwrightError } from '#shared/errors.ts';
import type { Sandbox } from '../../../sandboxes/sandbox.ts';
import type { ReplayContext } from '../../../verifiers/demonstration.ts';
import { runPython } from '../../../verifiers/python/run-python.ts';
import { readVerifierModule } from '../../assets.ts';
import { inputsOf, isSignIn } from './application.ts';

const MODULES = ['website_survey.py', 'website_pages.py', 'skeleton.py'] as const;
const TIMEOUT_SECONDS = 600;

const Pages = z.record(z.string(), z.array(z.string()).nullable());
/** Each page's lines by its path, or null where there is no such page. */
export type Pages = z.infer<typeof Pages>;

export interface SurveyRequest {
  paths: string[];
  /** Links are followed until there are so many pages. */
  most: number;
  /** The page to sign in on, and what to type there. */
  account: string[];
}

/** The pages that some calls saw, the last first, and how they last signed in. */
export function trailOf(calls: readonly Call[]): Pick<SurveyRequest, 'paths' | 'account'> {
  const paths: string[] = [];
  let account: string[] = [];
  let typing: Call[] = [];
  for (const call of calls) {
    const [here = ''] = paths;
    if (!call.result.failed && inputsOf(call).length > 0) typing.push(call);
    if (typing.length > 0 && isSignIn(here, JSON.stringify(typing.map((each) => each.arguments))))
      account = [here, ...typing.flatMap(inputsOf).map(({ text }) => text)];
    const path = /^- Page URL: \{\{root\}\}(\/[^\s#]*)/m.exec(call.result.text)?.[1];
    if (!path || path === here) continue;
    paths.unshift(path);
    typing = [];
  }
  return { paths: [...new Set([...paths, '/'])], account };
}

/** Reads a sandbox's pages with the helpers that a verifier uses, so that the two see the same lines. */
export async function survey(
  { instance }: Sandbox,
  request: SurveyRequest,
  { workspace, job }: ReplayContext,
): Promise<Pages> {
  const files = new Map<string, string>(
    MODULES.map((name) => [name, readVerifierModule('playwright', name)]),
  );
  files.set('request.json', JSON.stringify(request));
  const { env, sockets } = instance.verifierSettings;
  const python = await workspace.user.python(new Map());
  const { error, stdout } = await runPython(
    { files, script: MODULES[0], env, access: { sockets }, timeoutSeconds: TIMEOUT_SECONDS },
    { python, scratch: workspace.scratch, signal: job.signal },
  );
  if (error) throw new TaskwrightError('broken', `The site's pages could not be read. ${error.message}`);
  return Pages.parse(JSON.parse(stdout));
}

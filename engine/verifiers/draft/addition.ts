/** Adds some of a draft's checks to any verifier, and leaves the rest of it as it is. */
import { EXPECTED_FILE, VERIFIER_FILE } from '#shared/task.ts';
import { readTemplate } from '../../support/package.ts';
import { type TaskFiles, textOf } from '../../workspace/task-folder.ts';
import { type Draft, draftedScriptIn } from './draft.ts';
import { type DraftedScript, formatScript, freshScript } from './drafted-script.ts';
import { CHECK_PREFIX, isCheck } from './library.ts';
import { graft, reads } from './merge.ts';
import { DOCSTRING, START, statementsOf } from './statements.ts';

const MODULE = 'added_checks';

/**
 * The files that change. A script that began as a draft takes the checks itself. Any other calls them in a
 * module beside it, where none of its names, and none of its ways to exit, can get in their way.
 */
export function withChecks(files: TaskFiles, draft: Draft, names: string[]): Record<string, string> {
  const source = textOf(files, VERIFIER_FILE) ?? '';
  const grafted = (script: string, side: string): Record<string, string> | undefined => {
    const old = draftedScriptIn(files, script, side);
    const merged = old && runsEveryCheck(old) && graft(old, scriptOf(draft, names, side));
    return merged ? filesOf(merged, script, side) : undefined;
  };

  const own = grafted(VERIFIER_FILE, EXPECTED_FILE);
  if (own) return own;
  for (let number = 1; ; number++) {
    const module = number === 1 ? MODULE : `${MODULE}_${number}`;
    const [script, side] = [`${module}.py`, `${module}.json`];
    const hook = readTemplate('verifiers/added_checks_call.txt').replaceAll(MODULE, module);
    const called = new RegExp(`\\b${module}\\b`).test(source);
    if (!called && !files.has(script) && !files.has(side)) {
      return {
        [VERIFIER_FILE]: withHook(source, hook),
        ...filesOf(scriptOf(draft, names, side), script, side),
      };
    }
    const extended = called && grafted(script, side);
    if (extended) return extended;
  }
}

/** The checks in the modules beside a verifier. They say nothing of what its own code covers. */
export const addedChecksIn = (files: TaskFiles): string[] =>
  [...files]
    .filter(([name]) => name.startsWith(MODULE) && name.endsWith('.py'))
    .flatMap(([, bytes]) => statementsOf(bytes.toString()).filter(isCheck))
    .map(({ key }) => key.slice(CHECK_PREFIX.length));

/** The expert may have given it a `main` of their own. */
const runsEveryCheck = ({ statements }: DraftedScript): boolean =>
  statements.some(({ key }) => key === START) &&
  statements.some(({ key, code }) => key === 'main' && code.includes('globals()'));

function scriptOf({ checks, side, library }: Draft, names: string[], sideName: string): DraftedScript {
  const chosen = [...checks].flatMap(([name, code]) => (names.includes(name) ? [code] : []));
  const source = library.script(chosen, sideName);
  const values = Object.entries(JSON.parse(side)).filter(([key]) => reads(source, key));
  return freshScript({ source, side: JSON.stringify(Object.fromEntries(values), null, 2) });
}

function filesOf(script: DraftedScript, scriptName: string, sideName: string): Record<string, string> {
  const { source, side } = formatScript(script);
  return { [scriptName]: source, [sideName]: side };
}

/** Above all that runs, since a verifier may change the state or never return. */
function withHook(source: string, hook: string): string {
  const statements = statementsOf(source);
  const first = statements.find(({ kind }) => kind !== 'comment');
  const head = statements.findLast(({ key }) => key === DOCSTRING || key.startsWith('from __future__'));
  const preamble = /^(?:#!.*\n|#.*coding[:=].*\n)*/.exec(source)?.[0].length ?? 0;
  const from = source.indexOf(`${first?.lead}${first?.code}`);
  const at = head ? source.indexOf(head.code, from) + head.code.length + 1 : preamble;
  const [above, below] = [source.slice(0, at), source.slice(at).replace(/^\n+/, '')];
  return [above, hook, below].filter(Boolean).join('\n');
}

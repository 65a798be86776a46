import type { Definition } from '#shared/snippet.ts';
import { EXPECTED_FILE } from '#shared/task.ts';
import { readVerifierModule } from '../../environments/assets.ts';
import type { Environment } from '../../environments/environment.ts';
import { byCodeUnit } from '../../support/paths.ts';
import {
  DOCSTRING,
  gapBetween,
  neededBy,
  START,
  type Statement,
  sourceOf,
  statementsOf,
} from './statements.ts';

const SKELETON = 'skeleton';
const COMMON = [
  'answer_reading',
  'answer_helpers',
  'answer_forms',
  'reference_helpers',
  'answer_snippets',
  SKELETON,
];
export const CHECK_PREFIX = 'check_';
/** Below this line, a draft holds what its checks call. */
export const HELPERS_HEADING = '# Helpers';

export const isCheck = ({ kind, key }: Statement): boolean =>
  kind === 'definition' && key.startsWith(CHECK_PREFIX);

/** An environment's Python and that in `templates/verifiers/`, taken apart so that a verifier gets only what it uses. */
export class Library {
  readonly #definitions: Statement[];
  readonly #imports: Statement[];
  readonly #skeleton: Statement[];

  constructor({ kind: env, verifierTemplates }: Environment) {
    const templates = [...verifierTemplates, ...COMMON];
    const statements = templates.flatMap((name) => template(env, name));
    this.#skeleton = template(env, SKELETON);
    this.#definitions = statements.filter(({ kind }) => kind === 'definition');
    const defined = new Set(this.#definitions.map(({ key }) => key));
    const imports = statements.flatMap(({ kind, code }) =>
      kind === 'import' ? oneByOne(code, templates, defined) : [],
    );
    const lines = [...new Set(imports)].sort(byCodeUnit);
    const [whole, parts] = ['import', 'from'].map((word) =>
      lines.filter((line) => line.startsWith(word)).join('\n'),
    );
    this.#imports = statementsOf(`${whole}\n${parts}`);
  }

  /** The checks that the templates offer to start from. */
  get examples(): Definition[] {
    return this.#definitions.filter(isCheck).map(toDefinition);
  }

  /** The helpers that some code uses, directly or not, and the imports that all of them need. */
  needsOf(code: string): { helpers: Definition[]; imports: string[] } {
    const { helpers, imports } = this.#needsOf(code);
    return { helpers: helpers.map(toDefinition), imports: imports.map(({ code }) => code) };
  }

  /** A whole `verify.py`. The checks come first, since they are what people read. */
  script(checks: string[], sideName = EXPECTED_FILE): string {
    const ofSkeleton = (wanted: string): Statement[] => this.#skeleton.filter(({ key }) => key === wanted);
    const own = statementsOf([...checks, HELPERS_HEADING].join('\n\n'));
    const { helpers, imports } = this.#needsOf(sourceOf([...own, ...ofSkeleton(START)]));
    const reading = (helper: Statement): Statement => ({
      ...helper,
      code: helper.code.replaceAll(EXPECTED_FILE, sideName),
    });
    const all = [...ofSkeleton(DOCSTRING), ...imports, ...own, ...helpers.map(reading), ...ofSkeleton(START)];
    return sourceOf(all.map((statement, at) => ({ ...statement, gap: gapBetween(all[at - 1], statement) })));
  }

  #needsOf(code: string): { helpers: Statement[]; imports: Statement[] } {
    const needed = neededBy(code, [...this.#imports, ...this.#definitions.filter((each) => !isCheck(each))]);
    return {
      helpers: needed.filter(({ kind }) => kind === 'definition'),
      imports: needed.filter(({ kind }) => kind === 'import'),
    };
  }
}

const parsed = new Map<string, Statement[]>();

function template(env: string, name: string): Statement[] {
  const key = `${env}/${name}`;
  const statements = parsed.get(key) ?? statementsOf(readVerifierModule(env, `${name}.py`));
  parsed.set(key, statements);
  return statements;
}

const toDefinition = ({ key, lead, code }: Statement): Definition => ({ name: key, code: lead + code });

/** An import for each name. One template needs none from another, since they end up in one file. */
function oneByOne(code: string, templates: string[], defined: Set<string>): string[] {
  const [, start = '', from = '', names = ''] = /^((?:from (\S+) )?import )(.*)/s.exec(code) ?? [];
  // A common template names one environment's `expand`, and gets that of whichever it is used with.
  const outside = (names.match(/[\w.]+/g) ?? []).filter((name) => !defined.has(name));
  return templates.includes(from) ? [] : outside.map((name) => start + name);
}

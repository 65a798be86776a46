import type { Definition } from '#shared/snippet.ts';
import { readTemplate } from '../../support/package.ts';
import { byCodeUnit } from '../../support/paths.ts';

const SKELETON = 'skeleton';
const COMMON = ['answer_helpers', 'answer_snippets', SKELETON];
export const CHECK_PREFIX = 'check_';

const DEFINITION = /^(?:def|class) (\w+)/m;
const IMPORT = /^(?:from (\w+) )?import (.+)$/gm;
/** Docstrings, comments and strings. An f-string is captured, since it holds code. */
const PROSE = /"""(?:\\.|[^\\])*?"""|#.*|(\bf)?"(?:\\.|[^"\\])*"/g;

interface Import {
  /** Undefined for `import name`. */
  from?: string;
  name: string;
}

/**
 * The Python in `templates/verifiers/`, taken apart so that a verifier gets only what it uses.
 * The templates are laid out as ruff formats them: two blank lines part one definition from the next.
 */
export class Library {
  readonly #definitions: Definition[] = [];
  readonly #imports = new Map<string, Import>();

  /** `own` are the environment's templates. */
  constructor(own: readonly string[]) {
    const templates = [...own, ...COMMON];
    for (const [head = '', ...blocks] of templates.map(blocksOf)) {
      for (const [, from, names = ''] of head.matchAll(IMPORT)) {
        if (from && templates.includes(from)) continue;
        for (const name of names.split(', ')) this.#imports.set(name, { from, name });
      }
      for (const code of blocks) {
        const name = DEFINITION.exec(code)?.[1];
        if (name) this.#definitions.push({ name, code });
      }
    }
  }

  /** The checks that the templates offer to start from. */
  get examples(): Definition[] {
    return this.#definitions.filter(({ name }) => name.startsWith(CHECK_PREFIX));
  }

  /** The helpers that some code uses, directly or not, and the imports that all of them need. */
  needsOf(code: string): { helpers: Definition[]; imports: string[] } {
    const used = new Set(namesIn(code));
    const helpers = this.#definitions.filter(({ name }) => !name.startsWith(CHECK_PREFIX));
    // A set's loop also visits what is added during it.
    for (const wanted of used) {
      for (const name of namesIn(helpers.find((helper) => helper.name === wanted)?.code ?? ''))
        used.add(name);
    }
    const imports = [...this.#imports.values()].filter(({ name }) => used.has(name));
    return { helpers: helpers.filter(({ name }) => used.has(name)), imports: importLines(imports) };
  }

  /** A whole `verify.py`. The checks come first, since they are what people read. */
  script(checks: string[]): string {
    const skeleton = blocksOf(SKELETON);
    const [about] = (skeleton[0] ?? '').split(/\n\n(?=import |from )/);
    const start = skeleton.at(-1) ?? '';
    const { helpers, imports } = this.needsOf([...checks, start].join('\n'));
    const head = `${about}\n\n${imports.join('\n')}`;
    return `${[head, ...checks, '# Helpers', ...helpers.map(({ code }) => code), start].join('\n\n\n')}\n`;
  }
}

function blocksOf(template: string): string[] {
  return readTemplate(`verifiers/${template}.py`).replaceAll('\r\n', '\n').trimEnd().split('\n\n\n');
}

/** Leaves out attributes: `error.report` is no use of `report`. */
function namesIn(code: string): string[] {
  const fields = (text: string): string => text.match(/\{[^}]*\}/g)?.join(' ') ?? '';
  const bare = code.replace(PROSE, (text, formatted) => (formatted ? fields(text) : ' '));
  return bare.match(/(?<![.\w])[A-Za-z_]\w*/g) ?? [];
}

function importLines(imports: Import[]): string[] {
  const whole = imports.flatMap(({ from, name }) => (from ? [] : [`import ${name}`]));
  const parts = imports.flatMap(({ from, name }) => (from ? [`from ${from} import ${name}`] : []));
  return [...whole.sort(byCodeUnit), ...parts.sort(byCodeUnit)];
}

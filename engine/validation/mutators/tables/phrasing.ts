import { mentions } from '../../../requirements/words.ts';
import type { Feature } from './catalog.ts';

const CONSTRAINTS: [definition: RegExp, asked: RegExp][] = [
  [/^PRIMARY KEY/, /primary key|\bPK\b|\bkeyed\b/i],
  [/^FOREIGN KEY/, /foreign key|\bFK\b|\breferenc|\brefers? to/i],
  [/^UNIQUE /, /\bunique|no two|duplicate/i],
  [
    /^(CHECK|EXCLUDE)/,
    /\bcheck\b|constraint|\b(reject|refus|enforc|prevent)|(must|may|can) ?(not|never|only)/i,
  ],
];

const KINDS: Partial<Record<Feature['kind'], RegExp>> = {
  'not null': /not[ -]null|non-?null|nullable|\brequired\b|\bmandatory\b|never (be )?(null|empty)/i,
  default: /\bdefault/i,
  index: /\bindex|\bindices|faster|speed|slow|optimi[sz]/i,
};

/**
 * What an instruction asks for. A solution may do more, and a solver need not. This reads less into it than a draft
 * does: a draft may demand what is likely meant, but a mutant must be wrong beyond doubt.
 */
export class StrictPhrasing {
  readonly #text: string;

  constructor(instruction: string) {
    this.#text = instruction;
  }

  says(pattern: RegExp): boolean {
    return pattern.test(this.#text);
  }

  names(name: string): boolean {
    return mentions(this.#text, name);
  }

  asksFor({ kind, holder, name, meaning }: Feature): boolean {
    if (kind === 'sequence') return false;
    if (kind === 'column') return this.names(name);
    if (kind === 'view') return this.names(holder.replace(/^.*\.|"/g, ''));
    const asked =
      kind === 'constraint' || (kind === 'index' && meaning.startsWith('UNIQUE'))
        ? CONSTRAINTS.find(([is]) => is.test(meaning))?.[1]
        : KINDS[kind];
    if (!asked) return true;
    if (kind === 'constraint' || kind === 'index') return this.says(asked) || this.names(name);
    // Each column has its own, so it must be said of that column.
    return this.#text.split(/\n|\.\s/).some((clause) => asked.test(clause) && mentions(clause, name));
  }
}

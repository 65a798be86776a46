import { DumpFault } from './dump-fault.ts';
import { quoteName, quoteText } from './sql.ts';

export interface Statement {
  /** Without its semicolon, or the comments before it. */
  sql: string;
  line: number;
}

/** One of psql's own, such as `\connect`. */
export interface Command {
  name: string;
  rest: string;
  line: number;
}

const WORD = String.raw`[A-Za-z_\u0080-\uffff][\w\u0080-\uffff]*`;
const TOKEN = new RegExp(
  String.raw`\s+|--.*|/\*|[eE]?'|"|\$(?:${WORD})?\$|${WORD}[\w$]*|::|:(?:\w+|'\w+'|"\w+")|\\[^\s\\]*|[^]`,
  'y',
);
const ROUTINE = /^CREATE\s+(OR\s+REPLACE\s+)?(FUNCTION|PROCEDURE)\b/i;

/** Cuts a script into statements and commands where psql would, a line at a time. */
export class Splitter {
  /** Set with `\set`. */
  readonly variables = new Map<string, string>();
  /** Whether `standard_conforming_strings` is off. */
  backslashesEscape = false;
  #sql = '';
  #start = 0;
  #quote: { mark: string; escapes: boolean; line: number } | undefined;
  #comments = 0;
  #parentheses = 0;
  #blocks = 0;
  #word = '';

  *split(text: string, line: number): Generator<Statement | Command> {
    for (let at = 0; at < text.length; ) {
      if (this.#quote || this.#comments > 0) {
        const end = this.#comments > 0 ? this.#skipComment(text, at) : this.#skipQuoted(text, at);
        if (this.#sql) this.#sql += text.slice(at, end);
        at = end;
        continue;
      }
      TOKEN.lastIndex = at;
      const token = TOKEN.exec(text)?.[0] ?? '';
      at += token.length;
      if (token.startsWith('\\')) {
        yield { name: token.slice(1).replace(/;$/, ''), rest: text.slice(at).trim(), line };
        return;
      }
      if (token !== ';' || this.#parentheses > 0 || this.#blocks > 0) this.#add(token, line);
      else yield* this.flush();
    }
  }

  /** The statement that has begun, if any. */
  *flush(): Generator<Statement> {
    const statement = { sql: this.#sql.trimEnd(), line: this.#start };
    if (this.#quote) {
      const cause = `The ${this.#quote.mark} on this line is never closed. Was the dump cut short?`;
      throw new DumpFault(this.#quote.line, cause, statement.sql);
    }
    if (this.#comments > 0)
      throw new DumpFault(this.#start, 'A comment that begins with /* is never closed.');
    this.#sql = '';
    this.#parentheses = this.#blocks = 0;
    if (statement.sql) yield statement;
  }

  #add(token: string, line: number): void {
    const isBlank = /^(\s|--|\/\*)/.test(token);
    if (token === '/*') this.#comments++;
    if (!this.#sql) this.#start = line;
    if (isBlank && !this.#sql) return;
    this.#sql += token.startsWith(':') ? this.#expand(token) : token;
    if (isBlank) return;

    const word = token.toLowerCase();
    if (word === "'" || word === "e'") {
      this.#quote = { mark: "'", escapes: word !== "'" || this.backslashesEscape, line };
    } else if (word === '"' || /^\$.*\$$/.test(word)) this.#quote = { mark: token, escapes: false, line };
    else if (word === '(') this.#parentheses++;
    else if (word === ')') this.#parentheses--;
    else if (word === 'atomic' && this.#word === 'begin' && ROUTINE.test(this.#sql)) this.#blocks++;
    else if (word === 'case' && this.#blocks > 0) this.#blocks++;
    else if (word === 'end' && this.#blocks > 0) this.#blocks--;
    this.#word = word;
  }

  #expand(token: string): string {
    const value = this.variables.get(token.replace(/\W/g, ''));
    if (value === undefined) return token;
    return token.endsWith("'") ? quoteText(value) : token.endsWith('"') ? quoteName(value) : value;
  }

  #skipQuoted(text: string, from: number): number {
    const { mark = '', escapes = false } = this.#quote ?? {};
    for (let at = from; at < text.length; at++) {
      if (escapes && (text[at] === '\\' || text.startsWith("''", at))) at++;
      else if (text.startsWith(mark, at)) {
        this.#quote = undefined;
        return at + mark.length;
      }
    }
    return text.length;
  }

  #skipComment(text: string, from: number): number {
    const mark = /\/\*|\*\//.exec(text.slice(from));
    if (!mark) return text.length;
    this.#comments += mark[0] === '/*' ? 1 : -1;
    return from + mark.index + 2;
  }
}

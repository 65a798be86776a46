import type { SyntaxNode } from '@lezer/common';
import type { Span } from '#shared/rule.ts';

export interface Piece extends Span {
  text: string;
}

export interface PythonString extends Piece {
  /** `aside` is a message, an environment's name, an encoding or an ignore-list: nothing that is expected. */
  role: 'value' | 'docstring' | 'aside';
  /** The statement that it is part of, in the body of a function or of the script. */
  statement: Span;
}

/** A function with its decorators, or an assignment or a loop that gives a name its value. */
export interface Definition extends Span {
  name: string;
  kind: 'function' | 'variable';
}

/** What Python source says, read without running it. */
export interface PythonOutline {
  strings: PythonString[];
  comments: Piece[];
  /** Each use of a name. */
  names: Piece[];
  definitions: Definition[];
}

const TALKS =
  /(^|\.)(print|report|write|log|debug|info|warn(ing)?|error|exit|fail\w*|die|getenv|encode|decode|\w*(Error|Exception|Mismatch))$|environ|(error|problem|failure|issue|message|reason)s?\.append$/;
const IGNORES = /ignor|skip|system_|junk|exclu|litter|message|^msg$|^encoding$|^errors$|^mode$/i;
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', '\n': '' };

export const loadParser = (): Promise<typeof import('@lezer/python')> => import('@lezer/python');

export async function outlinePython(source: string): Promise<PythonOutline> {
  const { parser } = await loadParser();
  const outline: PythonOutline = { strings: [], comments: [], names: [], definitions: [] };
  const textOf = (node: Pick<SyntaxNode, 'from' | 'to'> | null): string =>
    node ? source.slice(node.from, node.to) : '';

  parser.parse(source).iterate({
    enter(cursor) {
      const { name: type, from: start, to: end } = cursor;
      if (type === 'VariableName' || type === 'Comment') {
        outline[type === 'Comment' ? 'comments' : 'names'].push({ start, end, text: textOf(cursor) });
      } else if (type === 'FunctionDefinition') {
        const { node } = cursor;
        const whole = node.parent?.name === 'DecoratedStatement' ? node.parent : node;
        const name = textOf(node.getChild('VariableName'));
        outline.definitions.push({ name, kind: 'function', start: whole.from, end });
      } else if (type === 'AssignStatement' || type === 'ForStatement' || type === 'WithStatement') {
        const { node } = cursor;
        const bound =
          type === 'WithStatement' ? node.getChild('as')?.nextSibling : node.getChild('VariableName');
        const head = node.getChild('Body')?.from ?? end;
        if (bound) outline.definitions.push({ name: textOf(bound), kind: 'variable', start, end: head });
      } else if (type === 'String' || type === 'FormatString' || type === 'ContinuedString') {
        const { node } = cursor;
        if (node.parent?.name === 'ContinuedString') return;
        const parts =
          type === 'ContinuedString' ? childrenOf(node).filter(({ name }) => name !== 'Comment') : [node];
        const text = parts.map((part) => contentOf(textOf(part))).join('');
        outline.strings.push({ start, end, text, role: roleOf(node, textOf), statement: statementOf(node) });
      }
    },
  });
  return outline;
}

function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/** What an f-string fills in becomes `{}`. */
function contentOf(literal: string): string {
  const [, prefix = '', , body = ''] = /^(\w*)("""|'''|"|')([\s\S]*)\2$/.exec(literal) ?? [];
  const text = /f/i.test(prefix) ? body.replace(/\{[^{}]*\}/g, '{}') : body;
  if (/r/i.test(prefix)) return text;
  return text.replace(/\\(?:x(\w\w)|u(\w{4})|([nrt\n\\'"]))/g, (_, byte, unit, letter) =>
    letter ? (ESCAPES[letter] ?? letter) : String.fromCharCode(Number.parseInt(byte ?? unit, 16)),
  );
}

function roleOf(string: SyntaxNode, textOf: (node: SyntaxNode | null) => string): PythonString['role'] {
  if (string.parent?.name === 'ExpressionStatement') return 'docstring';
  for (let node = string; node.parent && node.parent.name !== 'Body'; node = node.parent) {
    const { parent, prevSibling } = node;
    // The condition in `print("PASS" if "Total:" in text else "FAIL")` is no message.
    if (parent.name === 'ConditionalExpression' && prevSibling?.name === 'if') return 'value';
    const aside =
      parent.name === 'RaiseStatement' ||
      (parent.name === 'AssertStatement' && prevSibling?.name === ',') ||
      (parent.name === 'ReturnStatement' && /^return (True|False),/.test(textOf(parent))) ||
      (parent.name === 'MemberExpression' && textOf(parent.firstChild).endsWith('environ')) ||
      (node.name === 'ArgList' && TALKS.test(textOf(parent.firstChild))) ||
      (prevSibling?.name === 'AssignOp' &&
        IGNORES.test(
          textOf(parent.name === 'AssignStatement' ? parent.firstChild : prevSibling.prevSibling),
        ));
    if (aside) return 'aside';
  }
  return 'value';
}

function statementOf(inner: SyntaxNode): Span {
  const isTop = ({ name, parent }: SyntaxNode): boolean =>
    name === 'Script' || (name === 'Body' && /^(FunctionDefinition|TryStatement)$/.test(parent?.name ?? ''));
  // Each row of a table of checks stands for itself.
  const isRow = ({ name, parent }: SyntaxNode): boolean =>
    name === 'TupleExpression' && parent?.name === 'ArrayExpression';
  let node = inner;
  while (node.parent && !isTop(node.parent) && !isRow(node)) {
    const value =
      node.parent.name === 'DictionaryExpression' &&
      node.nextSibling?.name === ':' &&
      node.nextSibling.nextSibling;
    if (value) return { start: node.from, end: value.to };
    node = node.parent;
  }
  return { start: node.from, end: node.to };
}

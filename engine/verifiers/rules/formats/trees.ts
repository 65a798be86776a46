import { isMap, isScalar, isSeq, type ParsedNode, parseDocument } from 'yaml';
import type { Span } from '#shared/rule.ts';
import type { Scalar } from '../expected.ts';

/** Data, with the place of each value in its text. */
export interface Tree {
  value: Scalar | Tree[] | Map<string, Tree>;
  span: Span;
}

/** `invalid` text fails a check. On `unusual` text, the verifier's reader and ours might differ. */
export type Parsed = Tree | 'invalid' | 'unusual';

/** A longer number is not kept exactly. */
const MAX_DIGITS = /\d{16}/;

export function parseJson(text: string): Parsed {
  try {
    JSON.parse(text);
  } catch {
    return /NaN|Infinity/.test(text) ? 'unusual' : 'invalid';
  }
  const tokens = [...text.matchAll(/"(?:\\.|[^"\\])*"|[[\]{}]|[^\s[\]{},:"]+/g)].reverse();
  let trouble: 'invalid' | 'unusual' | undefined;
  const next = (): Tree => {
    const { 0: token, index: start } = tokens.pop() ?? { 0: 'null', index: 0 };
    if (token !== '[' && token !== '{') {
      const value: Scalar = JSON.parse(token);
      if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER) trouble ??= 'unusual';
      return { value, span: { start, end: start + token.length } };
    }
    const [items, fields] = [[] as Tree[], new Map<string, Tree>()];
    while (!/^[\]}]/.test(tokens.at(-1)?.[0] ?? ']')) {
      const item = next();
      if (token === '[') items.push(item);
      else if (fields.size === fields.set(String(item.value), next()).size) trouble = 'invalid';
    }
    return { value: token === '[' ? items : fields, span: { start, end: (tokens.pop()?.index ?? 0) + 1 } };
  };
  const tree = next();
  return trouble ?? tree;
}

/** Reads only the YAML that `yaml_reader.py` reads alike. */
export function parseYamlTree(text: string): Parsed {
  const { contents, errors } = parseDocument(text);
  if (errors.length > 0) return errors.every(({ code }) => code === 'DUPLICATE_KEY') ? 'invalid' : 'unusual';
  let unusual = /^\s*[%?]|\\[^"\\/bfnrtu]|\t/m.test(text);
  const convert = (node: ParsedNode | null): Tree => {
    const [start = 0, end = 0] = node?.range ?? [];
    const source = text.slice(start, end).trimEnd();
    const span = { start, end: start + source.length };
    if (node && (node.tag || node.anchor)) unusual = true;
    if (isSeq<ParsedNode>(node)) {
      // Such as [a: 1].
      if (node.flow && node.items.some((item) => text[item.range[0]] !== '{' && isMap(item))) unusual = true;
      return { value: node.items.map(convert), span };
    }
    if (isMap<ParsedNode, ParsedNode | null>(node)) {
      if (node.items.some(({ key, value }) => !isScalar(key) || (node.flow && !value?.range))) unusual = true;
      const fields = node.items.map(({ key, value }) => [isScalar(key) ? key.source : '', convert(value)]);
      return { value: new Map(fields as [string, Tree][]), span };
    }
    if (!isScalar(node)) {
      unusual ||= node !== null;
      return { value: null, span };
    }
    const written = node.source ?? '';
    if (/\n\s*\n/.test(source) || /(^|\n)[ \t]|\s\n./.test(node.type?.startsWith('BLOCK') ? written : ''))
      unusual = true;
    if (node.type === 'BLOCK_FOLDED' && written.trim().includes('\n')) unusual = true;
    if (node.type !== 'PLAIN') return { value: written.trimEnd(), span };
    if (/^(null|~|)$/i.test(written)) return { value: null, span };
    if (/^(true|false)$/i.test(written)) return { value: written.toLowerCase() === 'true', span };
    if (!/^[-+]?(0|[1-9]\d*)(\.\d+)?(e[-+]?\d+)?$/i.test(written)) return { value: written, span };
    unusual ||= MAX_DIGITS.test(written);
    return { value: Number(written), span };
  };
  const tree = convert(contents);
  return unusual ? 'unusual' : tree;
}

import { isDeepStrictEqual } from 'node:util';
import { isMap, isNode, isSeq, Lexer, type Node, parseDocument, visit, YAMLMap, YAMLSeq } from 'yaml';
import { BEHAVIOURS_FILE } from '#shared/task.ts';
import { parseYaml, toYaml } from '../../../../../support/yaml.ts';

type Lists = Record<string, unknown[]>;

export const hasComments = (text: string): boolean =>
  [...new Lexer().lex(text)].some((token) => token.startsWith('#'));

/** Edits a text that holds the lists `before`, so that a comment goes only with the item that it is on. */
export function withLists(text: string, before: Lists, after: Lists): string {
  const { document } = parseYaml(text, BEHAVIOURS_FILE);
  // An anchor may be on an item that goes.
  visit(document, {
    Alias: (_, alias) => inPlaceOf(alias, nodeOf(alias.resolve(document)?.toJS(document))),
  });
  const { contents } = document;
  const root = isMap(contents) ? contents : new YAMLMap();
  if (isSeq(contents)) root.set('statements', contents);
  else if (root !== contents) inPlaceOf(contents, root);
  document.contents = root;

  for (const [key, items] of Object.entries(after)) {
    const olds = before[key] ?? [];
    if (isSame(olds, items)) continue;
    const found = root.get(key, true);
    const list = isSeq(found) ? found : inPlaceOf(found, new YAMLSeq());
    const left = new Set(olds.keys());
    const places = items.map((item) => [...left].find((at) => isSame(olds[at], item) && left.delete(at)));
    list.items = items.map((item, at) => {
      const place = places[at];
      if (place !== undefined) return list.items[place];
      return left.has(at) ? changed(list.items[at], olds[at], item) : nodeOf(item);
    });
    if (olds.length === 0) list.flow = false;
    root.set(key, list);
  }
  return document.toString({ lineWidth: 0, flowCollectionPadding: /[[{] /.test(text) });
}

function changed(node: unknown, old: unknown, item: unknown): Node {
  if (!isMap(node)) return inPlaceOf(node, nodeOf(item));
  const [was, now]: Record<string, unknown>[] = [Object(old), Object(item)];
  for (const key of Object.keys({ ...was, ...now })) {
    if (now?.[key] === undefined) node.delete(key);
    else if (!isSame(was?.[key], now[key])) node.set(key, inPlaceOf(node.get(key, true), nodeOf(now[key])));
  }
  return node;
}

const nodeOf = (value: unknown): Node => parseDocument(toYaml(value)).contents as Node;

/** Gives a node the comments of the one that it replaces. */
const inPlaceOf = <T extends Node>(old: unknown, node: T): T =>
  isNode(old) ? Object.assign(node, { comment: old.comment, commentBefore: old.commentBefore }) : node;

/** A key without a value counts as absent. */
const isSame = (a: unknown, b: unknown): boolean =>
  isDeepStrictEqual(
    ...([a, b].map((each) => JSON.parse(JSON.stringify(each ?? null))) as [unknown, unknown]),
  );
